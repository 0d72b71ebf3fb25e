package diff

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// What a header may name besides a field.
const (
	namesNothing = "nothing"
	namesSubject = "the unit that it is about"
	namesOther   = "another id"
)

// takeHeader counts what the header's net id names. It may be the same as several fields.
func (s *sending) takeHeader(e *match.Event) {
	if e.Family != builds.Game {
		return
	}
	s.header.all.add(e.Frame, nil)
	name := namesOther
	switch {
	case e.NetID == 0:
		name = namesNothing
	case e.Type.About == layout.AboutHeader:
		name = namesSubject
	default:
		for place := range e.Members(layout.Root) {
			if n := &e.Nodes[place]; (n.Type == tables.UnitID || n.Type == tables.ObjectID) && n.Bits == uint64(e.NetID) {
				s.header.take(n.Name, e.Frame, nil)
				name = ""
			}
		}
	}
	if name != "" {
		s.header.take(name, e.Frame, nil)
	}
}

// compareHeaders finds the messages whose header names something else.
func compareHeaders(c *comparison) {
	for m, both := range c.inBoth {
		habits, differ := contrastHeaders(&both[0].header, &both[1].header)
		if !differ {
			continue
		}
		d := Difference{Aspect: Header, Message: m, Habits: habits, weight: headerUnread}
		if m.About == layout.AboutHeader {
			d.weight = contradiction
		}
		// An empty header is no coincidence, but one id may happen to equal another.
		empty := habits[0].Does == namesNothing || habits[1].Does == namesNothing
		d.Apart = unless(empty || min(habits[0].Count, habits[1].Count) >= few, Chance)
		for side := range d.Habits {
			d.Habits[side].Does = headerText(habits[side].Does)
		}
		c.add(0, d)
	}
}

// contrastHeaders says whether no one account fits both sides' headers.
// Fields that often hold the same unit overlap, so only each side's usual account is tried on the other.
func contrastHeaders(a, b *choice) (habits [2]Habit, differ bool) {
	habits, _ = contrast(a, b)
	if a.all.count == 0 || b.all.count == 0 {
		return habits, false
	}
	for _, mine := range a.options {
		if min(mine.share(a.all), b.option(mine.name).share(b.all)) >= 0.5 {
			return habits, false
		}
	}
	return habits, max(a.usual().share(a.all), b.usual().share(b.all)) >= asARule
}

func headerText(name string) string {
	if name == namesNothing {
		return "names nothing (0)"
	} else if name == namesSubject || name == namesOther {
		return "names " + name
	}
	return "names its field " + name
}
