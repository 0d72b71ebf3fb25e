package match

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// sideSums is what a Timeline keeps for its Sides.
type sideSums struct {
	series    []*Series
	champions []*Entity
	// stale says that a champion has changed since the sums were taken.
	stale bool
}

type sideSum struct {
	field tables.Field
	// begun says that the sum has had a value.
	begun bool
	// lacking are the champions whose values were missing at the end, or since the sum began.
	lacking     []*Entity
	rosterKnown bool
}

// Sums are the series of the timeline's Sides, including those that never had a value.
func (t *Timeline) Sums() []*Series { return t.sums.series }

// Lacks says why a sum has gaps or no value: for the champions whose values were missing, or for not knowing who is on the side.
func (s *Series) Lacks() (champions []*Entity, rosterKnown bool) {
	return s.sum.lacking, s.sum.rosterKnown
}

// IsSum says that the series is the sum of a side's champions. Its Unit is a stand-in with only a Side.
// The sum is not Known while the value of any of them is not, or while it is not known who is on the side.
func (s *Series) IsSum() bool { return s.sum != nil }

// followSums takes the sums once for each reading of the clock, so that none is taken halfway through a spawn or a batch.
func (t *Timeline) followSums() {
	m, sums := t.model, &t.sums
	for _, side := range t.Sides {
		standIn := &Entity{Unit: &dissect.Unit{Side: side}}
		for _, measure := range t.Measures {
			sums.series = append(sums.series, &Series{Unit: standIn, Measure: measure, sum: &sideSum{field: tables.Field{Name: measure.Name, Type: tables.Float}}})
		}
	}
	note := func(u *Entity) {
		if u != nil && u.Kind == tables.Champion {
			if sums.stale = true; !slices.Contains(sums.champions, u) && len(sums.champions) < maxChampions {
				sums.champions = append(sums.champions, u)
			}
		}
	}
	m.OnChange(note)
	// A champion counts even if nothing more is ever sent for it.
	m.On("CreateChampion", "SpawnBot").HeaderOnly().WithCopies().Do(func(e *Event) { note(m.Entity(e.Unit)) })
	m.OnAdvance(func(float64) { t.takeSums() })
	m.OnFinish(t.takeSums)
}

func (t *Timeline) takeSums() {
	if !t.sums.stale {
		return
	}
	t.sums.stale = false
	for _, s := range t.sums.series {
		value := t.sums.total(t.model, s)
		if value.Field == s.Last.Field && value.Bits == s.Last.Bits {
			continue
		}
		if value.At = t.model.now; !s.sum.begun && t.Every > 0 {
			t.alive = append(t.alive, s)
		}
		if s.Last, s.sum.begun = value, true; t.Every == 0 && value.At.Seconds >= t.From {
			t.OnPoint(s, value.At)
		}
	}
}

func (sums *sideSums) total(m *Model, s *Series) Reading {
	total, whole := 0.0, true
	if s.inferred = false; !s.sum.begun {
		s.sum.lacking = s.sum.lacking[:0]
	}
	// Without the spawn, there may be champions that the capture never shows.
	s.sum.rosterKnown = !slices.ContainsFunc(sums.champions, func(u *Entity) bool { return !u.Created }) &&
		slices.ContainsFunc(sums.champions, func(u *Entity) bool { return u.Side == s.Unit.Side })
	for _, u := range sums.champions {
		if u.Side != s.Unit.Side || u.Dead {
			continue
		}
		value := s.Measure.now(m, u)
		if !value.Known() {
			if whole = false; !slices.Contains(s.sum.lacking, u) {
				s.sum.lacking = append(s.sum.lacking, u)
			}
			continue
		}
		total += value.Number()
		s.inferred = s.inferred || s.Measure.inferred(m, u)
	}
	if !whole || !s.sum.rosterKnown {
		return Reading{}
	}
	return Reading{Field: &s.sum.field, Bits: math.Float32bits(float32(total))}
}
