package cmd

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/dissect/check"
)

// joinFindings gives what one checker finds in the inputs of two, in the order of check.Checker.Findings.
func joinFindings(earlier, later []check.Finding, examples int) []check.Finding {
	if len(earlier) == 0 {
		return later
	}
	for _, next := range later {
		if i := slices.IndexFunc(earlier, func(f check.Finding) bool { return f.Rule == next.Rule }); i >= 0 {
			joinFinding(&earlier[i], next, examples)
		} else {
			earlier = append(earlier, next)
		}
	}
	slices.SortFunc(earlier, func(a, b check.Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), slices.Index(check.Rules, a.Rule)-slices.Index(check.Rules, b.Rule))
	})
	return earlier
}

func joinFinding(f *check.Finding, next check.Finding, examples int) {
	f.Severity, f.Count, f.New = max(f.Severity, next.Severity), f.Count+next.Count, f.New+next.New
	f.Dropped, f.Differing = f.Dropped+next.Dropped, f.Differing+next.Differing
	for _, s := range next.Subjects {
		i, found := slices.BinarySearchFunc(f.Subjects, s, func(a, b check.SubjectCount) int {
			return cmp.Or(cmp.Compare(a.Message, b.Message), cmp.Compare(a.Field, b.Field))
		})
		if !found {
			f.Subjects = slices.Insert(f.Subjects, i, check.SubjectCount{Subject: s.Subject})
		}
		sum := &f.Subjects[i]
		sum.Severity, sum.Count, sum.New = max(sum.Severity, s.Severity), sum.Count+s.Count, sum.New || s.New
	}
	f.Examples = append(f.Examples, next.Examples...)
	slices.SortStableFunc(f.Examples, func(a, b check.Example) int {
		switch {
		case a.New == b.New:
			return cmp.Compare(b.Severity, a.Severity)
		case a.New:
			return -1
		}
		return 1
	})
	f.Examples = f.Examples[:min(len(f.Examples), max(examples, 1))]
}
