package render

import (
	"math/bits"
	"strconv"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

const (
	offsetWidth = 6
	bytesInRow  = 12
	pathWidth   = 30
)

// A partsTable writes, for each message, how it travelled and then a line for each part.
type partsTable struct {
	Options
	Palette
	splitter splitter
	units    unitTexts
	begun    bool
	event    *match.Event
	// out is the stream's buffer while a message is split.
	out, cell []byte
}

func newPartsTable(o Options) *partsTable {
	t := &partsTable{Options: o, Palette: NewPalette(o.Color)}
	t.splitter.each = t.addPart
	t.units.render = func(text *unitText, u *dissect.Unit) { text.text = append(text.text, Label(u)...) }
	return t
}

func (*partsTable) appendHeading(b []byte) []byte { return b }

func (t *partsTable) appendEvent(b []byte, e *match.Event) []byte {
	if t.begun {
		b = append(b, '\n')
	}
	t.begun, t.event, t.out = true, e, t.appendName(t.appendJourney(b, e), e)
	t.splitter.split(e.Message)
	switch b = t.out; {
	case e.Err != nil:
		b = append(append(append(append(append(b, "  "...), t.Error.on...), "error: "...), e.Err.Error()...), t.Error.off...)
	case e.Ambiguous:
		b = append(b, "  the builds that fit read the unread bytes differently; --build picks one"...)
	default:
		return b
	}
	return append(b, '\n')
}

// appendJourney appends the line that says when a message came, and in which ENet command or record.
func (t *partsTable) appendJourney(b []byte, e *match.Event) []byte {
	opening := "frame "
	if t.Loose {
		opening = "input "
	} else if e.DatagramSize == 0 {
		opening = "record "
	}
	b = strconv.AppendInt(append(append(b, t.Heading.on...), opening...), int64(e.Frame), 10)
	if b = append(b, t.Heading.off...); !t.Loose && e.Clock.Known {
		b = encode.AppendClock(append(b, " at "...), e.Clock)
	}
	if b = append(append(b, ", from the "...), e.Sender.String()...); !t.Loose {
		b = strconv.AppendInt(append(b, ", connection "...), int64(e.Conn.Number), 10)
	}
	b = strconv.AppendInt(append(b, ", channel "...), int64(e.Channel), 10)
	b = append(append(append(b, " ("...), e.Conn.Build.Channel(e.Channel).Name...), ')')
	switch {
	case hasCommand(e.Message):
		b = append(append(append(b, ", "...), e.Delivery.String()...), ' ')
		if b = strconv.AppendInt(b, int64(e.Sequence), 10); e.Delivery == enet.Unreliable {
			b = strconv.AppendInt(append(b, " after reliable "...), int64(e.Follows), 10)
		} else if e.Fragments > 0 {
			b = append(strconv.AppendInt(append(b, " in "...), int64(e.Fragments), 10), " fragments"...)
		}
	case e.KeyFrame:
		b = append(b, ", a record of a key frame"...)
	case e.Record && e.DatagramSize > 0:
		b = append(b, ", a record of the spectator stream"...)
	}
	return append(b, '\n')
}

func (t *partsTable) appendName(b []byte, e *match.Event) []byte {
	if b = append(append(append(b, t.Message.on...), e.Type.Name...), t.Message.off...); e.Unit != nil {
		b = append(append(b, " about "...), t.units.of(e.Conn, e.Unit).text...)
	}
	if carrier := e.Carrier(); carrier != nil {
		b = append(append(b, ", carried by "...), carrier.Name...)
	}
	if e.Contained && !e.Broken {
		b = append(b, ", in a container (shown with its header unpacked)"...)
	}
	return append(b, '\n')
}

func (t *partsTable) addPart(p *part) {
	ink := Ink{}
	switch p.role {
	case unreadRole:
		ink = t.Warning
	case paddingRole, strayRole, framingRole, secretRole:
		ink = t.Dim
	}
	l := t.beginRow(p, 0, ink)
	l.left(pathWidth, ink, p.path, len(p.path))
	if t.cell = t.cell[:0]; p.hasValue() {
		t.cell = t.appendValue(t.cell, p)
	}
	l.left(ValueWidth, t.Value, t.cell, displaywidth.Bytes(t.cell))
	t.cell = t.appendNote(t.cell[:0], p)
	l.left(0, ink, t.cell, len(t.cell))
	t.out = append(l.text, '\n')
	for from := bytesInRow; from < len(p.bytes) && p.role != secretRole; from += bytesInRow {
		t.out = append(t.beginRow(p, from, ink).text, '\n')
	}
}

// beginRow lays out the offset and the bytes of one of a part's rows.
func (t *partsTable) beginRow(p *part, from int, ink Ink) line {
	l, bytes := line{text: t.out}, p.bytes[from:min(from+bytesInRow, len(p.bytes))]
	if t.cell = t.cell[:0]; len(bytes) > 0 {
		t.cell = strconv.AppendInt(t.cell, int64(p.offset+from), 10)
	}
	l.right(offsetWidth, t.Dim, t.cell, len(t.cell))
	t.cell = p.appendSpacedHex(t.cell[:0], bytes)
	l.left(3*bytesInRow-1, ink, t.cell, len(t.cell))
	return l
}

func (t *partsTable) appendValue(b []byte, p *part) []byte {
	switch {
	case p.Type == tables.Bytes:
		return b // they stand beside it already
	case p.Type == tables.UnitID:
		return append(b, t.units.of(t.event.Conn, p.Unit()).text...)
	case p.Field == maskField || p.Field == groupsField:
		return strconv.AppendUint(append(b, "0x"...), p.Bits, 16)
	}
	return AppendShown(b, p.Value)
}

var roleNotes = map[role]string{
	paddingRole: "padding", strayRole: "stray memory, which the receiver ignores", carriedRole: "messages, which are shown on their own",
	secretRole: "secret, and not shown", unreadRole: "no field takes these bytes", derivedRole: "worked out, and not sent",
}

func (t *partsTable) appendNote(b []byte, p *part) []byte {
	if p.Node != nil && p.Width > 0 {
		if b = append(b, "bit"...); p.Width > 1 {
			b = append(b, 's')
		}
		b = append(p.appendBits(append(b, ' ')), "; "...)
	}
	size := len(b)
	switch {
	case p.remark != "":
		b = append(append(b, "the run "...), p.remark...)
	case p.role == unreadRole && !t.event.Described && t.event.Type != builds.Unknown:
		b = append(b, "the build has no layout for this message"...)
	case !p.hasValue() || p.role == derivedRole:
		b = append(b, roleNotes[p.role]...)
	case p.Field == maskField:
		b = appendBitNumbers(append(append(b, "group "...), '0'+p.Group, ',', ' '), "bit", p.Bits)
	case p.Field == groupsField:
		b = appendBitNumbers(b, "group", p.Bits)
	case p.Node == &t.splitter.number:
		b = append(b, p.Meaning...)
	default:
		b = appendMeaningIn(b, t.event, p.Value)
	}
	if size > 0 && len(b) == size {
		return b[:size-len("; ")]
	}
	return b
}

// appendBitNumbers lists the bits that are set, after a noun: "bits 0 1 5".
func appendBitNumbers(b []byte, noun string, set uint64) []byte {
	if set == 0 {
		b = append(b, "no "...)
	}
	if b = append(b, noun...); bits.OnesCount64(set) != 1 {
		b = append(b, 's')
	}
	for ; set != 0; set &= set - 1 {
		b = strconv.AppendInt(append(b, ' '), int64(bits.TrailingZeros64(set)), 10)
	}
	return b
}
