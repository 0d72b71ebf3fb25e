package report

import (
	"math"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A history is what the page shows of a champion at each second. Its exported members are the script's.
type history struct {
	Health    series `json:"health"`
	MaxHealth series `json:"maxHealth"`
	Dead      series `json:"dead"`
	Level     series `json:"level"`
	Gold      series `json:"gold"`
	// Tallies are in the order of shownTallies.
	Tallies [len(shownTallies)]series `json:"tallies"`
	// Marks has the bits that qualify the scoreboard's figures.
	Marks series `json:"marks"`
	// Inventory has places in inventories.
	Inventory   series `json:"inventory"`
	inventories []match.Inventory

	// The charts' series have gaps where the champion is out of sight.
	totalGold, goldRises, experience series
	listed                           bool
}

// The bits of history.Marks.
const (
	killsBehind = 1 << iota
	damageBehind
	goldEstimated
)

var (
	histories    = match.NewPerUnit[history]()
	shownTallies = [...]string{"championKills", "deaths", "assists", "minionsKilled", "monsterKills", "totalDamageToChampions"}
)

// maxHistories bounds the work for each second, whatever a faulty server creates. A match has at most 12 champions.
const maxHistories = 64

// championHistories records each champion's history.
var championHistories = match.NewPart(func(m *match.Model) {
	m.Use(match.Scores, match.Respawns)
	var (
		champions []*match.Entity
		tallies   [len(shownTallies)]*tables.Field
	)
	for i, name := range shownTallies {
		tallies[i] = tables.Tally(name)
	}
	m.OnChange(func(u *match.Entity) {
		if u.Kind == tables.Champion && !histories.Of(u).listed && len(champions) < maxHistories {
			histories.Of(u).listed, champions = true, append(champions, u)
		}
	})
	sample := func() {
		for _, u := range champions {
			histories.Of(u).sample(m, u, &tallies)
		}
	}
	m.OnAdvance(func(to float64) {
		if m.Now().Known && to > math.Ceil(m.Now().Seconds) {
			sample()
		}
	})
	m.OnFinish(sample)
	rises := &match.Timeline{
		Measures: []*match.Measure{match.GoldRises},
		Units:    func(u *dissect.Unit) bool { return u.Kind == tables.Champion },
		From:     math.Inf(-1),
		OnPoint: func(s *match.Series, at match.Moment) {
			histories.Of(s.Unit).goldRises.set(secondOf(at.Seconds), valueOf(s.Last))
		},
	}
	rises.Follow(m)
})

func (h *history) sample(m *match.Model, u *match.Entity, tallies *[len(shownTallies)]*tables.Field) {
	now := secondOf(m.Now().Seconds)
	dead, _ := m.Respawn(u)
	gold, estimated := u.GoldEarned()
	h.Health.set(now, valueOf(u.Replicated(tables.Health)))
	h.MaxHealth.set(now, valueOf(u.Replicated(tables.MaxHealth)))
	h.Dead.set(now, flag(dead))
	h.Level.set(now, valueOf(u.Level()))
	h.Gold.set(now, valueOf(gold))
	h.totalGold.set(now, inSight(u, tables.TotalGold))
	h.experience.set(now, inSight(u, tables.Experience))

	var behind [len(shownTallies)]bool
	for i, tally := range tallies {
		reading := m.Tally(u, tally)
		h.Tallies[i].set(now, valueOf(reading))
		behind[i] = reading.Known() && reading.At != m.Now()
	}
	h.Marks.set(now, flag(behind[0])*killsBehind|flag(behind[len(behind)-1])*damageBehind|flag(estimated)*goldEstimated)

	if held, n := m.Inventory(u), len(h.inventories); n == 0 || held != h.inventories[n-1] {
		h.Inventory.set(now, int32(n))
		h.inventories = append(h.inventories, held)
	}
}

// inSight is a replicated value, unless it may be out of date.
func inSight(u *match.Entity, field *tables.Field) int32 {
	if u.OutOfSight() {
		return unknown
	}
	return valueOf(u.Replicated(field))
}
