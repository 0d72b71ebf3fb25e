package match

import (
	"math"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// A place is a point on the ground.
type place struct {
	tables.Point
	// packed says that it comes from a packed path, and so depends on the origin.
	packed bool
}

func pointOf(at dissect.Position) tables.Point { return tables.Point{X: at.X, Z: at.Z} }

func distance(a, b tables.Point) float64 {
	dx, dz := float64(a.X-b.X), float64(a.Z-b.Z)
	return math.Sqrt(dx*dx + dz*dz)
}

func between(a, b tables.Point, share float64) tables.Point {
	return tables.Point{X: a.X + (b.X-a.X)*float32(share), Z: a.Z + (b.Z-a.Z)*float32(share)}
}

func moved(p, by tables.Point) tables.Point { return tables.Point{X: p.X + by.X, Z: p.Z + by.Z} }

func less(p, by tables.Point) tables.Point { return tables.Point{X: p.X - by.X, Z: p.Z - by.Z} }

// A course is where a unit was at a moment, and where it was going.
type course struct {
	at    place
	known bool
	since float64
	// ahead are the waypoints that it has yet to reach.
	ahead []place
	// moveSpeed and dashSpeed are in game units a second. hasSpeed says that moveSpeed has been sent.
	moveSpeed, dashSpeed float64
	hasSpeed             bool
}

func (c *course) speed() float64 {
	if c.dashSpeed > 0 {
		return c.dashSpeed
	}
	return c.moveSpeed
}

// passWaypoints takes the unit to the last waypoint that it reaches by a second. It tells reached, if set, of each one.
func (c *course) passWaypoints(to float64, reached func(at place, seconds float64)) {
	for c.known && len(c.ahead) > 0 && c.speed() > 0 {
		next := c.ahead[0]
		arrival := c.since + distance(c.at.Point, next.Point)/c.speed()
		if arrival > to {
			return
		}
		if c.at, c.ahead, c.since = next, c.ahead[1:], arrival; reached != nil {
			reached(next, arrival)
		}
	}
}

// walk is passWaypoints, and then as far towards the next as the time allows.
func (c *course) walk(to float64, reached func(at place, seconds float64)) {
	if c.dashSpeed <= 0 && !c.hasSpeed && len(c.ahead) > 0 && to-c.since > speedFollows {
		c.known = false
		return
	}
	if c.passWaypoints(to, reached); c.known && len(c.ahead) > 0 && c.speed() > 0 && to > c.since {
		c.at.Point = between(c.at.Point, c.ahead[0].Point, (to-c.since)*c.speed()/distance(c.at.Point, c.ahead[0].Point))
	}
	c.since = to
}

// speedFollows is how many seconds a new unit's first path may come before its move speed.
const speedFollows = 0.25
