package diff

import (
	"math/bits"

	"github.com/riftcap/riftcap/dissect"
)

// What counts as enough evidence.
const (
	// A server does something as a rule if it does it this often, and hardly ever if as seldom as the rest.
	asARule    = 0.9
	hardlyEver = 1 - asARule
	// few cases are enough where every case should be alike, and many are needed where they vary.
	few  = 3
	many = 20
	// crowd is how many units have to agree before their players' choices are an unlikely cause.
	crowd = 5
)

// A counter counts cases, and keeps the frame of the first.
type counter struct {
	count, frame int
	// units has a bit for each unit, by the low bits of its id. That is exact for a match's champions, whose ids are consecutive.
	units uint64
}

func (c *counter) add(frame int, u *dissect.Unit) {
	if c.count++; c.count == 1 {
		c.frame = frame
	}
	if u != nil {
		c.units |= 1 << (u.ID % 64)
	}
}

// plus gives the cases of both counters.
func (c counter) plus(other counter) counter {
	if c.count == 0 || other.count > 0 && other.frame < c.frame {
		c.frame = other.frame
	}
	return counter{c.count + other.count, c.frame, c.units | other.units}
}

// spread is how many different units the cases are about, at the least.
func (c counter) spread() int { return bits.OnesCount64(c.units) }

// share is the part of all cases that these are.
func (c counter) share(all counter) float64 { return ratio(c.count, all.count) }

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
func (c *choice) take(name string, frame int, u *dissect.Unit) { c.option(name).add(frame, u) }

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

// usual is the option taken most often.
func (c *choice) usual() (most option) {
	for _, o := range c.options {
		if o.count > most.count {
			most = o
		}
	}
	return most
}

// contrast gives each side's usual option, if the sides hardly ever choose alike.
func contrast(a, b *choice) (habits [2]Habit, differ bool) {
	alike := 0.0
	for _, mine := range a.options {
		for _, theirs := range b.options {
			if mine.name == theirs.name {
				alike += min(mine.share(a.all), theirs.share(b.all))
			}
		}
	}
	for side, c := range [2]*choice{a, b} {
		usual := c.usual()
		habits[side] = usual.habit(usual.name, c.all)
	}
	return habits, a.all.count > 0 && b.all.count > 0 && alike <= hardlyEver
}
