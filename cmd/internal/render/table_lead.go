package render

import (
	"bytes"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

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
			// Without colours of its own, the lead is dimmed by one pair of escape sequences.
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
