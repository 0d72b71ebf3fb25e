package render

import (
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// partsJSON adds to each JSON line the member wire: how the message travelled, and its parts.
type partsJSON struct {
	*jsonForm
	splitter splitter
	// out is the stream's buffer while a message is split.
	out []byte
}

func newPartsJSON(o Options) *partsJSON {
	j := &partsJSON{jsonForm: newJSON(o)}
	j.splitter.each = j.addPart
	return j
}

func (j *partsJSON) appendEvent(b []byte, e *match.Event) []byte {
	b = j.jsonForm.appendEvent(b, e)
	b = strconv.AppendInt(append(b[:len(b)-len("}\n")], `,"wire":{"channel":`...), int64(e.Channel), 10)
	switch {
	case hasCommand(e.Message):
		b = encode.AppendJSONText(append(b, `,"delivery":`...), e.Delivery.String())
		if b = strconv.AppendInt(append(b, `,"sequence":`...), int64(e.Sequence), 10); e.Delivery == enet.Unreliable {
			b = strconv.AppendInt(append(b, `,"follows":`...), int64(e.Follows), 10)
		} else if e.Fragments > 0 {
			b = strconv.AppendInt(append(b, `,"fragments":`...), int64(e.Fragments), 10)
		}
	case e.KeyFrame:
		b = append(b, `,"record":"keyFrame"`...)
	case e.Record:
		b = append(b, `,"record":"chunk"`...)
	}
	if carrier := e.Carrier(); carrier != nil {
		b = encode.AppendJSONText(append(b, `,"carrier":`...), carrier.Name)
	}
	if e.Contained {
		b = append(b, `,"container":true`...)
	}
	j.out = append(b, `,"parts":[`...)
	j.splitter.split(e.Message)
	return append(j.out, "]}}\n"...)
}

func (j *partsJSON) addPart(p *part) {
	b := strconv.AppendInt(append(separate(j.out), `{"offset":`...), int64(p.offset), 10)
	b = encode.AppendJSONHex(append(b, `,"hex":`...), p.bytes)
	if b = encode.AppendJSONText(append(b, `,"role":`...), string(p.role)); len(p.path) > 0 {
		b = encode.AppendJSONText(append(b, `,"field":`...), p.path)
	}
	if p.Node != nil && p.Width > 0 {
		b = strconv.AppendInt(append(b, `,"shift":`...), int64(p.Shift), 10)
		b = strconv.AppendInt(append(b, `,"width":`...), int64(p.Width), 10)
	}
	if p.hasValue() && p.Type != tables.Bytes {
		b = AppendJSONValue(append(b, `,"value":`...), p.Value)
	}
	j.out = append(b, '}')
}
