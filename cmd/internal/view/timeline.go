package view

import (
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A Timeline writes measures over a match: as JSON or CSV while it is read, and as a chart or a table at its end.
type Timeline struct {
	*Output
	Measures []*match.Measure
	// Position follows the units' positions too.
	Position bool
	// Sides, Units, Every and From are as in match.Timeline.
	Sides       []int
	Units       func(*dissect.Unit) bool
	Every, From float64
	// Width is the terminal's.
	Width int
}

// Begin writes a CSV's header.
func (t *Timeline) Begin() {
	columns := unitColumns("field", "value", "inferred")
	if t.Position {
		columns = append(columns, "value.x", "value.z", "jump")
	}
	t.Header(columns...)
}

// Parts are those that the timeline needs.
func (t *Timeline) Parts() []*match.Part {
	// Values keeps the clock moving between one tally and the next.
	parts := []*match.Part{match.Values}
	for _, measure := range t.Measures {
		parts = append(parts, measure.Part)
	}
	if t.Position && t.Format == render.Table {
		return append(parts, match.Tracks)
	} else if t.Position {
		return append(parts, match.Positions)
	}
	return parts
}

// Follow begins a match, and gives what ends it.
func (t *Timeline) Follow(m Match) (end func()) {
	t.SayOfOrigin(m)
	timeline := &match.Timeline{Measures: t.Measures, Sides: t.Sides, Units: t.Units}
	if t.Format == render.Table {
		curves := recordTimeline(m, timeline)
		return func() {
			t.sayOfLosses(m)
			t.sayOfSums(m, timeline)
			for _, measure := range t.Measures {
				t.draw(m, measure, curves)
			}
			if t.Position {
				t.drawPositions(m)
			}
		}
	}
	var written []*match.Measure
	timeline.Every, timeline.From = t.Every, t.From
	timeline.OnPoint = func(s *match.Series, at match.Moment) {
		if t.writePoint(m, s, at); !slices.Contains(written, s.Measure) {
			written = append(written, s.Measure)
		}
	}
	placed := false
	if t.Position {
		timeline.OnPosition = func(u *match.Entity, s match.Sighting) {
			placed = true
			t.writePosition(m, u, s)
		}
	}
	timeline.Follow(m.Model)
	return func() {
		timeline.Finish()
		t.sayOfLosses(m)
		if t.sayOfSums(m, timeline); t.Position && !placed {
			t.sayNoPositions(m)
		}
		for _, measure := range t.Measures {
			if !slices.Contains(written, measure) {
				t.sayEmpty(m, measure.Name)
			}
		}
	}
}

// sayOfLosses explains why a counted tally may lag.
func (t *Timeline) sayOfLosses(m Match) {
	if slices.ContainsFunc(t.Measures, (*match.Measure).Counted) && slices.Contains(m.Limits(), match.LostMessages) {
		t.Say("match %d: the capture lacks some of what the server sent, so after a gap a tally stands still until the next ChampionStats", m.Number)
	}
}

// sayOfSums explains each sum that is missing for some or all of the time.
func (t *Timeline) sayOfSums(m Match, timeline *match.Timeline) {
	for _, s := range timeline.Sums() {
		side := tables.SideName(s.Unit.Side)
		switch lacking, rosterKnown := s.Lacks(); {
		case !rosterKnown:
			t.Say("match %d: the capture does not tell who is on the %s side, so its %s cannot be summed", m.Number, side, s.Measure.Name)
		case len(lacking) > 0:
			names := make([]string, len(lacking))
			for i, u := range lacking {
				names[i] = Character(u.Unit)
			}
			t.Say("match %d: the %s side's %s is left out wherever the capture lacks that of %s", m.Number, side, s.Measure.Name, strings.Join(names, ", "))
		}
	}
}

func (t *Timeline) sayCrowded(m Match, field string) {
	t.Say("match %d: only the first %d units to have %s are shown; choose with --unit, or write -o csv", m.Number, maxCurves, field)
}

func (t *Timeline) sayEmpty(m Match, field string) {
	switch {
	case slices.ContainsFunc(t.Measures, func(measure *match.Measure) bool { return measure.Name == field && measure.LeftEmpty(m.Model) }):
		t.Say("match %d has no %s, because its server leaves that tally empty", m.Number, field)
	case t.Every > 0 && !m.Now().Known:
		t.Say("match %d has no ClockSync, so it cannot be sampled; leave out --every", m.Number)
	case field == tables.TotalGold.Name:
		t.Say("match %d has no %s for the chosen units and time; LeagueSandbox never sends it, and -F gold follows the gold in hand", m.Number, field)
	default:
		t.Say("match %d has no %s for the chosen units and time", m.Number, field)
	}
}

// writePoint allocates nothing, since a match can have millions of points.
func (t *Timeline) writePoint(m Match, s *match.Series, at match.Moment) {
	r := t.matchRecord(m, at)
	if s.IsSum() {
		t.addSide(r, s.Unit.Side)
	} else {
		r.Unit("unit", s.Unit.Unit)
	}
	if r.Text("field", s.Measure.Name).Reading("value", s.Last); !s.Last.Known() {
		addAbsence(r, s.Unit).Mark("partial", s.IsSum())
	}
	r.Mark("inferred", s.Inferred()).End()
}

// addSide puts a side in the place of a unit.
func (t *Timeline) addSide(r *record.Record, side int) {
	if t.Format == render.JSON {
		defer r.Open("unit").Close()
	}
	r.Text("kind", "side").Text("name", tables.SideName(side)).Int("side", side)
}

func addAbsence(r *record.Record, u *match.Entity) *record.Record {
	return r.Mark("dead", u.Dead).Mark("outOfSight", !u.Dead && u.OutOfSight())
}

func (t *Timeline) writePosition(m Match, u *match.Entity, s match.Sighting) {
	r := t.matchRecord(m, s.Clock).Unit("unit", u.Unit).Text("field", positionTopic.Name)
	if addPoint(r, "value", s.At, s.Known); !s.Known {
		addAbsence(r, u)
	}
	r.Mark("jump", s.Jumped).End()
}
