package diff

import (
	"math/bits"
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// What counts as enough evidence.
const (
	// A server does something as a rule if it does it this often, and hardly ever if as seldom as the rest.
	asARule    = 0.9
	hardlyEver = 1 - asARule
	// It does something mostly if it does it at least as often as not.
	mostly = 0.5
	// few cases are enough where every case should be alike, and many are needed where they vary.
	few  = 3
	many = 20
	// crowd is how many units have to agree before their players' choices are an unlikely cause.
	crowd = 5
)

// A place is where a case is in the input, and the unit that it is about.
type place struct {
	frame int
	clock float64
	unit  *dissect.Unit
}

func placeOf(e *match.Event) place { return place{e.Frame, e.Clock.Seconds, e.Unit} }

// A counter counts cases, and keeps the frame and the match clock of the first.
type counter struct {
	count, frame int
	clock        float64
	// units has a bit for each unit, by the low bits of its id. That is exact for a match's champions, whose ids are consecutive.
	units uint64
}

func (c *counter) add(at place) {
	if c.count++; c.count == 1 {
		c.frame, c.clock = at.frame, at.clock
	}
	if at.unit != nil {
		c.units |= 1 << (at.unit.ID % 64)
	}
}

// plus gives the cases of both counters.
func (c counter) plus(other counter) counter {
	if c.count == 0 || other.count > 0 && other.frame < c.frame {
		c.frame, c.clock = other.frame, other.clock
	}
	return counter{c.count + other.count, c.frame, c.clock, c.units | other.units}
}

// spread is how many different units the cases are about, at the least.
func (c counter) spread() int { return bits.OnesCount64(c.units) }

// share is the part of all cases that these are.
func (c counter) share(all counter) float64 { return ratio(c.count, all.count) }

// reach is the part of all the units that these cases are about.
func (c counter) reach(all counter) float64 { return ratio(c.spread(), all.spread()) }

func (c counter) habit(does string, all counter) Habit {
	return Habit{Does: does, Count: c.count, Of: all.count, Frame: c.frame}
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// unless gives the reason if a condition fails.
func unless(holds bool, reason Reason) Reason {
	if holds {
		return ""
	}
	return reason
}

// A choice counts how often a server took each of some named options. A case may count for several.
type choice struct {
	all     counter
	options []option
}

type option struct {
	name string
	counter
}

// take counts an option. The case itself is counted in all.
func (c *choice) take(name string, at place) { c.option(name).add(at) }

func (c *choice) option(name string) *counter {
	for i := range c.options {
		if c.options[i].name == name {
			return &c.options[i].counter
		}
	}
	c.options = append(c.options, option{name: name})
	return &c.options[len(c.options)-1].counter
}

func (c *choice) merge(other *choice) {
	c.all = c.all.plus(other.all)
	for _, o := range other.options {
		sum := c.option(o.name)
		*sum = sum.plus(o.counter)
	}
}

// share is the part of all cases in which an option was taken.
func (c *choice) share(name string) float64 {
	for _, o := range c.options {
		if o.name == name {
			return o.share(c.all)
		}
	}
	return 0
}

// usual is the option taken most often.
func (c *choice) usual() (most option) {
	for _, o := range c.options {
		if o.count > most.count {
			most = o
		}
	}
	return most
}

// contrast gives each side's usual option. The sides differ if one takes its own as a
// rule and the other hardly ever takes it, and if there is none that both mostly take.
func contrast(a, b *choice) (habits [2]Habit, differ bool) {
	sides := [2]*choice{a, b}
	for side, c := range sides {
		usual, other := c.usual(), sides[1-side]
		habits[side] = usual.habit(usual.name, c.all)
		differ = differ || other.all.count > 0 && c.share(usual.name) >= asARule && other.share(usual.name) <= hardlyEver
	}
	return habits, differ && !slices.ContainsFunc(a.options, func(o option) bool { return min(a.share(o.name), b.share(o.name)) >= mostly })
}
