package view

import (
	"slices"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
)

// A Timeline writes measures over a match: as JSON or CSV while it is read, and as a chart or a table at its end.
type Timeline struct {
	*Output
	Measures []*match.Measure
	// Every and From are as in match.Timeline.
	Every, From float64
	// Width is the terminal's.
	Width int
}

// Begin writes a CSV's header.
func (t *Timeline) Begin() { t.Header(unitColumns("field", "value", "inferred")...) }

// Follow begins a match, and gives what ends it.
func (t *Timeline) Follow(m Match) (end func()) {
	if t.Format == render.Table {
		curves := recordCurves(m, t.Measures...)
		return func() {
			for _, measure := range t.Measures {
				t.draw(m, measure, curves)
			}
		}
	}
	var written []*match.Measure
	timeline := match.Timeline{Measures: t.Measures, Every: t.Every, From: t.From, OnPoint: func(s *match.Series, at match.Moment) {
		if t.writePoint(m, s, at); !slices.Contains(written, s.Measure) {
			written = append(written, s.Measure)
		}
	}}
	timeline.Follow(m.Model)
	return func() {
		timeline.Finish()
		for _, measure := range t.Measures {
			if !slices.Contains(written, measure) {
				t.sayEmpty(m, measure)
			}
		}
	}
}

func (t *Timeline) sayEmpty(m Match, measure *match.Measure) {
	if t.Every > 0 && !m.Now().Known {
		t.Say("match %d has no ClockSync, so it cannot be sampled; leave out --every", m.Number)
	} else {
		t.Say("match %d has no %s for the chosen units and time", m.Number, measure.Name)
	}
}

// writePoint allocates nothing, since a match can have millions of points.
func (t *Timeline) writePoint(m Match, s *match.Series, at match.Moment) {
	r := t.matchRecord(m, at).Unit("unit", s.Unit.Unit).Text("field", s.Measure.Name).Reading("value", s.Last)
	if !s.Last.Known() {
		r.Mark("dead", s.Unit.Dead).Mark("outOfSight", !s.Unit.Dead && s.Unit.OutOfSight())
	}
	r.Mark("inferred", s.Inferred()).End()
}
