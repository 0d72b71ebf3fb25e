package render

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// The widths of the columns that only the stream has.
const (
	clockWidth  = 8
	clientWidth = 9
	changeWidth = 9
	// longFieldWidth is FIELD's where messages have paths, such as movements[0].teleportToken.
	longFieldWidth = 30
)

// A table writes a line for each value.
type table struct {
	Options
	Palette
	columns
	fieldWidth int
	units      unitTexts
	// names is by Field.Index.
	names []fieldName

	// lead is the columns up to the unit. again is a copy without colours, to be dimmed on the unit's further lines.
	lead, again line
	// beforeUnit is how far lead had come before the unit, when it was laid out for leadKey.
	beforeUnit line
	leadKey    leadKey
	current    line
	moment     match.Moment
	// origin is the unit that the event's values come from, once originSought.
	origin       *dissect.Unit
	originSought bool
	above        lineAbove
	// unitLines counts the lines that lead has begun.
	unitLines            int
	event                *match.Event
	unit                 *dissect.Unit
	rows                 rows
	limit                layout.Node
	clock, message, cell []byte
}

func newTable(o Options) *table {
	t := &table{Options: o, Palette: NewPalette(o.Color), names: make([]fieldName, len(tables.Fields()))}
	t.columns, t.fieldWidth, t.rows.foldsEmpty = newColumns(o), FieldWidth, true
	if slices.ContainsFunc(o.Messages, func(m *builds.Message) bool { return !slices.Contains(builds.ValueMessages, m) }) {
		t.fieldWidth = longFieldWidth
	}
	t.units.render = func(text *unitText, u *dissect.Unit) {
		text.text = append(text.text, Label(u)...)
		text.width = displaywidth.Bytes(text.text)
	}
	return t
}

func (t *table) appendHeading(b []byte) []byte {
	if t.headed {
		return b
	}
	t.headed = true
	var slots []Slot
	if !t.Loose {
		slots = append(slots, Slot{"CLOCK", t.Heading, clockWidth, true})
	}
	if t.several {
		slots = append(slots, Slot{"CLIENT", t.Heading, clientWidth, false})
	}
	return AppendLine(b, append(slots,
		Slot{"MESSAGE", t.Heading, t.messageWidth, false}, Slot{"UNIT", t.Heading, UnitWidth, false},
		Slot{"G/B", t.Heading, PlaceWidth, false}, Slot{"FIELD", t.Heading, t.fieldWidth, false},
		Slot{"VALUE", t.Heading, ValueWidth, true}, Slot{"CHANGE", t.Heading, changeWidth, true})...)
}

func (t *table) appendEvent(b []byte, e *match.Event) []byte {
	t.beginEvent(e)
	start, begun := len(b), false
	enter := func(u *dissect.Unit) {
		if !begun || !sameUnit(u, t.unit) {
			t.beginUnit(e, u)
			begun = true
		}
	}
	for t.rows.begin(e.Message); t.rows.next(); {
		if enter(t.rows.unit); t.rows.Type == tables.RawRun {
			b = t.appendRun(b, t.rows.Value)
		} else if t.rows.Type == tables.List {
			b = t.appendEmptyPlaces(b, &t.rows)
		} else if t.rows.Style != tables.Origin || !hasOtherRows(e, t.rows.Value) {
			// The unit that a value comes from gets no line of its own, as appendNote names it beside the value.
			b = t.appendValue(b, e, &t.rows)
		}
	}
	if len(b) > start && e.Type != builds.Unknown && !t.showsBytes(e) {
		return b
	}
	if enter(e.Unit); e.Err != nil {
		b = t.appendRemark(b, "error", t.Error, []byte(e.Err.Error()))
	} else if e.Ambiguous {
		b = t.appendRemark(b, "ambiguous", t.Warning, []byte("the builds that fit read the other fields differently; --build picks one"))
	} else if e.Type == builds.Unknown {
		b = t.appendRemark(b, "command", Ink{}, encode.AppendInt(t.cell[:0], int64(e.Command)))
	}
	if t.showsBytes(e) {
		t.message = e.AppendBytes(t.message[:0])
		t.cell = hex.AppendEncode(t.cell[:0], t.message)
		b = t.appendRemark(b, "hex", Ink{}, t.cell)
	}
	if len(b) == start {
		b = append(t.beginLine(b).text, '\n')
	}
	return b
}

func hasOtherRows(e *match.Event, v dissect.Value) bool {
	return slices.ContainsFunc(e.Nodes, func(n layout.Node) bool { return n.Field != v.Field && !n.Hidden && !n.Frames() })
}

func (t *table) appendRun(b []byte, run dissect.Value) []byte {
	l := t.beginLine(b)
	l.left(PlaceWidth, t.Dim, []byte{'0' + run.Group, '/', '*'}, 3)
	l.left(t.fieldWidth, t.Warning, []byte(run.Name), len(run.Name))
	t.cell = fmt.Appendf(t.cell[:0], "mask %#x: %x  (%s)", run.Bits, run.Bytes(), run.Meaning)
	l.left(0, t.Warning, t.cell, len(t.cell))
	return append(l.text, '\n')
}

func (t *table) appendEmptyPlaces(b []byte, r *rows) []byte {
	l := t.beginLine(b)
	l.skip(PlaceWidth)
	l.left(t.fieldWidth, Ink{}, r.path, len(r.path))
	t.cell = append(encode.AppendInt(t.cell[:0], int64(r.empty)), " of "...)
	t.cell = append(strconv.AppendUint(t.cell, r.Bits, 10), " empty"...)
	l.right(ValueWidth, t.Dim, t.cell, len(t.cell))
	return append(l.text, '\n')
}

func (t *table) beginEvent(e *match.Event) {
	if e.Clock != t.moment || t.clock == nil {
		t.moment, t.clock = e.Clock, encode.AppendClock(t.clock[:0], e.Clock)
	}
	t.event, t.originSought = e, false
}

func (t *table) appendRemark(b []byte, field string, ink Ink, remark []byte) []byte {
	l := t.beginLine(b)
	l.skip(PlaceWidth)
	l.left(t.fieldWidth, ink, []byte(field), len(field))
	l.right(ValueWidth, ink, remark, len(remark))
	return append(l.text, '\n')
}
