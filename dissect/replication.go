package dissect

import (
	"errors"
	"math/bits"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/wire"
	"github.com/riftcap/riftcap/tables"
)

var errShortBatch = errors.New("the body ends before its last unit does")

// batchHeaderSize is that of the syncId and the count of units.
const batchHeaderSize = 5

// The definitions of what follows a Replication's own fields.
var (
	entryList   = &tables.Field{Name: "units", Type: tables.List, Flat: true, Meaning: "the units that the batch names"}
	entryRecord = &tables.Field{Name: "units", Type: tables.Record, Flat: true, Entry: true}
	entryUnit   = &tables.Field{Name: "unit", Type: tables.UnitID, Style: tables.Inline, Meaning: "whose values they are"}
	entryValues = &tables.Field{Name: "values", Type: tables.Record, Flat: true, Style: tables.Placed}
	// RawRuns lists the runs of an entry that were not read to their end.
	RawRuns = &tables.Field{Name: "raw", Type: tables.List, Flat: true}
)

// rawRun has a definition for each fault, whose meaning is the fault.
var rawRun = func() (byFault [Ambiguous + 1]tables.Field) {
	for fault := range byFault {
		byFault[fault] = tables.Field{Name: RawRuns.Name, Type: tables.RawRun, Meaning: RunFault(fault).String()}
	}
	return byFault
}()

func (d *bodyDecoder) findEntries(m *Message) {
	m.takeRest()
	if _, whole := d.split(m.Conn.Build, m.Body); whole {
		m.Entries = d.entries
	} else {
		m.Err = errShortBatch
	}
}

func (d *bodyDecoder) readEntries(m *Message) {
	end := batchHeaderSize
	list := m.Add(entryList, uint64(len(m.Entries)), end, end)
	for i := range m.Entries {
		end = d.readEntry(m, &m.Entries[i])
	}
	m.Close(list, end)
	m.AddUnread(end)
	// The tree may have moved as it grew.
	for i := range m.Entries {
		e := &m.Entries[i]
		e.Values = m.Inside(e.first - 1)
	}
}

// split finds a batch's entries and runs, which takes no table. Where the build
// has several encodings it prefers the one that uses the body up exactly.
func (d *bodyDecoder) split(build *builds.Build, body []byte) (surplus int, whole bool) {
	if len(build.Encodings) > 1 {
		for _, encoding := range build.Encodings {
			if surplus, whole := d.splitAs(encoding, body); whole && surplus == 0 {
				return 0, true
			}
		}
		return 0, false
	}
	return d.splitAs(build.Encodings[0], body)
}

func (d *bodyDecoder) splitAs(encoding *builds.Encoding, body []byte) (surplus int, whole bool) {
	d.entries, d.runs = d.entries[:0], d.runs[:0]
	in := wire.Cursor{Rest: body}
	in.Take(batchHeaderSize - 1)
	for units := in.U8(); units > 0 && !in.Short; units-- {
		start := len(body) - len(in.Rest)
		present, id, first := in.U8(), in.U32(), len(d.runs)
		for _, group := range encoding.GroupOrder {
			if present>>group&1 == 0 {
				continue
			}
			mask := in.U32()
			length := 4 * bits.OnesCount32(mask)
			if encoding.Packed {
				length = int(in.U8())
			}
			at := uint32(len(body) - len(in.Rest))
			d.runs = append(d.runs, Run{Bytes: in.Take(uint32(length)), Start: at, Mask: mask, Group: group, Packed: encoding.Packed})
		}
		d.entries = append(d.entries, Entry{Present: present, Runs: d.runs[first:], id: id, start: start})
	}
	return len(in.Rest), !in.Short
}

// entryHeaderSize is that of the byte that names the groups, and the unit's id.
const entryHeaderSize = 5

// readEntry adds an entry to the tree, and gives the offset of its end.
func (d *bodyDecoder) readEntry(m *Message, e *Entry) (end int) {
	c := m.Conn
	e.Unit = c.Unit(e.id)
	e.Tables, end = c.tablesFor(e.Unit), e.start+entryHeaderSize
	record := m.Add(entryRecord, 0, e.start, end)
	m.Add(entryUnit, uint64(e.id), e.start+1, end)
	e.first = m.Add(entryValues, 0, end, end) + 1
	faulty := false
	for i := range e.Runs {
		run := &e.Runs[i]
		if e.Tables.Single() {
			m.Nodes, run.Fault = run.read(c.Build.First(e.Tables), m.Nodes)
		} else {
			run.Fault = d.readAgreed(m, e.Tables, run)
		}
		faulty, end = faulty || run.Fault != NoFault, int(run.Start)+len(run.Bytes)
	}
	if m.Close(e.first-1, end); faulty {
		list := m.Add(RawRuns, 0, e.start+entryHeaderSize, end)
		for _, run := range e.Runs {
			if run.Fault != NoFault {
				place := m.Add(&rawRun[run.Fault], uint64(run.Mask), int(run.Start), int(run.Start)+len(run.Bytes))
				m.Nodes[place].Group = run.Group
			}
		}
		m.Close(list, end)
	}
	m.Close(record, end)
	return end
}

// learnTables takes from a Replication what its runs show of their units' tables.
func (d *bodyDecoder) learnTables(m *Message) {
	for i := range m.Entries {
		e := &m.Entries[i]
		if u := m.Conn.replicatedUnit(e.id); !m.Conn.certainOf(u) {
			for i := range e.Runs {
				d.narrow(m.Conn, u, &e.Runs[i])
			}
		}
	}
}

// narrow rules out the tables that a run does not fit. One that fits none is the server's fault, and tells nothing.
func (d *bodyDecoder) narrow(c *Connection, u *Unit, run *Run) {
	var fitting, complete builds.TableSet
	for member, t := range c.Build.Each(u.tables) {
		var fault RunFault
		if d.spare, fault = run.read(t, d.spare[:0]); fault.fits() {
			fitting |= member
			if run.Mask == t.Possible[run.Group] && run.Mask != 0 {
				complete |= member
			}
		}
	}
	// Among the layouts of one kind, a run with every value of a group is the full state of that layout.
	for _, t := range c.Build.Each(complete) {
		fitting &^= c.Build.TablesOf(t.Kind) &^ complete
	}
	if fitting != 0 {
		c.narrowTo(u, fitting, run)
	}
}

// readAgreed appends what all the tables agree on: names where they can, and otherwise bare values.
func (d *bodyDecoder) readAgreed(m *Message, set builds.TableSet, run *Run) RunFault {
	build, first := m.Conn.Build, len(m.Nodes)
	var fault RunFault
	m.Nodes, fault = run.read(build.First(set), m.Nodes)
	for _, t := range build.Each(set & (set - 1)) {
		var other RunFault
		if d.spare, other = run.read(t, d.spare[:0]); other != fault {
			fault = Ambiguous
		}
		agreed := m.Nodes[first:]
		if len(agreed) != len(d.spare) {
			agreed, fault = agreed[:min(len(agreed), len(d.spare))], Ambiguous
		}
		for i := range agreed {
			v := &agreed[i]
			if v.Field = tables.Shared(v.Field, d.spare[i].Field, int(v.Group), int(v.Bit)); v.Field == nil || v.Bit != d.spare[i].Bit {
				m.Nodes = m.Nodes[:first]
				return Ambiguous
			}
		}
		m.Nodes = m.Nodes[:first+len(agreed)]
	}
	return fault
}
