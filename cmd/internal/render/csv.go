package render

import (
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

const csvHeader = "frame,time,clock,match,connection,client,message,syncId,unit,kind,name,player,side,group,bit,field,value\n"

type csvForm struct {
	Options
	headed      bool
	time        encode.TimeText
	connections connectionText
	units       unitTexts
	// lead is the columns up to group, which a unit's rows share.
	lead []byte
	// arrival fills the first arrivalSize bytes of lead.
	arrival     arrival
	arrivalSize int
	scratch     []byte
}

func newCSV(o Options) *csvForm {
	c := &csvForm{Options: o}
	c.units.render = func(t *unitText, u *dissect.Unit) {
		b := append(strconv.AppendUint(t.text, uint64(u.ID), 10), ',')
		b = append(append(b, u.Kind.String()...), ',')
		b = append(encode.AppendCSVText(b, u.Name), ',')
		b = append(encode.AppendCSVText(b, u.Player), ',')
		if u.Side != 0 {
			b = strconv.AppendInt(b, int64(u.Side), 10)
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
	if c.headed {
		return b
	}
	c.headed = true
	return append(b, csvHeader...)
}

func (c *csvForm) appendEvent(b []byte, e *match.Event) []byte {
	c.beginLead(e)
	shared, start := len(c.lead), len(b)
	for i := range e.Updates {
		u := &e.Updates[i]
		c.setUnit(shared, e, u.Unit)
		for i := range u.Values {
			b = c.appendValue(b, e, u.Values[i].Value)
		}
		for i := range u.Raw {
			run := &u.Raw[i]
			b = fmt.Appendf(append(b, c.lead...), "%d,,raw,%#x:%x\n", run.Group, run.Mask, run.Bytes)
		}
	}
	c.setUnit(shared, e, e.Unit)
	if e.Err != nil {
		b = append(encode.AppendCSVText(c.beginRow(b, "error"), e.Err.Error()), '\n')
	} else if raw, unlisted := unlistedTallies(e); unlisted {
		b = append(hex.AppendEncode(c.beginRow(b, "values"), raw), '\n')
	}
	if c.Hex || e.Err != nil {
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
		b := append(strconv.AppendInt(c.lead[:0], int64(e.Frame), 10), ',')
		if !c.Loose && e.UnixNano != capture.NoTime {
			b = c.time.Append(b, e.UnixNano)
		}
		c.lead = append(encode.AppendSeconds(append(b, ','), e.Clock, ""), c.connections.of(e.Conn)...)
		c.arrivalSize = len(c.lead)
	}
	b := append(append(c.lead[:c.arrivalSize], e.Type.Name...), ',')
	if e.HasSyncID() {
		b = strconv.AppendUint(b, uint64(e.SyncID), 10)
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

func (c *csvForm) appendValue(b []byte, e *match.Event, v *dissect.Value) []byte {
	switch {
	case e.Type == builds.Replication:
		b = append(append(b, c.lead...), '0'+v.Group, ',')
		b = append(strconv.AppendInt(b, int64(v.Bit), 10), ',')
		b = AppendNumber(append(append(b, v.Name...), ','), v)
	case v.Type == tables.Flags:
		for bit, name := range v.Names {
			b = c.beginRow(b, v.Name)
			b = append(append(append(b[:len(b)-1], '.'), name...), ',')
			b = append(strconv.AppendBool(b, v.Bits>>bit&1 != 0), '\n')
		}
		return b
	case v.Type == tables.Text:
		b = encode.AppendCSVText(c.beginRow(b, v.Name), v.Bytes)
	default:
		b = appendBare(c.beginRow(b, v.Name), v)
	}
	return append(b, '\n')
}

// appendBare appends a value that is neither text nor flags, without quotes.
func appendBare(b []byte, v *dissect.Value) []byte {
	switch {
	case v.Type == tables.Bytes:
		return hex.AppendEncode(b, v.Bytes)
	case v.Label() != "":
		return append(b, v.Label()...)
	}
	return AppendNumber(b, v)
}
