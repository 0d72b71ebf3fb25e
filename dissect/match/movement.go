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

// walk takes the unit along its waypoints up to a second. It tells reached, if set, of each one that it passes.
func (c *course) walk(to float64, reached func(at place, seconds float64)) {
	speed := c.moveSpeed
	if c.dashSpeed > 0 {
		speed = c.dashSpeed
	} else if !c.hasSpeed && len(c.ahead) > 0 && to-c.since > speedFollows {
		c.known = false
		return
	}
	for c.known && len(c.ahead) > 0 && speed > 0 && c.since < to {
		next := c.ahead[0]
		takes := distance(c.at.Point, next.Point) / speed
		if c.since+takes > to {
			c.at.Point = between(c.at.Point, next.Point, (to-c.since)/takes)
			break
		}
		if c.at, c.ahead, c.since = next, c.ahead[1:], c.since+takes; reached != nil {
			reached(next, c.since)
		}
	}
	c.since = to
}

// speedFollows is how many seconds a new unit's first path may come before its move speed.
const speedFollows = 0.25
