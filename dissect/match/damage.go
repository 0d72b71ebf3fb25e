package match

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Damage is a sum of hits by their kind. Other has the mixed hits, and all those of 1.0.0.126, which states no kind.
type Damage struct{ Physical, Magical, True, Other float64 }

// Total is the sum of all kinds.
func (d Damage) Total() float64 { return d.Physical + d.Magical + d.True + d.Other }

// An Exchange is the damage between a champion and one opponent.
type Exchange struct {
	// Opponent is a champion, or nil for all units of another Kind together.
	Opponent     *dissect.Unit
	Kind         tables.Kind
	Dealt, Taken Damage
}

// Combat follows [Model.Exchanges], and counts damage for [Model.Score].
var Combat = NewPart(func(m *Model) {
	hit := m.On("Damage")
	source, kind, amount := hit.Field("source"), hit.Field("kind"), hit.Field("amount")
	hit.Do(func(e *Event) {
		from, to := e.Field(source).Unit(), e.Unit
		if from == nil || to == nil || from.Kind != tables.Champion && to.Kind != tables.Champion {
			return
		}
		points, sort := e.Field(amount).Number(), slices.Index(damageKinds, e.Field(kind).Label())
		if !finite(points) {
			return
		}
		if m.from.fighter == nil && from.Kind != to.Kind && from.Created && to.Created {
			if m.from.fighter = to; from.Kind == tables.Champion {
				m.from.fighter = from
			}
		}
		if from.Kind == tables.Champion {
			if m.countDamage(from, countDealt, sort, points); to.Kind == tables.Champion {
				m.countDamage(from, countToChampions, sort, points)
			}
			if u := m.Entity(from); u != nil {
				u.exchangeWith(to).Dealt.add(sort, points)
			}
		}
		if to.Kind == tables.Champion {
			m.countDamage(to, countTaken, sort, points)
			if u := m.Entity(to); u != nil {
				u.exchangeWith(from).Taken.add(sort, points)
			}
		}
		m.countsChanged(from, to)
	})
})

var (
	damageMessage = builds.MustMessage("Damage")
	damageKinds   = []string{"physical", "magical", "true"}
	exchanges     = NewPerUnit[[]Exchange]()
)

// add takes a place in damageKinds, or -1.
func (d *Damage) add(sort int, points float64) {
	*[...]*float64{&d.Other, &d.Physical, &d.Magical, &d.True}[sort+1] += points
}

func (m *Model) countDamage(u *dissect.Unit, total, sort int, points float64) {
	if m.count(u, total, points); sort >= 0 {
		m.count(u, total+1+sort, points)
	}
}

func (u *Entity) exchangeWith(other *dissect.Unit) *Exchange {
	all := exchanges.Of(u)
	for i := range *all {
		if x := &(*all)[i]; x.Kind == other.Kind && (x.Opponent == nil || x.Opponent.ID == other.ID) {
			return x
		}
	}
	x := Exchange{Kind: other.Kind}
	if other.Kind == tables.Champion && len(*all) < maxChampions {
		x.Opponent = other
	}
	*all = append(*all, x)
	return &(*all)[len(*all)-1]
}

// Exchanges lists the damage that a champion has dealt and taken, champions first. Whole is false unless
// the capture holds all of it: a player is told only of the hits that their own champion deals or takes.
func (m *Model) Exchanges(u *Entity) (all []Exchange, whole bool) {
	order := func(x Exchange) *dissect.Unit { return cmp.Or(x.Opponent, &dissect.Unit{Kind: x.Kind}) }
	all = slices.SortedFunc(slices.Values(*exchanges.Of(u)), func(a, b Exchange) int { return CompareUnits(order(a), order(b)) })
	return all, m.holdsAll(0, toOwner, u.Unit, damageMessage)
}
