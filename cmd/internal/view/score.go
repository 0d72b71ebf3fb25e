package view

import (
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// ScoreParts are the parts of a model that a scoreboard reads.
var ScoreParts = []*match.Part{match.Scores}

// A score is a champion's line, or that of a ChampionStats which is nobody's for certain.
type score struct {
	unit *dissect.Unit
	// tallies is the last ChampionStats, or nil, and stats all that is known.
	tallies     *match.Tallies
	stats       match.Score
	level, gold match.Reading
	estimated   bool
	// now is the moment shown.
	now       match.Moment
	inventory match.Inventory
	summoners []match.SummonerSpell
}

func (s *score) attributed() bool { return s.unit.ID != 0 }
func (s *score) inferred() bool   { return s.tallies != nil && s.tallies.Inferred }

func (s *score) asOf() match.Moment {
	if s.tallies == nil {
		return match.Moment{}
	}
	return s.tallies.At
}

// behind says that a champion's tally is older than the moment shown.
func (s *score) behind(tally *tables.Field) bool {
	reading := s.stats.Reading(tally)
	return s.attributed() && reading.Known() && reading.At != s.now
}

func newScore(unit *dissect.Unit, tallies *match.Tallies, stats match.Score) score {
	return score{unit: unit, tallies: tallies, stats: stats, level: stats.Reading(levelTally)}
}

// scores lists a match's champions, and then the latest tallies that may be newer than some champion's own.
func scores(m Match, unattributed bool) (all []score) {
	for _, u := range m.Units() {
		if u.Kind == tables.Champion {
			s := newScore(u.Unit, u.Tallies(), m.Score(u))
			s.now, s.inventory, s.summoners = m.Now(), m.Inventory(u), u.SummonerSpells()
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
			all = append(all, newScore(&dissect.Unit{}, t, m.ScoreOf(t)))
		}
	}
	return all
}

func (s *score) name() string {
	if !s.attributed() {
		return "unattributed"
	}
	return Character(s.unit)
}
