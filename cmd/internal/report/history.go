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
	followCharts(m)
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

func followCharts(m *match.Model) {
	totalGold, experience := match.MeasureOf(tables.TotalGold), match.MeasureOf(tables.Experience)
	timeline := &match.Timeline{
		Measures: []*match.Measure{totalGold, match.GoldRises, experience},
		Units:    func(u *dissect.Unit) bool { return u.Kind == tables.Champion },
		From:     math.Inf(-1),
		OnPoint: func(s *match.Series, at match.Moment) {
			h := histories.Of(s.Unit)
			chart := &h.goldRises
			switch s.Measure {
			case totalGold:
				chart = &h.totalGold
			case experience:
				chart = &h.experience
			}
			chart.set(secondOf(at.Seconds), valueOf(s.Last))
		},
	}
	timeline.Follow(m)
}
