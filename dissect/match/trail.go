package match

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// A Sighting is where a unit is at a moment of a Timeline. Without Every, the unit
// goes from one to the next in a straight line at an even speed, unless it Jumped.
type Sighting struct {
	Clock         Moment
	At            tables.Point
	Known, Jumped bool
}

// trail is what a Timeline keeps for OnPosition.
type trail struct {
	// units are those that have had a position and are not dead, and last is what was last passed on for each.
	units []*Entity
	last  map[*Entity]Sighting
	// passed are the waypoints that were reached since the last reading of the clock.
	passed []passedWaypoint
}

type passedWaypoint struct {
	unit    *Entity
	at      tables.Point
	seconds float64
}

func (t *Timeline) followPositions() {
	m := t.model
	m.Use(Positions)
	t.trail.last = map[*Entity]Sighting{}
	p := positions.Of(m)
	p.onStep = append(p.onStep, func(u *Entity, step Step) {
		// Earlier steps are waypoints, which were passed on as the clock moved.
		if step.Seconds == float32(m.now.Seconds) {
			t.sight(u, Sighting{m.now, step.Point, true, step.How == Jumped})
		}
		if step.How == Lost {
			t.sight(u, Sighting{Clock: m.now})
		}
	})
	m.OnChange(func(u *Entity) {
		_, listed := t.trail.last[u]
		if !listed && u.Kind == tables.Building {
			if at, known := m.Position(u); known {
				t.sight(u, Sighting{m.now, pointOf(at), true, true})
			}
		}
	})
	m.OnAdvance(func(to float64) {
		t.dropDead()
		if t.Every == 0 && m.now.Known {
			t.passWaypoints(to)
		}
	})
	m.OnFinish(t.dropDead)
}

func (t *Timeline) sight(u *Entity, s Sighting) {
	last, listed := t.trail.last[u]
	if !listed {
		if !s.Known || u.Dead || !t.shows(u) {
			return
		}
		i, _ := slices.BinarySearchFunc(t.trail.units, u, func(a, b *Entity) int { return CompareUnits(a.Unit, b.Unit) })
		t.trail.units = slices.Insert(t.trail.units, i, u)
	}
	repeated := listed && s.Known == last.Known && (!s.Known || s.Clock == last.Clock && s.At == last.At)
	if t.trail.last[u] = s; t.Every == 0 && !repeated && s.Clock.Seconds >= t.From {
		t.OnPosition(u, s)
	}
}

func (t *Timeline) dropDead() {
	t.trail.units = slices.DeleteFunc(t.trail.units, func(u *Entity) bool {
		if u.Dead {
			t.sight(u, Sighting{Clock: t.model.now})
			delete(t.trail.last, u)
		}
		return u.Dead
	})
}

// passWaypoints passes on, in order of time, the waypoints that units reach by a second.
func (t *Timeline) passWaypoints(to float64) {
	passed := t.trail.passed[:0]
	for _, u := range t.trail.units {
		// A copy walks, so that the model's own course is as it would be without a timeline.
		c := movers.Of(u).course
		c.passWaypoints(to, func(at place, seconds float64) {
			if seconds > t.model.now.Seconds {
				passed = append(passed, passedWaypoint{u, at.Point, seconds})
			}
		})
	}
	slices.SortStableFunc(passed, func(a, b passedWaypoint) int { return cmp.Compare(a.seconds, b.seconds) })
	for _, w := range passed {
		t.sight(w.unit, Sighting{Clock: Moment{toMillisecond(w.seconds), true}, At: w.at, Known: true})
	}
	t.trail.passed = passed
}

func (t *Timeline) samplePositions(at Moment) {
	for _, u := range t.trail.units {
		position, known := t.model.positionAt(u, at.Seconds)
		t.OnPosition(u, Sighting{Clock: at, At: pointOf(position), Known: known})
	}
}
