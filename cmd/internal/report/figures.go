package report

import (
	"math"

	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// shownTallies are the scoreboard's tallies. The first is for kills and the last for damage.
var shownTallies = [...]*tables.Field{
	tables.Tally("championKills"), tables.Tally("deaths"), tables.Tally("assists"),
	tables.Tally("minionsKilled"), tables.Tally("monsterKills"), tables.Tally("totalDamageToChampions"),
}

// The bits of figures.marks.
const (
	killsBehind = 1 << iota
	damageBehind
	goldEstimated
	statsInferred
	statsLacking
)

// figures are a row of the scoreboard at one moment. They keep their fractions, so that a side's sum has them too.
// What is not known is NaN, as is then any sum of it.
type figures struct {
	champions int32
	gold      float64
	tallies   [len(shownTallies)]float64
	marks     int32
}

func figuresOf(m *match.Model, u *match.Entity) figures {
	gold, estimated := u.GoldEarned()
	f := figures{champions: 1, gold: numberOf(gold)}
	var behind [len(shownTallies)]bool
	for i, tally := range shownTallies {
		reading := m.Tally(u, tally)
		f.tallies[i], behind[i] = numberOf(reading), reading.Known() && reading.At != m.Now()
	}
	stats := u.Tallies()
	f.marks = flag(behind[0])*killsBehind | flag(behind[len(behind)-1])*damageBehind | flag(estimated)*goldEstimated |
		flag(stats != nil && stats.Inferred)*statsInferred | flag(stats == nil)*statsLacking
	return f
}

// unfollowed stands for champions whose figures were not taken.
func unfollowed() figures {
	f := figures{gold: math.NaN()}
	for i := range f.tallies {
		f.tallies[i] = math.NaN()
	}
	return f
}

func (f *figures) add(more figures) {
	f.champions += more.champions
	f.gold += more.gold
	for i, tally := range more.tallies {
		f.tallies[i] += tally
	}
	f.marks |= more.marks
}

// A rowHistory is a champion's or a side's figures at each second.
type rowHistory struct {
	Champions series                    `json:"count"`
	Gold      series                    `json:"gold"`
	Tallies   [len(shownTallies)]series `json:"tallies"`
	Marks     series                    `json:"marks"`
}

func (h *rowHistory) set(second int32, f figures) {
	h.Champions.set(second, f.champions)
	h.Gold.set(second, whole(f.gold))
	for i, tally := range f.tallies {
		h.Tallies[i].set(second, whole(tally))
	}
	h.Marks.set(second, f.marks)
}
