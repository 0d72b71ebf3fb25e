package match

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// An Entity is a unit in a Model. Each part adds the methods that give what it knows of the unit.
type Entity struct {
	// Unit is that of the connection that knows it best.
	*dissect.Unit
	// Dead is set for minions and turrets, and for a champion that was taken out of the match.
	Dead bool
	// FromSpawn says that the capture holds the spawn.
	FromSpawn bool
	// CreatedAt is when a message first created the unit.
	CreatedAt Moment

	// lossy says that the capture lacks something that the server sent.
	lossy bool
	// createdAs stays when Unit is filled in anew.
	createdAs tables.Kind
	// Every Replication reads sight and replicated, so they are not kept in states.
	sight sight
	replicated
	states states
}

// units is the part that every model has. It follows their creations and deaths.
var units = NewPart(func(m *Model) {
	// The model's clock needs no more than to see it.
	m.On("ClockSync").WithCopies().Do(func(*Event) {})

	created := Subscription{model: m, messages: builds.Creations}.HeaderOnly().WithCopies()
	created.Do(func(e *Event) { m.Entity(e.Unit) })
	created.FromAnyClient().Do(func(e *Event) {
		// A client that is chosen by its player is not known before its own champion has been created.
		if e.Creates() && e.Unit.Kind == tables.Champion && !m.passed && m.Clients != nil && !m.Clients(e.Conn) {
			m.Entity(e.Unit)
		}
	})
	m.On("UnitDied", "UnitDiedOnMap").HeaderOnly().WithCopies().Update(func(_ *Event, u *Entity) {
		u.Dead = u.Dead || u.Kind == tables.Minion || u.Kind == tables.Turret
	})
	m.On("ChampionRemoved").HeaderOnly().Update(func(_ *Event, u *Entity) { u.Dead = true })
})

func (m *Model) keeps(u *dissect.Unit) bool { return m.Keep == nil || m.Keep(u) }

// Units lists the kept units by kind, side and id.
func (m *Model) Units() (kept []*Entity) {
	for u := range m.entities.Values() {
		if m.keeps(u.Unit) {
			kept = append(kept, u)
		}
	}
	slices.SortFunc(kept, func(a, b *Entity) int { return CompareUnits(a.Unit, b.Unit) })
	return kept
}

// CompareUnits orders units by kind, side and id.
func CompareUnits(a, b *dissect.Unit) int {
	return cmp.Or(slices.Index(tables.Kinds, a.Kind)-slices.Index(tables.Kinds, b.Kind), cmp.Compare(a.Side, b.Side), cmp.Compare(a.ID, b.ID))
}

// Entity finds or makes the model's unit for one that a message names. It is for a part's
// handlers, and gives nil for a unit that is not kept.
func (m *Model) Entity(unit *dissect.Unit) *Entity {
	e := m.event
	if unit == nil || unit.ID == 0 {
		return nil
	}
	// Where the spawn was missed, a unit's kind may come out only after its first values.
	if undecided := unit.Kind == tables.Unknown && !e.Conn.Spawned; !undecided && !m.keeps(unit) {
		return nil
	}
	u, created := m.entities.Get(unit.ID), unit == e.Unit && e.Creates()
	if u == nil || created && u.replacedBy(unit) {
		if u != nil {
			u.Dead = true
			m.Changed(u)
		}
		u = &Entity{Unit: unit, replicated: replicated{build: e.Conn.Build}, FromSpawn: e.Conn.Spawned}
		m.entities.Put(unit.ID, u)
	}
	if u.Unit != unit && tellsMore(unit, u.Unit) {
		u.Unit = unit
	}
	if created && u.createdAs == tables.Unknown {
		u.createdAs, u.CreatedAt = unit.Kind, m.now
	}
	return u
}

// tellsMore says whether one client knows a unit better than another. Where the creation
// was missed, only the clients in whose sight it has come since then know its name.
func tellsMore(unit, than *dissect.Unit) bool {
	if than.Created || unit.Created || than.Kind == tables.Unknown {
		return unit.Created && !than.Created || than.Kind == tables.Unknown
	}
	return than.Name == "" && unit.Name != "" && unit.Kind == than.Kind && (unit.Side != 0 || than.Side == 0)
}

// replacedBy says whether a creation gives the unit's id to another, and is not a further client's copy.
func (u *Entity) replacedBy(created *dissect.Unit) bool {
	return u.Dead && (u.Kind == tables.Minion || u.Kind == tables.Champion) || u.createdAs != tables.Unknown && u.createdAs != created.Kind
}

// Whole says that the capture holds all that was sent for the unit, so that what it lacks was never sent.
func (u *Entity) Whole() bool { return u.FromSpawn && !u.lossy }
