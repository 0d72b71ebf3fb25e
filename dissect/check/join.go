package check

import (
	"cmp"
	"slices"
)

// Join gives what one Checker would have found in the inputs of two, with at most so many examples for a rule.
// It changes earlier.
func Join(earlier, later []Finding, examples int) []Finding {
	if len(earlier) == 0 {
		return later
	}
	for _, next := range later {
		if i := slices.IndexFunc(earlier, func(f Finding) bool { return f.Rule == next.Rule }); i >= 0 {
			earlier[i].join(next, max(examples, 1))
		} else {
			earlier = append(earlier, next)
		}
	}
	slices.SortFunc(earlier, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), slices.Index(Rules, a.Rule)-slices.Index(Rules, b.Rule))
	})
	return earlier
}

func (f *Finding) join(next Finding, limit int) {
	f.Severity, f.Count, f.New = max(f.Severity, next.Severity), f.Count+next.Count, f.New+next.New
	f.Dropped, f.Differing = f.Dropped+next.Dropped, f.Differing+next.Differing
	for _, s := range next.Subjects {
		i, found := slices.BinarySearchFunc(f.Subjects, s.Subject, SubjectCount.compare)
		if !found {
			f.Subjects = slices.Insert(f.Subjects, i, SubjectCount{Subject: s.Subject})
		}
		sum := &f.Subjects[i]
		sum.Severity, sum.Count, sum.New = max(sum.Severity, s.Severity), sum.Count+s.Count, sum.New || s.New
	}
	for _, e := range next.Examples {
		if rank := f.placeFor(&e, limit); rank >= 0 {
			f.keep(e, rank, limit)
		}
	}
}
