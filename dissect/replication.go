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

func (d *bodyDecoder) readBatch(m *Message) {
	surplus, whole := d.split(m.Conn.Build, m.Body)
	if !whole {
		m.Err, m.Fields = errShortBatch, nil
		return
	}
	m.Entries, m.Surplus = d.entries, surplus
	d.values = d.values[:0]
	for i := range m.Entries {
		d.readEntry(m.Conn, &m.Entries[i])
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
			d.runs = append(d.runs, Run{Bytes: in.Take(uint32(length)), Mask: mask, Group: group, Packed: encoding.Packed})
		}
		d.entries = append(d.entries, Entry{Present: present, Runs: d.runs[first:], id: id})
	}
	return len(in.Rest), !in.Short
}

func (d *bodyDecoder) readEntry(c *Connection, e *Entry) {
	e.Unit = c.replicatedUnit(e.id)
	if !c.certainOf(e.Unit) {
		for i := range e.Runs {
			d.narrow(c, e.Unit, &e.Runs[i])
		}
	}
	e.Tables = c.tablesFor(e.Unit)
	first := len(d.values)
	for i := range e.Runs {
		run := &e.Runs[i]
		if e.Tables.Single() {
			d.values, run.Fault = run.read(c.Build.First(e.Tables), d.values)
		} else {
			run.Fault = d.readAgreed(c.Build, e.Tables, run)
		}
	}
	e.Values = d.values[first:]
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
func (d *bodyDecoder) readAgreed(build *builds.Build, set builds.TableSet, run *Run) RunFault {
	first := len(d.values)
	var fault RunFault
	d.values, fault = run.read(build.First(set), d.values)
	for _, t := range build.Each(set & (set - 1)) {
		var other RunFault
		if d.spare, other = run.read(t, d.spare[:0]); other != fault {
			fault = Ambiguous
		}
		agreed := d.values[first:]
		if len(agreed) != len(d.spare) {
			agreed, fault = agreed[:min(len(agreed), len(d.spare))], Ambiguous
		}
		for i := range agreed {
			v := &agreed[i]
			if v.Field = tables.Shared(v.Field, d.spare[i].Field, int(v.Group), int(v.Bit)); v.Field == nil || v.Bit != d.spare[i].Bit {
				d.values = d.values[:first]
				return Ambiguous
			}
		}
		d.values = d.values[:first+len(agreed)]
	}
	return fault
}
