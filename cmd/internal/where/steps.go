package where

import (
	"slices"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
)

// A move is how a step gets from one value to the next.
type move uint8

const (
	byName move = iota
	byIndex
	// byCount gives the number of a list's items.
	byCount
	// toEach tries each item of a list, or the value itself if it is none.
	toEach
)

// A step is a part of a member's path.
type step struct {
	// from is nil for a member of the line itself.
	from  *step
	move  move
	name  string
	index int

	ofLine func(*line) value
	ofUnit func(*line, *dissect.Unit) value

	// value is where it has led for now.
	value value
	items []value
}

// steps are the paths of one comparison, each step after the one that it starts from.
// Paths share their common beginning, so two members of one list are those of the same item.
type steps []*step

func (all *steps) add(s step) *step {
	if i := slices.IndexFunc(*all, func(o *step) bool {
		return o.from == s.from && o.move == s.move && o.name == s.name && o.index == s.index
	}); i >= 0 {
		return (*all)[i]
	}
	s.ofLine, s.ofUnit = named(lineMembers, s.name), named(unitMembers, s.name)
	*all = append(*all, &s)
	return &s
}

var wholeLine = value{form: node, place: layout.Root}

// satisfy says whether there is a choice of items for which every step leads somewhere and a test holds.
func (all steps) satisfy(l *line, test func(*line) bool) bool {
	for i, s := range all {
		from := &wholeLine
		if s.from != nil {
			from = &s.from.value
		}
		switch {
		case s.move == byName:
			s.value = l.memberOf(from, s)
		case !l.isList(from):
			if s.value = *from; s.move != toEach {
				return false
			}
		case s.move == toEach && from.form == node && from.place == l.onlyList:
			s.value = l.at(l.onlyItem)
		case s.move == toEach:
			s.items = l.appendItems(s.items[:0], from)
			return all[i+1:].satisfyAny(l, test, s)
		default:
			s.items = l.appendItems(s.items[:0], from)
			s.value = s.pick()
		}
		if s.value.form == absent {
			return false
		}
	}
	return test(l)
}

func (all steps) satisfyAny(l *line, test func(*line) bool, each *step) bool {
	kept := len(l.texts)
	for _, each.value = range each.items {
		if each.value.form != absent && all.satisfy(l, test) {
			return true
		}
		l.texts = l.texts[:kept]
	}
	return false
}

// pick takes the count or one of the items. A negative index counts from the end.
func (s *step) pick() value {
	if s.move == byCount {
		return number(float64(len(s.items)))
	}
	i := s.index
	if i < 0 {
		i += len(s.items)
	}
	if i < 0 || i >= len(s.items) {
		return value{}
	}
	return s.items[i]
}
