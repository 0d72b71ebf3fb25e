package findings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/riftcap/riftcap/dissect/check"
)

// FormatVersion is in every JSON line. Raise it only when an earlier release would misread a baseline.
const FormatVersion = 1

// MaxBaseline is the most text that a baseline may have. One with the usual examples has some 30 KiB.
const MaxBaseline = 64 << 20

// A storedFinding is what a baseline needs of a JSON line. The first release wrote no Version and no Subjects.
type storedFinding struct {
	Version            int
	Rule, Severity     string
	Count              int
	Live               bool
	Subjects, Examples []storedSubject
}

type storedSubject struct{ Message, Field, Severity string }

// ReadBaseline reads what check has written as JSON: lines, or what jq makes of them. No text is a baseline with no findings.
func ReadBaseline(r io.Reader) (check.Baseline, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBaseline+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxBaseline {
		return nil, fmt.Errorf("it is over the limit of %d MiB; save it with fewer --examples", MaxBaseline>>20)
	}
	baseline, values := check.Baseline{}, json.NewDecoder(bytes.NewReader(text))
	for {
		var value json.RawMessage
		start := len(text) - len(bytes.TrimLeft(text[values.InputOffset():], " \t\r\n"))
		err := values.Decode(&value)
		if errors.Is(err, io.EOF) {
			return baseline, nil
		}
		if err != nil {
			err = fmt.Errorf("it is not the JSON that riftcap check -o json writes (%w)", err)
		} else {
			err = addValue(baseline, value)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:start], []byte("\n")), err)
		}
	}
}

var errNoFinding = errors.New("this is not a finding; save a baseline with riftcap check INPUT -o json --out FILE")

// addValue adds a finding, or an array of them.
func addValue(baseline check.Baseline, value json.RawMessage) error {
	items := []json.RawMessage{value}
	if value[0] == '[' {
		items = nil
		if err := json.Unmarshal(value, &items); err != nil {
			return err
		}
	}
	for _, item := range items {
		// A newer version may give the other members other types, so its number is looked at first.
		var f storedFinding
		err := json.Unmarshal(item, &f)
		switch {
		case f.Version > FormatVersion:
			return fmt.Errorf("it has version %d of the format, and this riftcap reads up to %d; upgrade riftcap, or save the baseline again", f.Version, FormatVersion)
		case err != nil && f.Rule != "":
			return fmt.Errorf("%s: a member is not of the type that check writes (%w)", f.Rule, err)
		case f.Rule == "" || f.Count < 1:
			return errNoFinding
		case f.Live:
			// The totals follow.
		default:
			if err := f.addTo(baseline); err != nil {
				return fmt.Errorf("%s: %w", f.Rule, err)
			}
		}
	}
	return nil
}

func (f *storedFinding) addTo(baseline check.Baseline) error {
	subjects := f.Subjects
	if f.Version == 0 {
		subjects = f.Examples
	}
	if len(subjects) == 0 {
		return errors.New("the finding does not say where the rule fired; save the baseline again")
	}
	for _, s := range subjects {
		severity := slices.IndexFunc(check.Severities, func(known check.Severity) bool { return known.String() == s.Severity })
		if severity < 0 {
			return fmt.Errorf("%q is not a severity", s.Severity)
		}
		known := baseline.Add(f.Rule, check.Subject{Message: s.Message, Field: s.Field}, check.Severities[severity])
		if f.Version == 0 && f.Count > len(subjects) {
			// Examples are the worst faults, so those that were left out are no worse than the last.
			known.Partial, known.Unlisted = true, check.Severities[severity]
		}
	}
	return nil
}
