package diff

import (
	"cmp"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// When a message comes, beside an event.
const (
	before = iota
	after
)

// company is what came with one message, for one kind of unit.
type company struct {
	events counter
	// with has an element for each of builds.Messages.
	with []*companion
}

// A companion counts the events that a message came with.
type companion struct {
	either counter
	when   [2]counter
	// last has the numbers of the last events counted in when, so that each counts once.
	last [2]int
}

func (s *sending) companyFor(kind tables.Kind) *company {
	if s.company[kind] == nil {
		s.company[kind] = &company{with: make([]*companion, len(builds.Messages()))}
	}
	return s.company[kind]
}

// take counts a message that came with the latest event.
func (c *company) take(m *builds.Message, when int, event *recentMessage) {
	if c.with[m.Index] == nil {
		c.with[m.Index] = new(companion)
	}
	with, number := c.with[m.Index], c.events.count
	if with.last[before] != number && with.last[after] != number {
		with.either.add(event.place)
	}
	if with.last[when] != number {
		with.last[when] = number
		with.when[when].add(event.place)
	}
}

func (c *company) of(m *builds.Message) companion {
	if with := c.with[m.Index]; with != nil {
		return *with
	}
	return companion{}
}

// compareCompany finds the events that come with other messages about the same unit, or in another order.
func compareCompany(c *comparison) {
	for m, both := range c.inBoth {
		for kind := range knownSorts {
			companies := [2]*company{both[0].company[kind], both[1].company[kind]}
			if companies[0] == nil || companies[1] == nil {
				continue
			}
			for _, other := range builds.Messages() {
				for side := range c.sides {
					c.compareCompanion(side, Difference{Aspect: Company, Message: m, Kind: kind, With: other, weight: otherCompany, detail: true}, companies[side], companies[1-side])
				}
			}
		}
	}
}

func (c *comparison) compareCompanion(side int, d Difference, mine, theirs *company) {
	my, their, name := mine.of(d.With), theirs.of(d.With), d.With.Name
	always := func(with companion, when int) bool {
		return with.when[when].share(with.either) >= asARule && with.when[1-when].share(with.either) <= hardlyEver
	}
	switch {
	case my.either.share(mine.events) >= asARule && their.either.share(theirs.events) <= hardlyEver:
		without := theirs.events.habit("without "+name, theirs.events)
		without.Count -= their.either.count
		d.Habits = [2]Habit{my.either.habit("with "+name, mine.events), without}
		// Some company begins only later in a match.
		inTime := my.either.frame == mine.events.frame || c.sides[1-side].outlasts(my.either.clock)
		d.Apart = cmp.Or(c.excuseFewer(1-side, d.With), unless(inTime, Chance))
	case min(my.either.share(mine.events), their.either.share(theirs.events)) >= mostly && always(my, before) && always(their, after):
		// Two events that come with one another would give the same line twice.
		if is(d.With, marksEvent) && d.With.Index < d.Message.Index {
			return
		}
		d.Habits = [2]Habit{my.when[before].habit("after "+name, mine.events), their.when[after].habit("before "+name, theirs.events)}
	default:
		return
	}
	d.Apart = cmp.Or(d.Apart, unless(c.sameView() || !is(d.Message, byView), Spectator),
		unless(min(mine.events.count, theirs.events.count) >= enoughFor(d.Kind), Chance))
	c.add(side, d)
}
