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
	other        *field
	message      *builds.Message
	kind         tables.Kind
	mine, theirs *values
	// me and them are the inputs that mine and theirs are from.
	me, them *Profile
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
				if d, found = test(sample{both[side], both[1-side], m, kind, v[side], v[1-side], c.sides[side], c.sides[1-side]}); found {
					d.Aspect, d.Message, d.Field, d.Kind = Values, m, path, kind
					d.detail = !both[side].replicated
					return d, side, true
				}
			}
		}
		return d, 0, false
	}
	earlier, alike, habit := len(c.found), false, false
	for kind := range knownSorts {
		v := [2]*values{both[0].of(kind), both[1].of(kind)}
		if v[0] == nil || v[1] == nil {
			continue
		}
		alike = alike || kind != summoned
		if d, side, found := judge(kind, v); found {
			c.add(side, d)
			habit = habit || c.found[len(c.found)-1].Apart == ""
		}
	}
	if both[0].replicated || alike && !habit {
		return
	}
	all := [2]*values{both[0].pooled(), both[1].pooled()}
	if all[0].all.count == 0 || all[1].all.count == 0 {
		return
	}
	if d, side, found := judge(tables.Unknown, all); found && (d.Apart == "" || !habit) {
		c.found = c.found[:earlier]
		// Messages about different kinds of unit may well differ.
		d.Apart = cmp.Or(d.Apart, unless(alike || both[0].of(tables.Unknown) != nil || both[1].of(tables.Unknown) != nil, Chance))
		c.add(side, d)
	}
}

// enough says that both sides have at least so many values.
func (s sample) enough(count int) bool { return min(s.mine.all.count, s.theirs.all.count) >= count }

// typical says that the values of a message's field stand for the server, and not for a few champions.
func (s sample) typical() bool {
	fewest, most := min(s.mine.all.spread(), s.theirs.all.spread()), max(s.mine.all.spread(), s.theirs.all.spread())
	if most > 0 && len(known().occasions[s.message.Index]) == 0 {
		// Only some champions and items bring the message, and one of them may bring it to any number of minions.
		return s.kind == tables.Champion && fewest >= crowd || s.kind == tables.Unknown && fewest >= crowd && s.enough(many)
	}
	return s.enough(many) || most >= crowd && s.enough(enoughFor(s.kind))
}

// otherSign finds a number that is negative where the other side's is positive.
func otherSign(s sample) (Difference, bool) {
	mine, theirs := s.mine.filled(), s.theirs.filled()
	if s.mine.negative.share(mine) < asARule || s.theirs.positive.share(theirs) < asARule {
		return Difference{}, false
	}
	// A number that is seldom used may be a bonus in one match and a penalty in the other, unless its meaning fixes its sign.
	used := func(v *values) bool {
		if s.replicated && s.kind == tables.Champion {
			return v.filled().spread() >= few || v.filled().reach(v.all) > mostly
		}
		return v.filled().share(v.all) >= mostly
	}
	habit := s.definition.Style == tables.Reduction || used(s.mine) && used(s.theirs) && (s.replicated || s.typical())
	return Difference{
		Habits: [2]Habit{
			s.mine.negative.habit("negative"+s.mine.example(s.mine.firstNegative), s.mine.all),
			s.theirs.positive.habit("positive"+s.theirs.example(s.theirs.firstPositive), s.theirs.all),
		},
		Apart:  unless(habit && min(mine.count, theirs.count) >= few, Chance),
		weight: contradiction,
	}, true
}

// leftAtZero finds a field that is always 0, and that the other side fills.
func leftAtZero(s sample) (Difference, bool) {
	filled, example := s.theirs.filled(), s.theirs.firstPositive
	if s.mine.filled().count > 0 || filled.count == 0 {
		return Difference{}, false
	}
	if filled.frame != s.theirs.positive.frame {
		example = s.theirs.firstNegative
	}
	does := "filled" + s.theirs.example(example)
	if !s.theirs.varies && isNumber(s.definition) {
		does = "always " + text(&s.theirs.first)
	}
	habit := s.typical() && filled.share(s.theirs.all) >= asARule && (filled.frame == s.theirs.all.frame || s.me.outlasts(filled.clock))
	switch {
	case s.replicated && s.kind == tables.Champion:
		// A champion's value may start at 0. What tells is that every champion gets one, and that this match lasted long enough for that.
		habit = filled.reach(s.theirs.all) >= asARule && s.me.lastClock >= s.theirs.filledBy
	case s.replicated:
		habit = filled.reach(s.theirs.all) >= asARule && filled.share(s.theirs.all) >= mostly && s.me.lastClock >= filled.clock
	}
	// Without the start, an input has only the values that changed, and a few of those say nothing of the rest.
	if s.replicated && (!s.me.start && s.mine.all.count < many || !s.them.start && s.theirs.all.count < many) {
		habit = false
	}
	if s.them.atTheEnding(filled.clock) && !s.me.atTheEnding(s.me.lastClock) {
		habit = false
	}
	return Difference{
		Habits: [2]Habit{s.mine.all.habit("always "+emptyText(&s.mine.first), s.mine.all), filled.habit(does, s.theirs.all)},
		Apart:  unless(habit && (!s.chosen() || s.kind == tables.Champion && min(s.mine.all.spread(), filled.spread()) >= crowd), Chance),
		weight: s.weight(s.kind, s.theirs, valueEmpty),
	}, true
}

// leftConstant finds a number that never changes, and that the other side hardly ever gives that value.
func leftConstant(s sample) (Difference, bool) {
	if s.mine.varies || !s.theirs.varies || !isNumber(s.definition) || !s.enough(many) ||
		ratio(s.theirs.buckets[bucketOf(s.mine.first.Bits)], s.theirs.all.count) > hardlyEver {
		return Difference{}, false
	}
	// In a short match or stretch of one, or for one or two units, a number may not have had cause to change.
	const longStretch = 5 * 60
	habit := (s.mine.all.units == 0 || s.mine.all.spread() >= crowd) && (s.replicated || s.typical()) && s.me.outlasts(s.theirs.variedAt) &&
		(s.me.start || s.me.lastClock-s.me.firstClock >= longStretch)
	return Difference{
		Habits: [2]Habit{s.mine.all.habit("always "+text(&s.mine.first), s.mine.all), s.theirs.all.habit("varies", s.theirs.all)},
		Apart:  unless(habit, Chance),
		weight: s.weight(s.kind, s.theirs, valueEmpty),
	}, true
}

// otherKindOfUnit finds a field that names another kind of unit.
func otherKindOfUnit(s sample) (Difference, bool) {
	habits, differ := contrast(&s.mine.names, &s.theirs.names)
	if !differ {
		return Difference{}, false
	}
	// Who meets whom is up to the players, so the field must never name the other side's kind, whatever unit the message is about.
	never := s.pooled().names.share(habits[1].Does) == 0 && s.other.pooled().names.share(habits[0].Does) == 0
	for side := range habits {
		habits[side].Does = "names a " + habits[side].Does
	}
	return Difference{
		Habits: habits,
		Apart:  unless(never && s.typical() && min(habits[0].Count, habits[1].Count) >= many, Chance),
		weight: otherField,
	}, true
}

// example gives a number in brackets, to follow the word that it is an example of.
func (v *values) example(bits uint64) string {
	if !isNumber(v.first.Field) {
		return ""
	}
	return " (" + text(&layout.Node{Field: v.first.Field, Bits: bits}) + ")"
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
		return strconv.FormatFloat(n.Number(), 'g', 6, 32)
	}
	return cmp.Or(n.Label(), strconv.FormatFloat(n.Number(), 'f', -1, 64))
}

func emptyText(n *layout.Node) string {
	switch n.Type {
	case tables.Text, tables.Path:
		return "empty"
	case tables.Bool, tables.Enum:
		return text(n)
	}
	return "0"
}
