package render

import (
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

const csvHeader = "frame,time,clock,match,connection,client,message,syncId,unit,kind,name,player,side,group,bit,field,value\n"

type csvForm struct {
	Options
	// header is empty once it has been written.
	header      string
	time        encode.TimeText
	connections connectionText
	units       unitTexts
	// lead is the columns up to group, which a unit's rows share.
	lead []byte
	// arrival fills the first arrivalSize bytes of lead.
	arrival     arrival
	arrivalSize int
	rows        rows
	scratch     []byte
}

func newCSV(o Options) *csvForm {
	c := &csvForm{Options: o, header: csvHeader}
	c.units.render = func(t *unitText, u *dissect.Unit) {
		b := append(strconv.AppendUint(t.text, uint64(u.ID), 10), ',')
		b = append(append(b, u.Kind.String()...), ',')
		b = append(encode.AppendCSVText(b, u.Name), ',')
		b = append(encode.AppendCSVText(b, u.Player), ',')
		if u.Side != 0 {
			b = encode.AppendInt(b, int64(u.Side))
		}
		t.text = append(b, ',')
	}
	c.connections.render = func(b []byte, conn *dissect.Connection) []byte {
		if o.Loose {
			return append(b, ",,,,"...)
		}
		return fmt.Appendf(b, ",%d,%d,%s,", conn.Match.Number, conn.Number, conn.ClientName())
	}
	return c
}

func (c *csvForm) appendHeading(b []byte) []byte {
	if c.header != "" {
		b, c.header = append(b, c.header...), ""
	}
	return b
}

func (c *csvForm) appendEvent(b []byte, e *match.Event) []byte {
	c.beginLead(e)
	shared, start, unit := len(c.lead), len(b), e.Unit
	c.setUnit(shared, e, unit)
	for c.rows.begin(e.Message); c.rows.next(); b = c.appendRows(b, &c.rows) {
		if c.rows.unit != unit {
			unit = c.rows.unit
			c.setUnit(shared, e, unit)
		}
	}
	if unit != e.Unit {
		c.setUnit(shared, e, e.Unit)
	}
	if e.Ambiguous {
		b = append(c.beginRow(b, "ambiguous"), "true\n"...)
	}
	if e.Err != nil {
		b = append(encode.AppendCSVText(c.beginRow(b, "error"), e.Err.Error()), '\n')
	}
	if c.showsBytes(e) {
		c.scratch = e.AppendBytes(c.scratch[:0])
		b = append(hex.AppendEncode(c.beginRow(b, "hex"), c.scratch), '\n')
	}
	if len(b) == start {
		b = append(c.beginRow(b, ""), '\n')
	}
	return b
}

func (c *csvForm) beginLead(e *match.Event) {
	if c.arrival.movesTo(e) {
		b := append(encode.AppendInt(c.lead[:0], int64(e.Frame)), ',')
		if !c.Loose && e.UnixNano != capture.NoTime {
			b = c.time.Append(b, e.UnixNano)
		}
		c.lead = append(encode.AppendSeconds(append(b, ','), e.Clock, ""), c.connections.of(e.Conn)...)
		c.arrivalSize = len(c.lead)
	}
	b := append(append(c.lead[:c.arrivalSize], e.Type.Name...), ',')
	if place, found := e.Tree.Find(layout.Root, "syncId"); found {
		b = strconv.AppendUint(b, e.Nodes[place].Bits, 10)
	}
	c.lead = append(b, ',')
}

func (c *csvForm) setUnit(at int, e *match.Event, u *dissect.Unit) {
	if u == nil {
		c.lead = append(c.lead[:at], ",,,,,"...)
	} else {
		c.lead = append(c.lead[:at], c.units.of(e.Conn, u).text...)
	}
}

func (c *csvForm) beginRow(b []byte, field string) []byte {
	return append(append(append(append(b, c.lead...), ",,"...), field...), ',')
}

// beginLeaf begins the row of the current value, or of a part of it such as its x.
func (c *csvForm) beginLeaf(b []byte, r *rows, part string) []byte {
	if b = append(b, c.lead...); r.placed {
		b = encode.AppendInt(append(b, '0'+r.Group, ','), int64(r.Bit))
	} else {
		b = append(b, ',')
	}
	if b = append(append(b, ','), r.path...); part != "" {
		b = append(append(b, '.'), part...)
	}
	return append(b, ',')
}

// appendRows appends a row for each leaf that the value has in JSON, but only the id of a unit.
func (c *csvForm) appendRows(b []byte, r *rows) []byte {
	switch v := r.Value; v.Type {
	case tables.Flags:
		for bit, name := range v.Names {
			b = append(strconv.AppendBool(c.beginLeaf(b, r, name), v.Bits>>bit&1 != 0), '\n')
		}
		return b
	case tables.Vec2, tables.Vec3, tables.PackedPoint:
		return c.appendPosition(b, r, v.Position())
	case tables.Path:
		index, size := int64(0), len(r.path)
		for at := range v.Path() {
			r.path = append(encode.AppendInt(append(r.path[:size], '['), index), ']')
			b, index = c.appendPosition(b, r, at), index+1
		}
		return b
	case tables.RawRun:
		return fmt.Appendf(append(b, c.lead...), "%d,,%s,%#x:%x\n", v.Group, v.Name, v.Bits, v.Bytes())
	case tables.Text:
		b = encode.AppendCSVText(c.beginLeaf(b, r, ""), v.Text())
	case tables.Hash, tables.Item:
		if b = AppendNumber(c.beginLeaf(b, r, ""), v); v.Label() != "" {
			b = encode.AppendCSVText(c.beginLeaf(append(b, '\n'), r, "name"), v.Label())
		}
	default:
		b = appendBare(c.beginLeaf(b, r, ""), v)
	}
	return append(b, '\n')
}

func (c *csvForm) appendPosition(b []byte, r *rows, at dissect.Position) []byte {
	for axis, number := range axes(r.Value, at) {
		b = append(encode.AppendFloat(c.beginLeaf(b, r, axis), number), '\n')
	}
	return b
}

// appendBare appends, without quotes, a value that reads the same in CSV and in the table.
func appendBare(b []byte, v dissect.Value) []byte {
	switch v.Type {
	case tables.Bytes:
		return hex.AppendEncode(b, v.Bytes())
	case tables.Secret:
		return append(b, secretText...)
	case tables.Bool:
		return strconv.AppendBool(b, v.Bool())
	case tables.Enum:
		if label := v.Label(); label != "" {
			return append(b, label...)
		}
	}
	return AppendNumber(b, v)
}
