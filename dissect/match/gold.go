package match

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Gold follows [Entity.GoldEarned] and [Entity.GoldBySource].
var Gold = NewPart(func(m *Model) {
	m.Use(Stats, Deaths)
	m.OnValue(tables.Gold, func(u *Entity, gold Reading) { incomes.Of(u).hold(gold.Number()) })

	var recent []unsourcedGold
	gained := m.On("GoldGained")
	source, amount := gained.Field("source"), gained.Field("amount")
	gained.Update(func(e *Event, u *Entity) {
		from, gold := e.Field(source).Unit(), e.Field(amount).Number()
		if from == nil || !finite(gold) {
			return
		}
		incomes.Of(u).gain(goldSourceOf(e.Unit, from, u.FromSpawn), gold)
		if from.ID == 0 || from.ID == u.ID {
			recent = appendUpTo(recent, unsourcedGold{u, gold, e.UnixNano}, maxUnsourced)
		}
	})
	OnEvent(m, func(o *Objective) {
		recent = slices.DeleteFunc(recent, func(g unsourcedGold) bool { return g.creditTo(o) })
	})
})

// unsourcedGold is a GoldGained whose source is nobody or the gainer, as a team's reward is.
type unsourcedGold struct {
	gainer   *Entity
	amount   float64
	unixNano int64
}

const (
	maxUnsourced = 64
	// A team's reward comes within rewardWithin of the death, and is more than the few coins of an item or a mastery.
	rewardWithin = 30 * time.Millisecond
	leastReward  = 10
)

// creditTo counts the gold as a team's reward for an objective, if it is one.
func (g unsourcedGold) creditTo(o *Objective) bool {
	source, earned := FromStructures, g.gainer.Side != o.Victim.Side
	if o.Kind == "monster" {
		source, earned = FromMonsters, o.Unit != nil && g.gainer.Side == o.Unit.Side
	}
	if !earned || g.amount <= leastReward || time.Duration(g.unixNano-o.unixNano).Abs() > rewardWithin {
		return false
	}
	incomes.Of(g.gainer).gained[source] += g.amount
	return true
}

var incomes = NewPerUnit[income]()

// A GoldSource is what a champion got gold from.
type GoldSource uint8

const (
	FromChampions GoldSource = iota
	FromMinions
	FromMonsters
	FromStructures
	// FromOther is passive and starting gold, and whatever GoldGained gives no telling source for.
	FromOther
	// GoldSources is how many there are.
	GoldSources
)

func (s GoldSource) String() string {
	return [...]string{"champions", "minions", "monsters", "structures", "passive and other"}[s]
}

func goldSourceOf(gainer, source *dissect.Unit, fromSpawn bool) GoldSource {
	switch {
	case source.ID == gainer.ID:
		return FromOther
	case source.Kind == tables.Champion:
		return FromChampions
	case source.Kind == tables.Turret || source.Kind == tables.Building:
		return FromStructures
	case source.Role == dissect.Monster:
		return FromMonsters
	// Wards and pets share the minions' table. One that no message created is most likely a lane's, unless the capture began late.
	case source.Kind == tables.Minion && (source.Inferred && fromSpawn || strings.Contains(strings.ToLower(source.Name), "minion")):
		return FromMinions
	}
	return FromOther
}

// An income follows a champion's gold.
type income struct {
	inHand, rises float64
	gained        [GoldSources]float64
	gains         int
}

func finite(number float64) bool { return math.Abs(number) <= math.MaxFloat64 }

func (p *income) hold(gold float64) {
	if finite(gold) {
		p.rises += max(gold-p.inHand, 0)
		p.inHand = gold
	}
}

func (p *income) gain(source GoldSource, amount float64) {
	p.gained[source] += amount
	p.gains++
}

// GoldEarned is the unit's gold in all: totalGold, or else the goldEarned tally where a server fills it in.
// Failing both it is estimated as the gold in hand at first plus each rise since.
func (u *Entity) GoldEarned() (gold Reading, estimated bool) {
	if total := u.Replicated(tables.TotalGold); total.Known() {
		return total, false
	}
	if tally := u.Tally(goldEarnedTally); tally.Number() > 0 {
		return tally, false
	}
	gold = u.goldRises()
	return gold, gold.Known()
}

var goldEarnedTally = tables.Tally("goldEarned")

// goldRises reads as totalGold, which it stands in for.
func (u *Entity) goldRises() Reading {
	inHand := u.Replicated(tables.Gold)
	if !inHand.Known() {
		return Reading{}
	}
	return Reading{tables.TotalGold, math.Float32bits(float32(incomes.Of(u).rises)), inHand.At}
}

// GoldBySource divides GoldEarned by what GoldGained names, and counts a team's reward to the structure or monster.
// Itemised is false
// if no GoldGained came for the unit, as when a server tells only the gainer.
func (u *Entity) GoldBySource() (gold [GoldSources]float64, itemised bool) {
	gold = incomes.Of(u).gained
	earned, _ := u.GoldEarned()
	rest := earned.Number()
	for _, amount := range gold[:FromOther] {
		rest -= amount
	}
	if finite(rest) {
		gold[FromOther] = max(rest, 0)
	}
	return gold, incomes.Of(u).gains > 0
}
