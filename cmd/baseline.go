package cmd

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/findings"
	"github.com/riftcap/riftcap/dissect/check"
)

func loadBaseline(path string) (baseline check.Baseline, err error) {
	if path == "" {
		return nil, errors.New("--baseline needs the name of a file")
	}
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		baseline, err = findings.ReadBaseline(file)
	}
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w", path, cause(err))
	}
	return baseline, nil
}

// compareWith says which of a baseline's findings are gone, and which rules it can only be compared with loosely.
func (j *job) compareWith(baseline check.Baseline, rules []*check.Rule, found []check.Finding) {
	var loose []string
	for _, rule := range rules {
		if gone := baseline.Gone(rule, found); len(gone) > 0 {
			where := strings.Join(slices.DeleteFunc(namesOf(gone, check.Subject.String), func(name string) bool { return name == "" }), ", ")
			j.say("gone since the baseline: %s", strings.TrimSuffix(rule.Name+" in "+where, " in "))
		}
		if known := baseline[rule.Name]; known != nil && known.Partial {
			loose = append(loose, rule.Name)
		}
	}
	if len(loose) > 0 {
		j.say("the baseline is from an earlier release and has only some examples of %s, so any message or field of theirs counts as known; save it again to compare those too",
			strings.Join(loose, ", "))
	}
}
