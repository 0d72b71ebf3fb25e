package dissect

import (
	"bytes"
	"fmt"
	"math"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// A bodyDecoder decodes bodies into one Message that it reuses. Decoding a
// message again is harmless, which is what lets one be held.
type bodyDecoder struct {
	message Message
	fields  []Value
	values  []Value
	entries []Entry
	runs    []Run
	// spare takes the readings that are only compared.
	spare []Value
}

func (d *bodyDecoder) decode(f *framed) *Message {
	c, m := f.conn, &d.message
	*m = Message{Envelope: f.envelope, Header: f.Header, Conn: c, Type: f.kind, Body: f.body, Err: f.err}
	m.Layout = c.Build.Layout(f.kind, len(f.body))
	if m.Layout == nil {
		m.Unit = c.knownUnit(m.NetID)
		return m
	}
	if m.Layout.Subject == builds.InHeader {
		m.Unit = c.unit(m.NetID)
	}
	if m.Err == nil {
		d.readParts(m)
	}
	if m.Err != nil {
		return m
	}
	switch m.Type {
	case builds.Replication:
		m.SyncID = uint32(m.Fields[0].Bits)
		d.readBatch(m)
	case builds.TransientAck:
		m.SyncID = uint32(m.Fields[0].Bits)
	case builds.ChampionStats:
		d.readTallies(m)
	}
	return m
}

func (d *bodyDecoder) readParts(m *Message) {
	d.fields = d.fields[:0]
	end := 0
	for i := range m.Layout.Parts {
		part := &m.Layout.Parts[i]
		if part.When != 0 && m.Body[0]&part.When == 0 {
			d.fields = append(d.fields, Value{Field: part.Field, Absent: true})
			continue
		}
		width := d.widthOf(part, len(m.Body)-part.Offset)
		if part.Offset+width > len(m.Body) {
			if !part.Optional {
				m.Err = fmt.Errorf("the body is too short for its %s", part.Name)
			}
			break
		}
		end = part.Offset + width
		d.fields = append(d.fields, Value{Field: part.Field})
		v := &d.fields[len(d.fields)-1]
		v.read(part, m.Body[part.Offset:end])
		if part.Type == tables.UnitID {
			if v.Unit = m.Conn.unit(uint32(v.Bits)); part.Name == m.Layout.Subject {
				m.Unit = v.Unit
			}
		}
	}
	// Even a creation that is cut short tells its unit's kind.
	if m.Err == nil || m.Layout.Creates {
		m.Fields = d.fields
	}
	if m.Err == nil && m.Layout.Whole {
		m.Surplus = len(m.Body) - end
	}
}

func (d *bodyDecoder) widthOf(part *builds.Part, left int) int {
	switch {
	case part.Width == builds.SizedByPrevious:
		if length := d.fields[len(d.fields)-1].Bits; length <= math.MaxInt32 {
			return int(min(length, uint64(max(left, 0))+1))
		}
		return 0
	case part.Type == tables.Text && left > 0:
		// Servers end a message after its last text, without the padding.
		return min(part.Width, left)
	}
	return part.Width
}

func (v *Value) read(part *builds.Part, raw []byte) {
	switch {
	case part.Type == tables.Text && part.Width != builds.SizedByPrevious:
		v.Bytes, _, _ = bytes.Cut(raw, []byte{0})
	case part.Type == tables.Text || part.Type == tables.Bytes:
		v.Bytes = raw
	default:
		for i, digit := range raw {
			v.Bits |= uint64(digit) << (8 * i)
		}
		if part.Mask != 0 {
			v.Bits &= part.Mask
		}
		if part.BlueIfSet {
			v.Bits = sideOfFlag(v.Bits)
		}
	}
}

func sideOfFlag(flag uint64) uint64 {
	if flag != 0 {
		return tables.Blue
	}
	return tables.Purple
}
