package diff

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// A weight says how telling a sort of difference is. Less comes first.
type weight int

const (
	// valueLacking and valueEmpty are replicated values that every champion has on the other side.
	valueLacking weight = iota
	valueEmpty
	// contradiction is a number with the other sign, or a header that does not name the unit that the client looks for there.
	contradiction
	messageLacking
	// otherValue is any other replicated value that is not just 0.
	otherValue
	otherRoute
	otherCompany
	otherRate
	otherField
	// headerUnread is the header of a message that names its unit elsewhere.
	headerUnread
	// harmless is a replicated value that one side leaves out and the other sends as 0.
	harmless
)

// weight says how much it matters that only one side has these values. Those of every champion get the weight given.
func (f *field) weight(kind tables.Kind, v *values, forChampions weight) weight {
	switch {
	case !f.replicated:
		return otherField
	case v.filled().count == 0:
		return harmless
	case kind != tables.Champion || f.chosen() || v.filled().reach(v.all) < asARule:
		return otherValue
	}
	return forChampions
}

func rank(found []Difference) {
	// The evidence is the smaller count, or the only one.
	evidence := func(d *Difference) int {
		return cmp.Or(min(d.Habits[0].Count, d.Habits[1].Count), d.Habits[0].Count+d.Habits[1].Count)
	}
	slices.SortStableFunc(found, func(a, b Difference) int {
		return cmp.Or(
			cmp.Compare(slices.Index(Reasons, a.Apart), slices.Index(Reasons, b.Apart)),
			cmp.Compare(a.weight, b.weight),
			cmp.Compare(slices.Index(tables.Kinds, a.Kind), slices.Index(tables.Kinds, b.Kind)),
			cmp.Compare(evidence(&b), evidence(&a)),
			cmp.Compare(a.Message.Index, b.Message.Index),
			cmp.Compare(a.Field, b.Field))
	})
}
