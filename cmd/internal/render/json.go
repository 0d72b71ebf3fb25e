package render

import (
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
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
			b = encode.AppendInt(append(b, `,"match":`...), int64(c.Match.Number))
			b = encode.AppendInt(append(b, `,"connection":`...), int64(c.Number))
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
		b = append(append(append(b, `,"unit":`...), j.units.of(e.Conn, e.Unit).text...), '}')
	}
	b, _ = j.appendMembers(b, e, 0, len(e.Nodes))
	if e.Ambiguous {
		b = append(b, `,"ambiguous":true`...)
	}
	if e.Err != nil {
		b = encode.AppendJSONText(append(b, `,"error":`...), e.Err.Error())
	}
	if j.showsBytes(e) {
		j.scratch = e.AppendBytes(j.scratch[:0])
		b = encode.AppendJSONHex(append(b, `,"hex":`...), j.scratch)
	}
	return append(b, "}\n"...)
}

// appendArrival appends the members that say when and where a message came.
func (j *jsonForm) appendArrival(b []byte, e *match.Event) []byte {
	b = encode.AppendInt(append(b, `{"frame":`...), int64(e.Frame))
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
	if !e.Described && !e.Broken {
		b = encode.AppendInt(append(b, `,"command":`...), int64(e.Command))
	}
	return encode.AppendInt(append(b, `,"netId":`...), int64(e.NetID))
}

// appendMembers appends the fields from one place up to another, and says whether a client drops any of them.
func (j *jsonForm) appendMembers(b []byte, e *match.Event, place, end int) (_ []byte, dropped bool) {
	for ; place < end; place += 1 + int(e.Nodes[place].Span) {
		n := &e.Nodes[place]
		switch {
		case n.Hidden, n.Subject && n.NamesEntry():
			// The line has its unit already.
			continue
		case n.Style == tables.Inline:
			b = append(separate(b), j.units.of(e.Conn, e.At(place).Unit()).text[len("{"):]...)
			continue
		case n.Field == layout.Unread:
			b = encode.AppendInt(append(b, `,"surplus":`...), int64(n.End-n.Start))
		}
		b = j.appendValue(encode.AppendJSONKey(separate(b), n.Name), e, place)
		if unused := n.UnusedBits(); unused != 0 {
			b = strconv.AppendUint(append(b, `,"unusedBits":`...), unused, 10)
		}
		dropped = dropped || n.Dropped != tables.Taken
	}
	return b, dropped
}

func (j *jsonForm) appendValue(b []byte, e *match.Event, place int) []byte {
	switch v := e.At(place); {
	case v.Null:
	case v.Type == tables.UnitID:
		return append(append(b, j.units.of(e.Conn, v.Unit()).text...), '}')
	case v.Type == tables.Record:
		b, dropped := j.appendMembers(append(b, '{'), e, place+1, place+1+int(v.Span))
		if b = append(b, '}'); dropped {
			b = appendDropped(b, e.Inside(place))
		}
		return b
	case v.Type == tables.List:
		b = append(b, '[')
		for item := range e.Members(place) {
			if !e.Nodes[item].Hidden {
				b = j.appendValue(separate(b), e, item)
			}
		}
		return append(b, ']')
	}
	return AppendJSONValue(b, e.At(place))
}

func appendDropped(b []byte, values []layout.Node) []byte {
	b = append(b, `,"dropped":[`...)
	for i := range values {
		if v := &values[i]; v.Dropped != tables.Taken && !v.Hidden {
			b = append(append(append(separate(b), '"'), v.Name...), '"')
		}
	}
	return append(b, ']')
}
