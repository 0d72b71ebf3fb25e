package render

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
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

	// lead is the columns up to the unit. again is the same as the second line of a unit has it.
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

type leadKey struct {
	clock      match.Moment
	connection int
	message    *builds.Message
	several    bool
}

// A lineAbove is what the last line began with. It is kept only in colour.
type lineAbove struct {
	clock      []byte
	connection int
	message    *builds.Message
	unit       *dissect.Unit
}

// isUnit does not compare pointers, as snapshots may have several copies of one unit.
func (a *lineAbove) isUnit(c *dissect.Connection, u *dissect.Unit) bool {
	return u != nil && a.connection == c.Number && sameUnit(a.unit, u) && a.unit.Index == u.Index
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
			// An origin is told beside the value that it is the origin of.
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

// beginUnit lays out the columns that a unit's lines share, dimming what the line above has too.
func (t *table) beginUnit(e *match.Event, u *dissect.Unit) {
	t.unitLines, t.unit = 0, u
	if !t.Color {
		// The columns before the unit are laid out once for each message, or for a run of like ones.
		if key := (leadKey{e.Clock, e.Conn.Number, e.Type, t.several}); key != t.leadKey {
			t.layMessage(&t.lead, e, &noInks)
			t.leadKey, t.beforeUnit = key, t.lead
		}
		t.lead.text, t.lead.width, t.lead.edge = t.lead.text[:len(t.beforeUnit.text)], t.beforeUnit.width, t.beforeUnit.edge
		t.layUnit(&t.lead, e, u, Ink{})
		return
	}
	above := &t.above
	var sideInk Ink
	if u != nil {
		sideInk = t.Side(u.Side)
	}
	t.layMessage(&t.lead, e, &[...]Ink{
		t.dimIf(bytes.Equal(above.clock, t.clock), Ink{}),
		t.dimIf(above.connection == e.Conn.Number, Ink{}),
		t.dimIf(above.message == e.Type, t.Message),
	})
	t.layUnit(&t.lead, e, u, t.dimIf(above.isUnit(e.Conn, u), sideInk))
	above.clock, above.connection, above.message, above.unit = append(above.clock[:0], t.clock...), e.Conn.Number, e.Type, u
}

func (t *table) dimIf(repeated bool, fresh Ink) Ink {
	if repeated {
		return t.Dim
	}
	return fresh
}

var noInks [3]Ink

// layMessage begins a line with the columns before the unit.
func (t *table) layMessage(l *line, e *match.Event, inks *[3]Ink) {
	*l = line{text: l.text[:0]}
	if !t.Loose {
		l.right(clockWidth, inks[0], t.clock, len(t.clock))
	}
	if t.several {
		client := t.connections.of(e.Conn)
		l.left(clientWidth, inks[1], client, len(client))
	}
	t.message = append(t.message[:0], e.Type.Name...)
	l.left(t.messageWidth, inks[2], t.message, len(t.message))
}

func (t *table) layUnit(l *line, e *match.Event, u *dissect.Unit, ink Ink) {
	if u == nil {
		l.skip(UnitWidth)
	} else {
		label := t.units.of(e.Conn, u)
		l.left(UnitWidth, ink, label.text, label.width)
	}
}

func (t *table) beginLine(b []byte) *line {
	if t.unitLines++; t.Color && t.unitLines > 1 {
		if t.unitLines == 2 {
			// One pair of sequences dims the whole of it.
			t.layMessage(&t.again, t.event, &noInks)
			t.layUnit(&t.again, t.event, t.unit, Ink{})
		}
		b = append(append(append(b, t.Dim.on...), t.again.text...), t.Dim.off...)
	} else {
		b = append(b, t.lead.text...)
	}
	t.current.text, t.current.width, t.current.edge = b, t.lead.width, t.lead.edge
	return &t.current
}

func (t *table) appendRemark(b []byte, field string, ink Ink, remark []byte) []byte {
	l := t.beginLine(b)
	l.skip(PlaceWidth)
	l.left(t.fieldWidth, ink, []byte(field), len(field))
	l.right(ValueWidth, ink, remark, len(remark))
	return append(l.text, '\n')
}

func (t *table) appendValue(b []byte, e *match.Event, r *rows) []byte {
	l, v := t.beginLine(b), r.Value
	if r.placed {
		name := t.nameOf(v)
		l.left(PlaceWidth+gutter+t.fieldWidth, Ink{}, name.text, name.width)
	} else {
		l.skip(PlaceWidth)
		l.left(t.fieldWidth, Ink{}, r.path, len(r.path))
	}

	cell := t.cell
	if v.Type == tables.UnitID {
		label := t.units.of(e.Conn, v.Unit())
		l.right(ValueWidth, t.Value, label.text, label.width)
	} else if cell = AppendShown(cell[:0], v); v.Type == tables.Text {
		l.right(ValueWidth, t.Value, cell, displaywidth.Bytes(cell))
	} else {
		l.right(ValueWidth, t.Value, cell, len(cell))
	}
	if t.cell = cell; isBare(r) {
		return append(l.text, '\n')
	}

	cell, ink := t.change(cell[:0], v)
	l.right(changeWidth, ink, cell, len(cell))

	// The last cells' widths do not matter.
	cell = t.appendNote(cell[:0], e, r)
	l.left(0, Ink{}, cell, len(cell))
	if v.Dropped != tables.Taken {
		cell = append(append(append(cell[:0], "[client drops it: "...), v.Dropped.String()...), ']')
		l.edge -= gutter
		l.left(0, t.Warning, cell, len(cell))
	}
	t.cell = cell
	return append(l.text, '\n')
}

// isBare says that nothing can follow a value on its line, as holds for most.
func isBare(r *rows) bool {
	return r.Style == tables.Plain && r.Type != tables.Float && r.Type != tables.Flags && !r.placed && r.History == layout.History{}
}

// A fieldName is the columns G/B and FIELD, as they were last laid out for a replicated value.
type fieldName struct {
	line
	group, bit uint8
}

func (t *table) nameOf(v dissect.Value) *fieldName {
	name := &t.names[v.Index]
	if name.text == nil || name.group != v.Group || name.bit != v.Bit {
		*name = fieldName{line{text: name.text[:0]}, v.Group, v.Bit}
		place := encode.AppendInt(append(t.cell[:0], '0'+v.Group, '/'), int64(v.Bit))
		name.left(PlaceWidth, t.Dim, place, len(place))
		name.left(t.fieldWidth, Ink{}, []byte(v.Name), len(v.Name))
	}
	return name
}

func (t *table) change(cell []byte, v dissect.Value) ([]byte, Ink) {
	switch {
	case !v.HasPrevious:
		return cell, Ink{}
	case v.Repeated:
		return append(cell, '='), t.Dim
	case v.Type == tables.Text || isBitSet(v.Style) || !encode.Finite(v.Change()):
		return append(cell, "changed"...), t.Warning
	}
	change, ink := v.Change(), t.Fall
	if change >= 0 {
		cell, ink = append(cell, '+'), t.Rise
	}
	// A float32 has seven digits, so more decimals than these would be noise.
	decimals := 2
	if math.Abs(v.Number()) < 100 && math.Abs(change) < 1 {
		decimals = 4
	}
	if math.Abs(change) < [...]float64{2: 0.005, 4: 0.00005}[decimals] {
		return strconv.AppendFloat(cell, change, 'g', 1, 64), ink
	}
	return encode.AppendRounded(cell, change, decimals), ink
}

func (t *table) appendNote(b []byte, e *match.Event, r *rows) []byte {
	switch v := r.Value; {
	case r.placed:
		if limit, known := e.Limit(r.unit, v); known && limit.Bits|v.Bits != 0 {
			t.limit = limit
			return AppendNumber(append(b, "of "...), dissect.Value{Node: &t.limit})
		}
	case v.Style == tables.TimerStart && e.Shown.Known:
		return encode.AppendClock(append(b, "the game timer shows "...), e.Shown)
	case v.Type == tables.Float && r.open[len(r.open)-1].pathSize == 0:
		if !t.originSought {
			t.origin, t.originSought = originOf(e), true
		}
		if t.origin != nil {
			return append(append(b, "from "...), t.units.of(e.Conn, t.origin).text...)
		}
	}
	return appendMeaningIn(b, e, r.Value)
}

func originOf(e *match.Event) *dissect.Unit {
	for place := range e.Members(layout.Root) {
		if from := e.At(place); from.Style == tables.Origin && from.Bool() {
			return from.Unit()
		}
	}
	return nil
}
