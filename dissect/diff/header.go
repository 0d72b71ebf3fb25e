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
	namesSubject = "its unit"
	namesOther   = "another id"
)

// takeHeader counts what the header's net id names. It may be the same as several fields.
func (s *sending) takeHeader(e *match.Event) {
	if e.Family != builds.Game {
		return
	}
	s.header.all.add(placeOf(e))
	name := namesOther
	switch {
	case e.NetID == 0:
		name = namesNothing
	case e.Type.About == layout.AboutHeader:
		name = namesSubject
	default:
		for place := range e.Members(layout.Root) {
			if n := &e.Nodes[place]; (n.Type == tables.UnitID || n.Type == tables.ObjectID) && n.Bits == uint64(e.NetID) {
				s.header.take(n.Name, placeOf(e))
				name = ""
			}
		}
	}
	if name != "" {
		s.header.take(name, placeOf(e))
	}
}

// compareHeaders finds the messages whose header names something else.
func compareHeaders(c *comparison) {
	for m, both := range c.inBoth {
		habits, differ := contrast(&both[0].header, &both[1].header)
		if !differ {
			continue
		}
		d := Difference{Aspect: Header, Message: m, Habits: habits, weight: headerUnread, detail: true}
		if m.About == layout.AboutHeader {
			d.weight, d.detail = contradiction, false
		}
		// One message shows that a header which the client needs is empty, but one id may happen to equal another.
		empty := habits[0].Does == namesNothing || habits[1].Does == namesNothing
		enough := few
		if habits[0].Does == namesOther || habits[1].Does == namesOther {
			// An id that is in no field may be there only now and then, as the unit that a particle was on.
			enough = many
		}
		d.Apart = unless(empty && !d.detail || min(habits[0].Count, habits[1].Count) >= enough, Chance)
		for side := range d.Habits {
			d.Habits[side].Does = headerText(habits[side].Does)
		}
		c.add(0, d)
	}
}

func headerText(name string) string {
	switch name {
	case namesNothing:
		return "names nothing (0)"
	case namesSubject, namesOther:
		return "names " + name
	}
	return "names field " + name
}
