package check

import (
	"maps"
	"slices"
)

// A Baseline has the faults that an earlier check found, by the names of their rules.
type Baseline map[string]*Known

// Known is what a baseline has of one rule.
type Known struct {
	// Subjects has the worst severity of the faults in each.
	Subjects map[Subject]Severity
	// Partial says that there were faults in subjects that are not listed, none of them worse than Unlisted.
	Partial  bool
	Unlisted Severity
}

// Add notes a fault, and gives all that is known of its rule.
func (b Baseline) Add(rule string, about Subject, severity Severity) *Known {
	known := b[rule]
	if known == nil {
		known = &Known{Subjects: map[Subject]Severity{}}
		b[rule] = known
	}
	known.Subjects[about] = max(known.Subjects[about], severity)
	return known
}

func (b Baseline) has(rule *Rule, about Subject, severity Severity) bool {
	known := b[rule.Name]
	if known == nil {
		return false
	}
	worst, listed := known.Subjects[about]
	return listed && severity <= worst || known.Partial && severity <= known.Unlisted
}

// Gone lists the subjects in which the baseline has faults of a rule and the findings have none.
func (b Baseline) Gone(rule *Rule, found []Finding) []Subject {
	known := b[rule.Name]
	if known == nil {
		return nil
	}
	gone := maps.Clone(known.Subjects)
	for _, f := range found {
		for _, s := range f.Subjects {
			if f.Rule == rule {
				delete(gone, s.Subject)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(gone), Subject.compare)
}

// Fails says that some findings have an error. With a baseline, only a new one counts.
func (b Baseline) Fails(found []Finding) bool {
	return slices.ContainsFunc(found, func(f Finding) bool {
		return slices.ContainsFunc(f.Subjects, func(s SubjectCount) bool { return s.Severity == Error && (b == nil || s.New) })
	})
}
