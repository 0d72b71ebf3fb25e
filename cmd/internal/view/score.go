package view

import (
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// ScoreParts are the parts of a model that a scoreboard reads.
var ScoreParts = []*match.Part{match.Levels, match.Stats, match.Gold}

// A score is a champion's line, or that of a ChampionStats which is nobody's for certain.
type score struct {
	unit        *dissect.Unit
	tallies     *match.Tallies
	level, gold match.Reading
	estimated   bool
}

func (s *score) attributed() bool { return s.unit.ID != 0 }
func (s *score) inferred() bool   { return s.tallies != nil && s.tallies.Inferred }

// values are the tallies, with the level that ChampionStats leaves empty during play.
func (s *score) values() (values []dissect.Value) {
	if s.tallies != nil {
		values = slices.Clone(s.tallies.Values)
	}
	if !s.level.Known() {
		return slices.DeleteFunc(values, func(v dissect.Value) bool { return v.Field == levelTally })
	}
	level := match.Reading{Field: levelTally, Bits: s.level.Bits}.Value()
	if i := slices.IndexFunc(values, func(v dissect.Value) bool { return v.Field == levelTally }); i >= 0 {
		return slices.Replace(values, i, i+1, level)
	}
	return append(values, level)
}

func (s *score) asOf() match.Moment {
	if s.tallies == nil {
		return match.Moment{}
	}
	return s.tallies.At
}

func newScore(unit *dissect.Unit, tallies *match.Tallies, level match.Reading) score {
	if stated := tallies.Reading(levelTally); !level.Known() && stated.Number() > 0 {
		level = stated
	}
	return score{unit: unit, tallies: tallies, level: level}
}

// scores lists a match's champions, and then the latest tallies that may be newer than some champion's own.
func scores(m Match, unattributed bool) (all []score) {
	for _, u := range m.Units() {
		if u.Kind == tables.Champion {
			s := newScore(u.Unit, u.Tallies(), u.Level())
			s.gold, s.estimated = u.GoldEarned()
			all = append(all, s)
		}
	}
	if !unattributed {
		return all
	}
	champions := all
	latest, _ := m.Unattributed()
	if len(champions) > 0 {
		latest = latest[max(len(latest)-len(champions), 0):]
	}
	for _, t := range latest {
		if len(champions) == 0 || slices.ContainsFunc(champions, func(s score) bool { return s.tallies == nil || s.asOf().Seconds < t.At.Seconds }) {
			all = append(all, newScore(&dissect.Unit{}, t, match.Reading{}))
		}
	}
	return all
}

func (s *score) name() string {
	if !s.attributed() {
		return "unattributed"
	}
	return character(s.unit)
}
