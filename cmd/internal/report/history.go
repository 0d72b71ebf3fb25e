package report

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A history is what the page shows of a champion at each second. Its exported members are the script's.
type history struct {
	rowHistory
	Health    series `json:"health"`
	MaxHealth series `json:"maxHealth"`
	Dead      series `json:"dead"`
	Level     series `json:"level"`
	// Inventory has places in inventories.
	Inventory   series `json:"inventory"`
	inventories []match.Inventory

	// The charts' series have gaps where the champion is out of sight.
	totalGold, goldRises, experience series
	listed                           bool
}

// sides are those that have totals, in the order that the script knows them by.
var sides = [...]int{tables.Blue, tables.Purple}

var (
	histories     = match.NewPerUnit[history]()
	sideHistories = match.NewPerMatch[[len(sides)]rowHistory]()
)

// maxHistories bounds the work for each second, whatever a faulty server creates. A match has at most 12 champions.
const maxHistories = 64

// championHistories records the history of each champion and of each side.
var championHistories = match.NewPart(func(m *match.Model) {
	m.Use(match.Scores, match.Respawns)
	var (
		champions []*match.Entity
		tooMany   bool
	)
	m.OnChange(func(u *match.Entity) {
		if u.Kind != tables.Champion || histories.Of(u).listed {
			return
		}
		if tooMany = len(champions) == maxHistories; !tooMany {
			histories.Of(u).listed, champions = true, append(champions, u)
		}
	})
	sample := func() {
		var totals [len(sides)]figures
		now := secondOf(m.Now().Seconds)
		for _, u := range champions {
			f := figuresOf(m, u)
			histories.Of(u).set(now, f)
			histories.Of(u).sample(now, m, u)
			if side := slices.Index(sides[:], u.Side); side >= 0 {
				totals[side].add(f)
			}
		}
		for side, total := range totals {
			if tooMany {
				total.add(unfollowed())
			}
			sideHistories.Of(m)[side].set(now, total)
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

func (h *history) sample(now int32, m *match.Model, u *match.Entity) {
	dead, _ := m.Respawn(u)
	h.Health.set(now, valueOf(u.Replicated(tables.Health)))
	h.MaxHealth.set(now, valueOf(u.Replicated(tables.MaxHealth)))
	h.Dead.set(now, flag(dead))
	h.Level.set(now, valueOf(u.Level()))
	h.totalGold.set(now, inSight(u, tables.TotalGold))
	h.experience.set(now, inSight(u, tables.Experience))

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
