package render

import (
	"math"
	"strconv"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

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
