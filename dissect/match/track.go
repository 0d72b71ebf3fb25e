package match

import (
	"sort"

	"github.com/riftcap/riftcap/tables"
)

// Tracks records [Entity.Track] for each unit that the model keeps. A track takes 16 bytes for each path and turn.
var Tracks = NewPart(func(m *Model) {
	m.Use(Positions)
	p := positions.Of(m)
	p.onStep = append(p.onStep, func(u *Entity, step Step) { tracks.Of(u).add(step) })
	p.onShift = func(u *Entity, by tables.Point) {
		for i, step := range u.Track() {
			if step.packed {
				u.Track()[i].Point = moved(step.Point, by)
			}
		}
	}
	m.OnAdvance(func(to float64) {
		if !m.now.Known {
			for u := range m.entities.Values() {
				for i := range u.Track() {
					u.Track()[i].Seconds = float32(to)
				}
			}
		}
	})
})

var tracks = NewPerUnit[Track]()

// Track is where the unit has been. It is complete after the model's Finish, and all of it goes by the server's origin if that was measured
// at any time. For an inhibitor or a nexus, ask [Model.Position].
func (u *Entity) Track() Track { return *tracks.Of(u) }

// A Track is a unit's movement, in order of time. The unit goes from each step to the next
// in a straight line at an even speed, and stays at the last one.
type Track []Step

// A Step is where a unit was at a second of the match clock.
type Step struct {
	Seconds float32
	tables.Point
	How    Arrival
	packed bool
}

// An Arrival says how a unit came to a Step.
type Arrival uint8

const (
	// Walked is on foot or by a dash.
	Walked Arrival = iota
	// Jumped is at once: by a flash, a recall or a respawn, or by appearing. Draw no line to such a step.
	Jumped
	// Lost is Walked, after which the position is unknown until the next step.
	Lost
)

func (t *Track) add(step Step) {
	steps := *t
	// Where the clock has been set back, what was recorded ahead of it had happened by now.
	for i := len(steps) - 1; i >= 0 && steps[i].Seconds > step.Seconds; i-- {
		steps[i].Seconds = step.Seconds
	}
	if n := len(steps); n > 1 && step.How == Walked && steps[n-1].How == Walked && steps[n-1].Point == step.Point && steps[n-2].Point == step.Point {
		steps[n-1].Seconds = step.Seconds
		return
	}
	*t = append(steps, step)
}

// At is where the unit was at a second.
func (t Track) At(seconds float64) (at tables.Point, known bool) {
	next := sort.Search(len(t), func(i int) bool { return t[i].Seconds > float32(seconds) })
	switch {
	case next == 0 || t[next-1].How == Lost:
		return at, false
	case next == len(t) || t[next].How == Jumped:
		return t[next-1].Point, true
	}
	return t[next-1].towards(t[next], float32(seconds)), true
}

func (s Step) towards(next Step, seconds float32) tables.Point {
	if next.Seconds == s.Seconds {
		return s.Point
	}
	return between(s.Point, next.Point, float64((seconds-s.Seconds)/(next.Seconds-s.Seconds)))
}

// Simplified leaves out steps, such that the unit is never further than tolerance game units from where the whole track has it. Jumps and gaps stay.
func (t Track) Simplified(tolerance float64) (kept Track) {
	// longest bounds the work for each step.
	const longest = 64
	for from := 0; from < len(t); {
		kept = append(kept, t[from])
		to := from + 1
		for to+1 < len(t) && to-from < longest && t[to].How == Walked && t[to+1].How != Jumped && t[from:to+2].straight(tolerance) {
			to++
		}
		from = to
	}
	return kept
}

// straight says whether going from the first step directly to the last passes all the others in time.
func (t Track) straight(tolerance float64) bool {
	for _, step := range t[1 : len(t)-1] {
		if distance(t[0].towards(t[len(t)-1], step.Seconds), step.Point) > tolerance {
			return false
		}
	}
	return true
}
