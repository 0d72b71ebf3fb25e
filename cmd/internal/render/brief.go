package render

import (
	"encoding/hex"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/brief"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

const (
	frameWidth     = 7
	briefUnitWidth = 24
)

// arrows point from the server on the right to the client on the left, or back.
var arrows = [...]string{builds.Server: "←", builds.Client: "→"}

// A briefTable writes a line for each message.
type briefTable struct {
	Options
	Palette
	columns
	units shortLabels
	// lines has each message's brief lines, by its Index, once it has been met.
	lines []*[]brief.Line

	event *match.Event
	// unit is the one in the line's own column.
	unit                 *dissect.Unit
	rows                 rows
	cell, details, bytes []byte
}

func newBriefTable(o Options) *briefTable {
	t := &briefTable{Options: o, Palette: NewPalette(o.Color), columns: newColumns(o), lines: make([]*[]brief.Line, len(builds.Messages()))}
	t.units.begin()
	t.rows.foldsEmpty = true
	return t
}

func (t *briefTable) appendHeading(b []byte) []byte {
	if t.headed {
		return b
	}
	t.headed = true
	var slots []Slot
	if !t.Loose {
		slots = append(slots, Slot{"FRAME", t.Heading, frameWidth, true}, Slot{"CLOCK", t.Heading, clockWidth, true})
	}
	if t.several {
		slots = append(slots, Slot{"CLIENT", t.Heading, clientWidth, false})
	}
	return AppendLine(b, append(slots, Slot{Width: 1},
		Slot{"MESSAGE", t.Heading, t.messageWidth, false}, Slot{"UNIT", t.Heading, briefUnitWidth, false}, Slot{"DETAILS", t.Heading, 0, false})...)
}

func (t *briefTable) appendEvent(b []byte, e *match.Event) []byte {
	t.event = e
	t.details = t.appendRemarks(t.appendDetails(t.details[:0]))

	l := line{text: b}
	if !t.Loose {
		t.cell = encode.AppendInt(t.cell[:0], int64(e.Frame))
		l.right(frameWidth, t.Dim, t.cell, len(t.cell))
		t.cell = encode.AppendClock(t.cell[:0], e.Clock)
		l.right(clockWidth, Ink{}, t.cell, len(t.cell))
	}
	if t.several {
		client := t.connections.of(e.Conn)
		l.left(clientWidth, Ink{}, client, len(client))
	}
	arrowInk := t.Dim
	if e.Sender == builds.Client {
		arrowInk = t.Warning
	}
	t.cell = append(t.cell[:0], arrows[e.Sender]...)
	l.left(1, arrowInk, t.cell, 1)
	t.cell = append(t.cell[:0], e.Type.Name...)
	l.left(t.messageWidth, t.Message, t.cell, len(t.cell))
	if t.unit == nil || t.unit.ID == 0 {
		l.skip(briefUnitWidth)
	} else {
		label := t.units.of(e.Conn, t.unit)
		l.left(briefUnitWidth, t.Side(t.unit.Side), label.text, label.width)
	}
	l.left(0, Ink{}, t.details, 0)
	return append(l.text, '\n')
}

// appendDetails also sets the line's unit.
func (t *briefTable) appendDetails(b []byte) []byte {
	e := t.event
	own := e.Unit
	if own == nil {
		own = onlyEntry(e.Message)
	}
	if t.lines[e.Type.Index] == nil {
		lines := e.Type.Briefs()
		t.lines[e.Type.Index] = &lines
	}
	if !t.NamesFields && e.Err == nil && !e.Ambiguous {
		for _, l := range *t.lines[e.Type.Index] {
			if t.unit = own; l.By != "" {
				if t.unit = e.Find(l.By).Unit(); t.unit == nil {
					continue
				}
			}
			if told, fits := t.appendParts(b, l.Parts, layout.Root, false); fits {
				return told
			}
		}
	}
	t.unit = own
	return t.appendChiefFields(b)
}

// onlyEntry is the unit that all of a list's shown records are about, or nil.
func onlyEntry(m *dissect.Message) (only *dissect.Unit) {
	for place := 0; place < len(m.Nodes); place++ {
		n := &m.Nodes[place]
		if !n.Entry || n.Type != tables.Record {
			continue
		}
		if !n.Hidden {
			u := m.At(place).EntryUnit()
			if only != nil && !sameUnit(u, only) {
				return nil
			}
			only = u
		}
		place += int(n.Span)
	}
	return only
}

// sameUnit goes by the id, as a unit that nothing has created is another value each time.
func sameUnit(a, b *dissect.Unit) bool { return a == b || a != nil && b != nil && a.ID == b.ID }

// appendRemarks adds what is amiss with the message, and its bytes where they are wanted.
func (t *briefTable) appendRemarks(b []byte) []byte {
	e := t.event
	remark := func(ink Ink, words string) {
		if len(b) > 0 {
			b = append(b, "  "...)
		}
		b = append(append(append(b, ink.on...), words...), ink.off...)
	}
	switch {
	case e.Err != nil:
		remark(t.Error, "error: ")
		b = append(b, e.Err.Error()...)
	case e.Ambiguous:
		remark(t.Warning, "ambiguous")
	case !e.Described:
		remark(t.Warning, "command ")
		b = encode.AppendInt(b, int64(e.Command))
	}
	if place, found := e.Tree.Find(layout.Root, "answers"); found && !e.Nodes[place].Hidden {
		remark(t.Dim, "answers frame ")
		b = t.appendRequest(b, place)
	}
	if surplus := e.Surplus(); surplus > 0 && e.Err == nil {
		remark(t.Warning, "unread bytes: ")
		b = encode.AppendInt(b, int64(surplus))
	}
	if t.showsBytes(e) {
		remark(t.Dim, "hex ")
		t.bytes = e.AppendBytes(t.bytes[:0])
		b = hex.AppendEncode(b, t.bytes)
	}
	return b
}

func (t *briefTable) appendRequest(b []byte, answers int) []byte {
	for place := range t.event.Members(answers) {
		if v := t.event.At(place); v.Type != tables.Double {
			b = AppendNumber(b, v)
		} else if v.Exists() {
			b = append(AppendNumber(append(b, " after "...), v), " s"...)
		}
	}
	return b
}

// shortLabels are as Label, but leave out a champion's player unless two champions of a match have its name.
type shortLabels struct {
	unitTexts
	// holders has the id of the champion with a name, or 0 once there are two.
	holders map[matchName]uint32
	match   int
}

type matchName struct {
	match int
	name  string
}

func (s *shortLabels) begin() {
	s.holders = map[matchName]uint32{}
	s.render = func(text *unitText, u *dissect.Unit) {
		if u.Player != "" && u.Name != "" && s.isOnly(u) {
			text.text = encode.AppendPlain(text.text, u.Name)
		} else {
			text.text = append(text.text, Label(u)...)
		}
		text.width = displaywidth.Bytes(text.text)
	}
}

func (s *shortLabels) of(c *dissect.Connection, u *dissect.Unit) *unitText {
	if c.Match != nil {
		s.match = c.Match.Number
	}
	return s.unitTexts.of(c, u)
}

func (s *shortLabels) isOnly(u *dissect.Unit) bool {
	const mostNames = 4096
	key := matchName{s.match, u.Name}
	holder, met := s.holders[key]
	if !met {
		if len(s.holders) >= mostNames {
			clear(s.holders)
		}
		s.holders[key] = u.ID
		return true
	}
	if holder != u.ID && holder != 0 {
		s.holders[key] = 0
		for i := range s.slots {
			if s.slots[i].unit != u {
				s.slots[i].unit = nil
			}
		}
	}
	return holder == u.ID
}
