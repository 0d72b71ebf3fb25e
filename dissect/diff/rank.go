package diff

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// A weight says how telling a sort of difference is. Less comes first.
type weight int

const (
	valueLacking weight = iota
	valueEmpty
	contradiction
	messageLacking
	otherRoute
	otherCompany
	otherRate
	fieldEmpty
	headerUnread
	harmless
)

func rank(found []Difference) {
	evidence := func(d *Difference) int { return min(d.Habits[0].Count, d.Habits[1].Count) }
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
