package match

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// Sight follows [Entity.OutOfSight].
var Sight = NewPart(func(m *Model) {
	// returned are the units that have just come back into sight, oldest first.
	var returned []returnedUnit
	m.On("EnterSight").HeaderOnly().WithCopies().Do(func(e *Event) {
		if u := m.Entity(e.Unit); u != nil {
			if u.sight.hidden {
				returned = append(returned, returnedUnit{u, e.UnixNano})
			}
			u.sight.enter(m.from)
		}
	})
	m.On("LeaveSight").HeaderOnly().WithCopies().Do(func(e *Event) {
		if u := m.Entity(e.Unit); u != nil && !watching(e.Conn) {
			u.sight.leave(m.from, e.UnixNano)
			m.Changed(u)
		}
	})
	// The old values are taken to hold for a unit that came back without new ones.
	m.BeforeMessage(func(e *Event) {
		for len(returned) > 0 && time.Duration(e.UnixNano-returned[0].unixNano).Abs() > valuesFollow {
			m.Changed(returned[0].Entity)
			returned = returned[1:]
		}
	})
})

// sight is which clients see a unit.
type sight struct {
	// seenBy are the clients that have the unit in sight, and leftBy those that lost it.
	seenBy, leftBy viewerSet
	leftAt         int64
	// hidden says that the last client to see the unit has lost it.
	hidden bool
}

// stragglers is how long after a LeaveSight a batch is taken to have been sent before it.
// A later one shows that the capture missed the EnterSight.
const stragglers = time.Second

// OutOfSight says that no client sees the unit, so that its values may be out of date.
func (u *Entity) OutOfSight() bool { return u.sight.hidden }

// watching says that a connection is a spectator's. It is sent the LeaveSight
// of every player, and goes on getting the unit's values.
func watching(c *dissect.Connection) bool { return c.Counts[builds.GoldEarned.Index].Messages > 0 }

func (s *sight) enter(v *viewer) {
	s.seenBy, s.leftBy, s.hidden = s.seenBy|v.bit, s.leftBy&^v.bit, false
}

func (s *sight) leave(v *viewer, unixNano int64) {
	s.forget(v.bit)
	s.leftBy, s.leftAt = s.leftBy|v.bit, unixNano
}

func (s *sight) forget(viewers viewerSet) {
	s.hidden = s.hidden || s.seenBy != 0 && s.seenBy&^viewers == 0
	s.seenBy, s.leftBy = s.seenBy&^viewers, s.leftBy&^viewers
}

func (s *sight) replicated(v *viewer, unixNano int64) {
	if s.leftBy&v.bit == 0 || time.Duration(unixNano-s.leftAt) > stragglers {
		s.enter(v)
	}
}

type returnedUnit struct {
	*Entity
	unixNano int64
}

// valuesFollow is how long after an EnterSight the unit's new values are waited for,
// so that a timeline does not take up again from the old ones.
const valuesFollow = 250 * time.Millisecond
