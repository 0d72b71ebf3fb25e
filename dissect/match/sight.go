package match

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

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

func (m *Model) enterSight(u *Entity, v *viewer, unixNano int64) {
	if u.sight.hidden {
		m.returned = append(m.returned, returnedUnit{u, unixNano})
	}
	u.sight.enter(v)
}

// showReturned takes the old values to hold for the units that came back into sight without new ones.
func (m *Model) showReturned(unixNano int64) {
	for len(m.returned) > 0 && time.Duration(unixNano-m.returned[0].unixNano).Abs() > valuesFollow {
		m.changed(m.returned[0].Entity)
		m.returned = m.returned[1:]
	}
}
