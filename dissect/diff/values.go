package diff

import (
	"cmp"
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A sample is what the two sides put in one field, for the same kind of unit.
type sample struct {
	*field
	message      *builds.Message
	kind         tables.Kind
	mine, theirs *values
	// me is the input that mine is from.
	me *Profile
}

// valueTests each look for one way in which mine differs from theirs. The first that finds one is reported.
var valueTests = []func(sample) (Difference, bool){otherSign, leftAtZero, leftConstant, otherKindOfUnit}

// compareValues finds the fields that the sides fill differently.
func compareValues(c *comparison) {
	for m, both := range c.inBoth {
		both[0].fields.pair(&both[1].fields, "", func(path string, a, b *field) {
			if b != nil {
				c.compareField(m, path, [2]*field{a, b})
			}
		})
	}
}

// compareField goes kind by kind, because what suits a champion may not suit a minion.
// A message's field that differs in the same way for all its units gets one line.
func (c *comparison) compareField(m *builds.Message, path string, both [2]*field) {
	judge := func(kind tables.Kind, v [2]*values) (d Difference, side int, found bool) {
		for _, test := range valueTests {
			for side = range c.sides {
				if d, found = test(sample{both[side], m, kind, v[side], v[1-side], c.sides[side]}); found {
					d.Aspect, d.Message, d.Field, d.Kind = Values, m, path, kind
					return d, side, true
				}
			}
		}
		return d, 0, false
	}
	earlier, comparable, habit := len(c.found), false, false
	for _, kind := range tables.Kinds {
		v := [2]*values{both[0].of(kind), both[1].of(kind)}
		if v[0] == nil || v[1] == nil || kind == tables.Unknown {
			continue
		}
		comparable = true
		if d, side, found := judge(kind, v); found {
			c.add(side, d)
			habit = habit || d.Apart == ""
		}
	}
	if both[0].replicated || comparable && !habit {
		return
	}
	if d, side, found := judge(tables.Unknown, [2]*values{both[0].pooled(), both[1].pooled()}); found && (d.Apart == "" || !habit) {
		c.found = c.found[:earlier]
		// Messages about different kinds of unit may well differ.
		d.Apart = cmp.Or(d.Apart, unless(comparable || both[0].of(tables.Unknown) != nil || both[1].of(tables.Unknown) != nil, Chance))
		c.add(side, d)
	}
}

// enough says that both sides have at least so many values.
func (s sample) enough(count int) bool { return min(s.mine.all.count, s.theirs.all.count) >= count }

// otherSign finds a number that is negative where the other side's is positive.
func otherSign(s sample) (Difference, bool) {
	mine, theirs := s.mine.filled(), s.theirs.filled()
	return Difference{
		Habits: [2]Habit{s.mine.negative.habit("negative", s.mine.all), s.theirs.positive.habit("positive", s.theirs.all)},
		Apart:  unless(min(mine.count, theirs.count) >= few, Chance),
		weight: contradiction,
	}, s.mine.negative.share(mine) >= asARule && s.theirs.positive.share(theirs) >= asARule
}

// leftAtZero finds a field that is always 0, and that the other side fills.
func leftAtZero(s sample) (Difference, bool) {
	filled := s.theirs.filled()
	d := Difference{weight: fieldEmpty}
	if s.mine.filled().count > 0 || filled.count == 0 {
		return d, false
	}
	does := "filled"
	if !s.theirs.varies && isNumber(s.definition) {
		does = "always " + text(&s.theirs.first)
	}
	d.Habits = [2]Habit{s.mine.all.habit("always "+emptyText(&s.mine.first), s.mine.all), filled.habit(does, s.theirs.all)}
	habit := s.enough(crowd) && filled.share(s.theirs.all) >= asARule
	if s.replicated {
		d.weight = valueEmpty
		// A value may start at 0, so what tells is that all units get one, and that this match lasted long enough for that.
		habit = ratio(filled.spread(), s.theirs.all.spread()) >= asARule && s.me.lastClock >= s.theirs.filledBy &&
			(s.kind == tables.Champion || filled.share(s.theirs.all) >= 0.5) &&
			(!s.chosen() || min(s.mine.all.spread(), filled.spread()) >= crowd)
	}
	d.Apart = unless(habit, Chance)
	return d, true
}

// leftConstant finds a number that never changes, and that the other side hardly ever gives that value.
func leftConstant(s sample) (Difference, bool) {
	if s.mine.varies || !s.theirs.varies || !isNumber(s.definition) || !s.enough(many) {
		return Difference{}, false
	}
	same := s.theirs.buckets[bucketOf(s.mine.first.Bits)]
	return Difference{
		Habits: [2]Habit{s.mine.all.habit("always "+text(&s.mine.first), s.mine.all), s.theirs.all.habit("varies", s.theirs.all)},
		Apart:  unless(s.mine.all.units == 0 || s.mine.all.spread() >= crowd, Chance),
		weight: fieldEmpty,
	}, ratio(same, s.theirs.all.count) <= hardlyEver
}

// otherKindOfUnit finds a field that names another kind of unit.
func otherKindOfUnit(s sample) (Difference, bool) {
	habits, differ := contrast(&s.mine.names, &s.theirs.names)
	for side := range habits {
		habits[side].Does = "names a " + habits[side].Does
	}
	return Difference{
		Habits: habits,
		Apart:  unless(min(s.mine.names.all.count, s.theirs.names.all.count) >= many, Chance),
		weight: fieldEmpty,
	}, differ
}

// isNumber leaves out ids, hashes and texts, whose values belong to one match.
func isNumber(f *tables.Field) bool {
	switch f.Type {
	case tables.Unsigned, tables.Signed, tables.Float, tables.Double, tables.Bool, tables.Flags, tables.Enum:
		return true
	}
	return false
}

func text(n *layout.Node) string {
	if n.Type == tables.Bool {
		return strconv.FormatBool(n.Bool())
	}
	if n.Type == tables.Float {
		return strconv.FormatFloat(n.Number(), 'g', -1, 32)
	}
	return cmp.Or(n.Label(), strconv.FormatFloat(n.Number(), 'f', -1, 64))
}

func emptyText(n *layout.Node) string {
	switch {
	case n.Type == tables.Text || n.Type == tables.Path:
		return "empty"
	case n.Type == tables.Bool || n.Type == tables.Enum:
		return text(n)
	}
	return "0"
}
