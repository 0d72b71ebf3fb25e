package render

import (
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

const partsHeader = "frame,time,clock,match,connection,client,message,sender,channel,delivery,sequence,offset,hex,bits,role,field,value\n"

// partsCSV writes a row for each part. Its first columns are those of the usual CSV.
type partsCSV struct {
	*csvForm
	splitter splitter
	// out is the stream's buffer while a message is split.
	out []byte
}

func newPartsCSV(o Options) *partsCSV {
	c := &partsCSV{csvForm: newCSV(o)}
	c.header = partsHeader
	c.splitter.each = c.addPart
	return c
}

func (c *partsCSV) appendEvent(b []byte, e *match.Event) []byte {
	c.beginLead(e)
	lead := append(append(c.lead[:c.arrivalSize], e.Type.Name...), ',')
	lead = append(append(lead, e.Sender.String()...), ',')
	if lead = append(append(lead, e.Conn.Build.Channel(e.Channel).Name...), ','); hasCommand(e.Message) {
		lead = strconv.AppendInt(append(append(lead, e.Delivery.String()...), ','), int64(e.Sequence), 10)
	} else {
		lead = append(lead, ',')
	}
	c.lead, c.out = append(lead, ','), b
	if c.splitter.split(e.Message); e.Err != nil {
		return append(encode.AppendCSVText(append(append(c.out, c.lead...), ",,,error,,"...), e.Err.Error()), '\n')
	}
	return c.out
}

func (c *partsCSV) addPart(p *part) {
	b := append(strconv.AppendInt(append(c.out, c.lead...), int64(p.offset), 10), ',')
	b = append(p.appendBits(append(p.appendSpacedHex(b, p.bytes), ',')), ',')
	switch b = append(append(append(append(b, p.role...), ','), p.path...), ','); {
	case !p.hasValue() || p.Type == tables.Bytes:
	case p.Type == tables.Text:
		b = encode.AppendCSVText(b, p.Text())
	case p.Type == tables.Vec2 || p.Type == tables.Vec3 || p.Type == tables.PackedPoint || p.Type == tables.Path:
		c.scratch = AppendShown(c.scratch[:0], p.Value)
		b = encode.AppendCSVText(b, c.scratch)
	default:
		b = appendBare(b, p.Value)
	}
	c.out = append(b, '\n')
}
