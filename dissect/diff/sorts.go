package diff

import (
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Like is compared with like, so counts are kept for each sort of unit. The sorts are the kinds, and one more.
const (
	// summoned are the wards, pets and spells' helpers. They are of the minion kind, but which of them a match has depends on its champions.
	summoned = tables.Prop + 1
	sorts    = summoned + 1
)

func sortOf(u *dissect.Unit) tables.Kind {
	switch {
	case u == nil:
		return tables.Unknown
	case u.Kind == tables.Minion && u.Created && u.Role != dissect.LaneMinion && u.Role != dissect.Monster:
		return summoned
	}
	return u.Kind
}

// knownSorts yields every sort but the unknown.
func knownSorts(yield func(tables.Kind) bool) {
	for sort := tables.Unknown + 1; sort < sorts && yield(sort); sort++ {
	}
}

// enoughFor is how many messages show a habit. A match has only a handful of champions, but other units are of many types.
func enoughFor(sort tables.Kind) int {
	if sort == tables.Champion {
		return crowd
	}
	return many
}

func kindOf(sort tables.Kind) tables.Kind {
	if sort == summoned {
		return tables.Minion
	}
	return sort
}
