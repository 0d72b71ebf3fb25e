package filter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/riftcap/riftcap/cmd/internal/encode"
)

// Lookup finds the things that a user named, in any letter case. A name that
// nothing has is an error that says what sort of thing was meant and offers the nearest.
func Lookup[T any](sort string, typed []string, all []T, name func(T) string) (found []T, err error) {
	for _, term := range terms(typed) {
		before := len(found)
		for _, thing := range all {
			if strings.EqualFold(name(thing), term) {
				found = append(found, thing)
			}
		}
		if len(found) == before {
			names := make([]string, len(all))
			for i, thing := range all {
				names[i] = name(thing)
			}
			return nil, fmt.Errorf("there is no %s %q%s", sort, term, offer(term, names))
		}
	}
	return found, nil
}

// offer ends an error with the name that is nearest to what was typed.
func offer(typed string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	// The distance takes time by the product of the lengths, and no name is this long.
	const longest = 200
	typed = strings.ToLower(typed[:min(len(typed), longest)])
	distance := func(name string) int {
		name = strings.ToLower(name)
		if strings.Contains(name, typed) {
			// A part of a name is nearer than most slips.
			return len(name) - len(typed)
		}
		return 8 * levenshtein.ComputeDistance(typed, name)
	}
	nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
	return fmt.Sprintf("; did you mean %s?", encode.Plain(nearest))
}
