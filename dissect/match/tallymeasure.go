package match

import (
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// tallyMeasure follows a tally as the scoreboard has it: counted from the packets where they allow that, and else as the server states it.
func tallyMeasure(field *tables.Field) *Measure {
	measure := &Measure{Name: field.Name, Part: Stats, tally: field}
	measure.read = func(m *Model, u *Entity) Reading { return m.stated(u.Tallies(), field) }
	if place := slices.Index(countedTallies[:], field.Name); place >= 0 {
		measure.Part = countedStats
		measure.read = func(m *Model, u *Entity) Reading { return m.latestCount(u, field, &lastCounts.Of(u)[place]) }
	}
	return measure
}

var (
	countedStats = NewPart(func(m *Model) { m.Use(Stats, Deaths, Combat, Outcome) })
	lastCounts   = NewPerUnit[[len(countedTallies)]Reading]()
)

// latestCount is a counted tally, which does not go back to an older ChampionStats when the packets stop telling.
func (m *Model) latestCount(u *Entity, field *tables.Field, last *Reading) Reading {
	stated := m.stated(u.Tallies(), field)
	// Only the first reading of the clock shows whether the client was there from the start.
	if u.Kind != tables.Champion || !m.now.Known {
		return stated
	}
	switch number, known := m.counted(u, field); {
	case known:
		*last = m.readingNow(field, number)
	case len(m.waiting) > 0:
		// A kill's assists may be yet to come.
	case !stated.Known() || !last.Known() || stated.At.Seconds >= last.At.Seconds:
		*last = stated
	}
	return *last
}

// countsChanged tells the observers of the champions among some units.
func (m *Model) countsChanged(units ...*dissect.Unit) {
	for _, unit := range units {
		if unit != nil && unit.Kind == tables.Champion && m.entities.Get(unit.ID) != nil {
			m.Changed(m.entities.Get(unit.ID))
		}
	}
}

// Counted says that the measure is a tally which the packets keep up to date between one ChampionStats and the next.
func (measure *Measure) Counted() bool { return measure.Part == countedStats }

// LeftEmpty says that the measure is a tally which the match's ChampionStats have, but never fill in.
func (measure *Measure) LeftEmpty(m *Model) bool {
	return measure.tally != nil && slices.ContainsFunc(m.Units(), func(u *Entity) bool {
		return u.Tally(measure.tally).Known() && !m.stated(u.Tallies(), measure.tally).Known()
	})
}

// inferred says that the measure rests on a ChampionStats whose champion is inferred.
func (measure *Measure) inferred(m *Model, u *Entity) bool {
	return measure.tally != nil && m.stated(u.Tallies(), measure.tally).Known() && u.Tallies().Inferred
}
