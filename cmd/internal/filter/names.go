package filter

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/riftcap/riftcap/cmd/internal/encode"
)

// mostListed is the longest list of choices that an error spells out.
const mostListed = 24

// Lookup finds the things that a user named, in any letter case. A name that
// nothing has is an error that says what sort of thing was meant and offers one that is near.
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
			return nil, fmt.Errorf("there is no %s %q%s", sort, term, Choices(term, names))
		}
	}
	return found, nil
}

// Choices ends an error with the name that is near to what was typed, or else with all the names if they are few.
func Choices(typed string, names []string) string {
	hint := offer(typed, names)
	if hint == "" && len(names) > 0 && len(names) <= mostListed {
		return "; write one of " + strings.Join(names, ", ")
	}
	return hint
}

// offer ends an error with the name that is nearest to what was typed, if any is near.
func offer(typed string, names []string) string {
	// The distance takes time by the product of the lengths, and no name is this long.
	const longest = 200
	typed = strings.ToLower(typed[:min(len(typed), longest)])
	if ending := endingIn(typed, names); len(ending) > 1 {
		return fmt.Sprintf("; did you mean %s or %s?", strings.Join(ending[:len(ending)-1], ", "), ending[len(ending)-1])
	}
	nearest, least := "", math.MaxInt
	for _, name := range names {
		if d, near := distance(typed, strings.ToLower(name)); near && d < least {
			nearest, least = name, d
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", encode.Plain(nearest))
}

// endingIn gives the first few names whose last word is the one typed, as championKills is for kills.
func endingIn(typed string, names []string) (ending []string) {
	const few = 4
	for _, name := range names {
		at := len(name) - len(typed)
		if typed != "" && at > 0 && strings.EqualFold(name[at:], typed) && unicode.IsUpper(rune(name[at])) && !slices.Contains(ending, encode.Plain(name)) {
			ending = append(ending, encode.Plain(name))
		}
	}
	return ending[:min(len(ending), few)]
}

// distance ranks a name against what was typed. The name is near if that is its start, half of it, or has a slip for every four letters.
func distance(typed, name string) (d int, near bool) {
	const shortestPart, lettersPerSlip, slipCost = 3, 4, 8
	if len(typed) >= shortestPart && (strings.HasPrefix(name, typed) || strings.Contains(name, typed) && 2*len(typed) >= len(name)) {
		return len(name) - len(typed), true
	}
	slips := levenshtein.ComputeDistance(typed, name)
	if slips == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(typed))), slices.Sorted(slices.Values([]byte(name)))) {
		// Two letters changed places.
		slips = 1
	}
	return slipCost * slips, slips <= (len(typed)+1)/lettersPerSlip
}
