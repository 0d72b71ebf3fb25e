// Package replication reads the values of a Replication. Each of its entries has runs of
// values for one unit, and only that unit's table says what they are and how wide.
package replication

import (
	"errors"
	"math/bits"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/dissect/internal/wire"
	"github.com/riftcap/riftcap/tables"
)

// ErrShort is the error of a body that Split does not find whole.
var ErrShort = errors.New("the body ends before its last unit does")

// An Entry is what a Replication says of one unit.
type Entry struct {
	Unit *units.Unit
	// Present is the byte that names the entry's groups, as sent.
	Present uint8
	Runs    []Run
	// Values are the message's Nodes for all the runs, as far as they could be read.
	Values []layout.Node
	// Tables are the ones that the runs were read by.
	Tables builds.TableSet

	id uint32
	// start is where the entry begins in the body, and first the place of its first value.
	start, first int
}

// A Reader reads one Replication after another, and reuses its memory for each.
type Reader struct {
	// Entries are those that Split last found.
	Entries []Entry
	runs    []Run
	// spare takes the readings that are only compared.
	spare []layout.Node
}

// headerSize is that of the syncId and the count of units.
const headerSize = 5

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
		byFault[fault] = tables.Field{Name: RawRuns.Name, Type: tables.RawRun, Meaning: Fault(fault).String()}
	}
	return byFault
}()

// Read adds the Entries to the tree of their body, with what is known of their units by now.
func (r *Reader) Read(t *layout.Tree, known *units.Registry) {
	end := headerSize
	list := t.Add(entryList, uint64(len(r.Entries)), end, end)
	for i := range r.Entries {
		end = r.readEntry(t, known, &r.Entries[i])
	}
	t.Close(list, end)
	t.AddUnread(end)
	// The tree may have moved as it grew.
	for i := range r.Entries {
		e := &r.Entries[i]
		e.Values = t.Inside(e.first - 1)
	}
}

// Split finds a body's entries and runs, which takes no table, and counts the bytes after them.
// Where the build
// has several encodings it prefers the one that uses the body up exactly.
func (r *Reader) Split(build *builds.Build, body []byte) (surplus int, whole bool) {
	if len(build.Encodings) > 1 {
		for _, encoding := range build.Encodings {
			if surplus, whole := r.splitAs(encoding, body); whole && surplus == 0 {
				return 0, true
			}
		}
		return 0, false
	}
	return r.splitAs(build.Encodings[0], body)
}

func (r *Reader) splitAs(encoding *builds.Encoding, body []byte) (surplus int, whole bool) {
	r.Entries, r.runs = r.Entries[:0], r.runs[:0]
	in := wire.Cursor{Rest: body}
	in.Take(headerSize - 1)
	for left := in.U8(); left > 0 && !in.Short; left-- {
		start := len(body) - len(in.Rest)
		present, id, first := in.U8(), in.U32(), len(r.runs)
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
			r.runs = append(r.runs, Run{Bytes: in.Take(uint32(length)), Start: at, Mask: mask, Group: group, Packed: encoding.Packed})
		}
		r.Entries = append(r.Entries, Entry{Present: present, Runs: r.runs[first:], id: id, start: start})
	}
	return len(in.Rest), !in.Short
}

// entryHeaderSize is that of the byte that names the groups, and the unit's id.
const entryHeaderSize = 5

// readEntry adds an entry to the tree, and gives the offset of its end.
func (r *Reader) readEntry(t *layout.Tree, known *units.Registry, e *Entry) (end int) {
	e.Unit = known.Unit(e.id)
	e.Tables, end = known.Tables(e.Unit), e.start+entryHeaderSize
	record := t.Add(entryRecord, 0, e.start, end)
	t.Add(entryUnit, uint64(e.id), e.start+1, end)
	e.first = t.Add(entryValues, 0, end, end) + 1
	faulty := false
	for i := range e.Runs {
		run := &e.Runs[i]
		if e.Tables.Single() {
			t.Nodes, run.Fault = run.read(known.Build().First(e.Tables), t.Nodes)
		} else {
			run.Fault = r.readAgreed(t, known.Build(), e.Tables, run)
		}
		faulty, end = faulty || run.Fault != NoFault, int(run.Start)+len(run.Bytes)
	}
	if t.Close(e.first-1, end); faulty {
		list := t.Add(RawRuns, 0, e.start+entryHeaderSize, end)
		for _, run := range e.Runs {
			if run.Fault != NoFault {
				place := t.Add(&rawRun[run.Fault], uint64(run.Mask), int(run.Start), int(run.Start)+len(run.Bytes))
				t.Nodes[place].Group = run.Group
			}
		}
		t.Close(list, end)
	}
	t.Close(record, end)
	return end
}

// readAgreed appends what all the tables agree on: names where they can, and otherwise bare values.
func (r *Reader) readAgreed(t *layout.Tree, build *builds.Build, set builds.TableSet, run *Run) Fault {
	first := len(t.Nodes)
	var fault Fault
	t.Nodes, fault = run.read(build.First(set), t.Nodes)
	for _, table := range build.Each(set & (set - 1)) {
		var other Fault
		if r.spare, other = run.read(table, r.spare[:0]); other != fault {
			fault = Ambiguous
		}
		agreed := t.Nodes[first:]
		if len(agreed) != len(r.spare) {
			agreed, fault = agreed[:min(len(agreed), len(r.spare))], Ambiguous
		}
		for i := range agreed {
			v := &agreed[i]
			if v.Field = tables.Shared(v.Field, r.spare[i].Field, int(v.Group), int(v.Bit)); v.Field == nil || v.Bit != r.spare[i].Bit {
				t.Nodes = t.Nodes[:first]
				return Ambiguous
			}
		}
		t.Nodes = t.Nodes[:first+len(agreed)]
	}
	return fault
}
