package diff

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// sameView says that both inputs are players' or that both are spectators'.
func (c *comparison) sameView() bool {
	a, b := c.sides[0], c.sides[1]
	return a.player == b.player && a.spectator == b.spectator
}

// sameMap gives an unknown map the benefit of the doubt.
func (c *comparison) sameMap() bool {
	a, b := c.sides[0].maps, c.sides[1].maps
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(number int) bool { return slices.Contains(b, number) })
}

// sameSeason says that both inputs may be from one season.
func (c *comparison) sameSeason() bool {
	return slices.ContainsFunc(c.sides[0].builds, func(a *builds.Build) bool {
		return slices.ContainsFunc(c.sides[1].builds, func(b *builds.Build) bool { return builds.SameSeason(a, b) })
	})
}

// sameStage says that the inputs have some time of the match in common: most of the shorter one's, unless both have the start.
func (c *comparison) sameStage() bool {
	a, b := c.sides[0], c.sides[1]
	shared := min(a.lastClock, b.lastClock) - max(a.firstClock, b.firstClock)
	return a.start && b.start || !a.timed || !b.timed || shared >= mostly*min(a.lastClock-a.firstClock, b.lastClock-b.firstClock)
}

// byStage says that a difference may come of comparing early play with late: tallies grow, minions level up and turrets become open to attack.
func byStage(d *Difference) bool {
	return d.Aspect == Company || d.Aspect == Values && d.weight != contradiction || d.weight == otherRate && d.Aspect == Delivery
}

// excuse says why a side may lack a message, whatever its habits.
func (c *comparison) excuse(side int, m *builds.Message) Reason {
	p := c.sides[side]
	switch {
	case !p.has(m), is(m, bySeason) && !c.sameSeason():
		return Build
	case !p.player && is(m, forPlayers), !c.sameView() && (is(m, byView) || p.player && is(m, forSpectators)):
		return Spectator
	case !c.sameMap() && is(m, byMap):
		return Map
	}
	return ""
}

// excuseFewer says why a side may have a message for fewer of its units or events.
func (c *comparison) excuseFewer(side int, m *builds.Message) Reason {
	switch {
	case !c.sides[side].player || !is(m, forOwner):
		return c.excuse(side, m)
	case c.sameView():
		// The events may have been other players'.
		return cmp.Or(c.excuse(side, m), unless(c.sides[side].server[m.Index] == nil, Chance))
	}
	return Spectator
}

// explain gives what else may cause a difference for which there is enough evidence.
func (c *comparison) explain(d *Difference) Reason {
	switch {
	case d.Kind == summoned, d.Aspect == Values && is(d.Message, bySettings), among(d.Message.Name+"."+d.Field, fieldsByChance):
		return Chance
	case !c.sameView() && among(d.Message.Name+"."+d.Field, fieldsByView):
		return Spectator
	case !c.sameMap() && d.Aspect == Values && (d.Kind != tables.Champion && d.Kind != tables.Unknown || is(d.Message, byMap)):
		return Map
	case !c.sameSeason() && d.detail:
		return Build
	case !c.sameStage() && byStage(d):
		return Incomplete
	}
	return ""
}
