package render

import (
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

type jsonForm struct {
	Options
	time                 encode.TimeText
	connections          connectionText
	units                unitTexts
	arrival              arrival
	arrivalText, scratch []byte
}

func newJSON(o Options) *jsonForm {
	j := &jsonForm{Options: o}
	j.units.render = func(t *unitText, u *dissect.Unit) { t.text = appendUnitMembers(t.text, u) }
	j.connections.render = func(b []byte, c *dissect.Connection) []byte {
		if !o.Loose {
			b = strconv.AppendInt(append(b, `,"match":`...), int64(c.Match.Number), 10)
			b = strconv.AppendInt(append(b, `,"connection":`...), int64(c.Number), 10)
			b = encode.AppendJSONText(append(b, `,"client":`...), c.ClientName())
		}
		return encode.AppendJSONText(append(b, `,"build":`...), c.Build.String())
	}
	return j
}

func (*jsonForm) appendHeading(b []byte) []byte { return b }

func (j *jsonForm) appendEvent(b []byte, e *match.Event) []byte {
	b = j.appendEnvelope(b, e)
	if e.Unit != nil {
		b = j.appendUnit(append(b, `,"unit":`...), e, e.Unit)
	}
	if e.Err != nil {
		b = encode.AppendJSONText(append(b, `,"error":`...), e.Err.Error())
	} else {
		b = j.appendBody(b, e)
	}
	if j.Hex || e.Err != nil {
		j.scratch = e.AppendBytes(j.scratch[:0])
		b = encode.AppendJSONHex(append(b, `,"hex":`...), j.scratch)
	}
	return append(b, "}\n"...)
}

// appendArrival appends the members that say when and where a message came.
func (j *jsonForm) appendArrival(b []byte, e *match.Event) []byte {
	b = strconv.AppendInt(append(b, `{"frame":`...), int64(e.Frame), 10)
	if e.UnixNano == capture.NoTime {
		b = append(b, `,"time":null`...)
	} else if !j.Loose {
		b = append(j.time.Append(append(b, `,"time":"`...), e.UnixNano), '"')
	}
	b = encode.AppendSeconds(append(b, `,"clock":`...), e.Clock, "null")
	if e.Shown != e.Clock && e.Clock.Known {
		b = encode.AppendSeconds(append(b, `,"shownClock":`...), e.Shown, "null")
	}
	return append(b, j.connections.of(e.Conn)...)
}

func (j *jsonForm) appendEnvelope(b []byte, e *match.Event) []byte {
	if j.arrival.movesTo(e) {
		j.arrivalText = j.appendArrival(j.arrivalText[:0], e)
	}
	b = append(append(append(b, j.arrivalText...), `,"channel":"`...), e.Conn.Build.Channel(e.Channel).Name...)
	if e.Sender == builds.Client {
		b = append(b, `","sender":"client`...)
	}
	b = append(append(append(b, `","message":"`...), e.Type.Name...), '"')
	if e.Layout == nil && !e.Broken {
		b = strconv.AppendInt(append(b, `,"command":`...), int64(e.Command), 10)
	}
	return strconv.AppendInt(append(b, `,"netId":`...), int64(e.NetID), 10)
}

func (j *jsonForm) appendBody(b []byte, e *match.Event) []byte {
	for i := range e.Fields {
		switch v := &e.Fields[i]; {
		case v.Unit == nil:
			b = AppendJSONValue(encode.AppendJSONKey(append(b, ','), v.Name), v)
			if unused := v.UnusedBits(); unused != 0 {
				b = strconv.AppendUint(append(b, `,"unusedBits":`...), unused, 10)
			}
		case v.Name != "unit":
			b = j.appendUnit(encode.AppendJSONKey(append(b, ','), v.Name), e, v.Unit)
		}
	}
	if e.Type == builds.Replication {
		b = append(b, `,"units":[`...)
		for i := range e.Updates {
			b = j.appendUpdate(separate(b, i), e, &e.Updates[i])
		}
		b = append(b, ']')
	} else if e.TallyList != nil {
		if e.OtherTallies() {
			b = encode.AppendJSONText(append(b, `,"tallyList":`...), e.TallyList.Name)
		}
		b = appendValues(append(b, `,"tallies":`...), e.Updates[0].Values)
	} else if raw, unlisted := unlistedTallies(e); unlisted {
		b = encode.AppendJSONHex(append(b, `,"values":`...), raw)
	}
	if e.Surplus > 0 {
		b = strconv.AppendInt(append(b, `,"surplus":`...), int64(e.Surplus), 10)
	}
	return b
}

func (j *jsonForm) appendUnit(b []byte, e *match.Event, u *dissect.Unit) []byte {
	return append(append(b, j.units.of(e.Conn, u).text...), '}')
}

func (j *jsonForm) appendUpdate(b []byte, e *match.Event, u *match.Update) []byte {
	b = append(b, j.units.of(e.Conn, u.Unit).text...)
	b = appendValues(append(b, `,"values":`...), u.Values)
	dropped := 0
	for i := range u.Values {
		if v := &u.Values[i]; v.Dropped != match.Taken {
			b = append(append(append(openOrSeparate(b, dropped, `,"dropped":[`), '"'), v.Name...), '"')
			dropped++
		}
	}
	if dropped > 0 {
		b = append(b, ']')
	}
	for i := range u.Raw {
		run := &u.Raw[i]
		b = strconv.AppendInt(append(openOrSeparate(b, i, `,"raw":[`), `{"group":`...), int64(run.Group), 10)
		b = strconv.AppendInt(append(b, `,"mask":`...), int64(run.Mask), 10)
		b = append(encode.AppendJSONHex(append(b, `,"hex":`...), run.Bytes), '}')
	}
	if len(u.Raw) > 0 {
		b = append(b, ']')
	}
	return append(b, '}')
}

func appendValues(b []byte, values []match.Value) []byte {
	b = append(b, '{')
	for i := range values {
		v := values[i].Value
		b = AppendJSONValue(encode.AppendJSONKey(separate(b, i), v.Name), v)
	}
	return append(b, '}')
}

// AppendJSONValue appends a value in its JSON form.
func AppendJSONValue(b []byte, v *dissect.Value) []byte {
	switch {
	case v.Absent:
		return append(b, "null"...)
	case v.Type == tables.Float:
		return encode.AppendJSONFloat(b, v.Float32())
	case v.Type == tables.Unsigned, v.Type == tables.Signed:
		return AppendNumber(b, v)
	case v.Type == tables.Wide:
		return append(AppendNumber(append(b, '"'), v), '"')
	case v.Type == tables.Text:
		return encode.AppendJSONText(b, v.Bytes)
	case v.Type == tables.Bytes:
		return encode.AppendJSONHex(b, v.Bytes)
	case v.Type == tables.UnitID:
		return AppendJSONUnit(b, v.Unit)
	case v.Type == tables.Flags:
		b = append(b, '{')
		for bit, name := range v.Names {
			b = strconv.AppendBool(encode.AppendJSONKey(separate(b, bit), name), v.Bits>>bit&1 != 0)
		}
		return append(b, '}')
	case v.Label() != "":
		return encode.AppendJSONText(b, v.Label())
	}
	return AppendNumber(b, v)
}

func separate(b []byte, index int) []byte {
	if index > 0 {
		return append(b, ',')
	}
	return b
}

func openOrSeparate(b []byte, index int, opening string) []byte {
	if index == 0 {
		return append(b, opening...)
	}
	return append(b, ',')
}
