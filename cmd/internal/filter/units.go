package filter

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/riftcap/riftcap/dissect"
)

type unitTerms struct {
	terms []unitTerm
	// names are some of those in the input, to offer.
	names map[string]bool
}

// A unitTerm is an id, a character or player, or a unit as a table names it.
type unitTerm struct {
	text string
	// ids are what the text may stand for.
	ids []uint32
	// name and player are the two parts of "Ezreal (P0layer)".
	name, player string
	met          bool
}

const maxNamesKept = 4096

func newUnitTerms(typed []string) unitTerms {
	t := unitTerms{names: map[string]bool{}}
	for _, text := range typed {
		term := unitTerm{text: norm.NFC.String(text)}
		term.name, term.player, _ = strings.Cut(strings.TrimSuffix(term.text, ")"), " (")
		lastWord := strings.ToLower(text[strings.LastIndex(text, " ")+1:])
		if id, err := strconv.ParseUint(text, 10, 32); err == nil {
			term.ids = append(term.ids, uint32(id))
		}
		// A name such as "Ace" is hex too, so letters alone count only in lower case, as tables print them.
		if id, ok := dissect.ParseShortID(strings.TrimPrefix(lastWord, "0x")); ok && (strings.HasSuffix(text, lastWord) || strings.ContainsAny(lastWord, "0123456789")) {
			term.ids = append(term.ids, id)
		}
		t.terms = append(t.terms, term)
	}
	return t
}

func (t *unitTerm) matches(u *dissect.Unit) bool {
	return slices.Contains(t.ids, u.ID) || strings.EqualFold(t.text, u.Name) || strings.EqualFold(t.text, u.Player) ||
		t.player != "" && strings.EqualFold(t.player, u.Player) && strings.EqualFold(t.name, u.Name)
}

func (t *unitTerms) match(u *dissect.Unit) (matched bool) {
	for i := range t.terms {
		if term := &t.terms[i]; term.matches(u) {
			term.met, matched = true, true
		}
	}
	return matched || len(t.terms) == 0
}

func (t *unitTerms) meet(u *dissect.Unit) {
	if len(t.terms) == 0 || t.match(u) || len(t.names) > maxNamesKept {
		return
	}
	t.names[u.Name], t.names[u.Player] = true, true
	delete(t.names, "")
}

func (t *unitTerms) unmet() error {
	var faults []error
	for _, term := range t.terms {
		if !term.met {
			faults = append(faults, fmt.Errorf("the input has no unit %q%s", term.text, offer(term.text, slices.Sorted(maps.Keys(t.names)))))
		}
	}
	return errors.Join(faults...)
}
