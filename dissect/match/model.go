package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// ModelMessages are the messages that a Model has to be given.
var ModelMessages = builds.SetOf(builds.Creations...).With(
	builds.Replication, builds.LevelUp, builds.GoldGained, builds.ChampionStats, builds.StatsRequest,
	builds.ShieldAdded, builds.ResourceKindChanged, builds.LevelCap, builds.SpellUpgraded, builds.MinionKillCount,
	builds.EnterSight, builds.LeaveSight, builds.UnitDied, builds.UnitDiedOnMap, builds.ClockSync)

// toldByHeader are the messages of which a Model needs only the header, so that a faulty body costs nothing.
var toldByHeader = builds.SetOf(builds.StatsRequest, builds.EnterSight, builds.LeaveSight, builds.UnitDied, builds.UnitDiedOnMap)

// A Model is one match as its clients together know it. Give it the match's
// events with Apply, and call Finish after the last. Its settings are optional.
type Model struct {
	// Clients and Keep choose whose view is taken, and of which units.
	Clients func(*dissect.Connection) bool
	Keep    func(*dissect.Unit) bool
	// Until is the last second of the match clock that is taken.
	Until float64

	// onAdvance is called before the clock moves to another second, and onChange after a unit has changed.
	onAdvance func(to float64)
	onChange  func(*Entity)

	began, now Moment
	// doubted is the last ClockSync that leapt far ahead.
	doubted float64
	// synced is the highest ClockSync, and unconfirmed says that the clock has leapt over a silence since.
	synced      float64
	unconfirmed bool
	// passed says that the match went on beyond Until.
	passed   bool
	entities map[uint32]*Entity
	// returned are the units that have just come back into sight, oldest first.
	returned []returnedUnit
	audience audience
	copies   copies
	requests requests
	// unattributed are the latest ChampionStats that are nobody's for certain.
	unattributed      []*Tallies
	unattributedCount int
}

// NewModel makes a model that takes all units and all clients to the end of the match.
func NewModel() *Model {
	return &Model{
		Clients: func(*dissect.Connection) bool { return true },
		Keep:    func(*dissect.Unit) bool { return true },
		Until:   math.Inf(1), entities: map[uint32]*Entity{},
	}
}

// Now is the moment that the model describes. It is the latest reading of any client's clock,
// and steps back only where a ClockSync shows that the server stood still.
func (m *Model) Now() Moment { return m.now }

// Began is the first reading of the clock.
func (m *Model) Began() Moment { return m.began }

// Seen says whether any of the chosen clients has had a message.
func (m *Model) Seen() bool { return m.audience.joined > 0 }

// Units lists the kept units by kind, side and id.
func (m *Model) Units() (units []*Entity) {
	for _, u := range m.entities {
		if m.Keep(u.Unit) {
			units = append(units, u)
		}
	}
	slices.SortFunc(units, func(a, b *Entity) int { return CompareUnits(a.Unit, b.Unit) })
	return units
}

// CompareUnits orders units by kind, side and id.
func CompareUnits(a, b *dissect.Unit) int {
	return cmp.Or(slices.Index(tables.Kinds, a.Kind)-slices.Index(tables.Kinds, b.Kind), cmp.Compare(a.Side, b.Side), cmp.Compare(a.ID, b.ID))
}

// Apply takes the next event of any of the match's connections.
func (m *Model) Apply(e *Event) {
	if e.Err != nil && !e.Creates() && !toldByHeader.Has(e.Type) {
		return
	}
	m.settleIfQuiet(e.UnixNano)
	if e.Type == builds.StatsRequest {
		// Its answer goes to every client, so any client's request is evidence.
		m.request(e)
		return
	}
	if !m.Clients(e.Conn) {
		// A client that is chosen by its player is not known before its own champion has been created.
		if e.Creates() && e.Unit.Kind == tables.Champion && !m.passed {
			m.entity(e, e.Unit)
		}
		return
	}
	m.showReturned(e.UnixNano)
	from := m.audience.viewer(e.Conn)
	if m.advance(e); !m.passed {
		from.lossy = e.AfterGap || e.AfterLoss
	}
	switch {
	case e.Type == builds.ChampionStats:
		if !m.copies.seen(e, from) {
			m.takeTallies(e)
		}
	case m.passed:
	case e.Type == builds.Replication:
		for i := range e.Entries {
			if u := m.entity(e, e.Entries[i].Unit); u != nil {
				u.replicate(e, &e.Entries[i], from, m.now)
				m.changed(u)
			}
		}
	default:
		if u := m.entity(e, e.Unit); u != nil {
			m.applyTo(u, e, from)
		}
	}
}

// Finish settles what was waiting for more evidence.
func (m *Model) Finish() {
	m.settle()
	lossy := m.audience.lossy()
	for _, u := range m.entities {
		u.lossy = lossy
	}
}

func (m *Model) advance(e *Event) {
	if m.passed {
		return
	}
	m.dropLeavers()
	to := m.now
	if at := e.serverClock(); at.Known && (!to.Known || at.Seconds > to.Seconds) && m.believes(e) {
		m.unconfirmed = to.Known && e.Type != builds.ClockSync && (m.unconfirmed || at.Seconds-to.Seconds > syncJitter)
		to = at
	} else if m.correctedBy(e) {
		to, m.unconfirmed = at, false
	}
	if e.Type == builds.ClockSync {
		m.synced = max(m.synced, min(to.Seconds, e.serverClock().Seconds))
	}
	if !m.began.Known {
		m.began = to
	}
	if m.passed = to.Seconds > m.Until; m.passed {
		if to.Seconds = m.Until; !m.now.Known && !e.Conn.Spawned {
			// The capture began in play, so what came before its first ClockSync is from no earlier time that is known.
			clear(m.entities)
		}
	}
	if to != m.now && m.onAdvance != nil {
		m.onAdvance(to.Seconds)
	}
	m.now = to
}

// correctedBy says whether a ClockSync takes back a leap that the clock made over a silence. That
// is needed where the ClockSync could not be waited for, as when the input is live.
func (m *Model) correctedBy(e *Event) bool {
	return m.unconfirmed && e.Type == builds.ClockSync && e.serverClock().Seconds >= m.synced && m.now.Seconds-e.serverClock().Seconds > syncJitter
}

// believes waits for a later ClockSync to bear out a leap of the clock, since the model could not step back from it.
func (m *Model) believes(e *Event) bool {
	const longestLeap = 3600
	if !m.now.Known || e.serverClock().Seconds-m.now.Seconds <= longestLeap {
		return true
	}
	if e.Type != builds.ClockSync {
		return false
	}
	borneOut := m.doubted != 0 && e.Clock.Seconds > m.doubted
	m.doubted = e.Clock.Seconds
	return borneOut
}

func (m *Model) changed(u *Entity) {
	if m.onChange != nil {
		m.onChange(u)
	}
}

// entity finds or makes the model's unit for one of a connection's. It is nil for one that is not kept.
func (m *Model) entity(e *Event, unit *dissect.Unit) *Entity {
	if unit == nil || unit.ID == 0 {
		return nil
	}
	// Where the spawn was missed, a unit's kind may come out only after its first values.
	if undecided := unit.Kind == tables.Unknown && !e.Conn.Spawned; !undecided && !m.Keep(unit) {
		return nil
	}
	u := m.entities[unit.ID]
	if u == nil || e.Creates() && u.replacedBy(unit) {
		if u != nil {
			u.Dead = true
			m.changed(u)
		}
		u = &Entity{Unit: unit, build: e.Conn.Build, FromSpawn: e.Conn.Spawned}
		m.entities[unit.ID] = u
	}
	if u.Unit != unit && (unit.Created && !u.Created || u.Kind == tables.Unknown) {
		u.Unit = unit
	}
	if e.Creates() && u.createdAs == tables.Unknown {
		u.createdAs, u.CreatedAt = unit.Kind, m.now
	}
	return u
}

func (m *Model) applyTo(u *Entity, e *Event, from *viewer) {
	switch e.Type {
	case builds.EnterSight:
		m.enterSight(u, from, e.UnixNano)
	case builds.LeaveSight:
		if !watching(e.Conn) {
			u.sight.leave(from, e.UnixNano)
			m.changed(u)
		}
	case builds.UnitDied, builds.UnitDiedOnMap:
		if u.Kind == tables.Minion || u.Kind == tables.Turret {
			u.Dead = true
			m.changed(u)
		}
	case builds.LevelUp, builds.GoldGained, builds.ShieldAdded, builds.ResourceKindChanged, builds.LevelCap, builds.SpellUpgraded, builds.MinionKillCount:
		if !m.copies.seen(e, from) {
			u.take(e, m.now)
			m.changed(u)
		}
	}
}
