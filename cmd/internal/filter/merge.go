package filter

import (
	"maps"
	"slices"
)

// Merge adds what another filter with the same options has met, so that Unmet asks of two inputs together.
func (f *Filter) Merge(other *Filter) {
	for i, term := range other.units.terms {
		f.units.terms[i].met = f.units.terms[i].met || term.met
	}
	for i, term := range other.clients.terms {
		f.clients.terms[i].met = f.clients.terms[i].met || term.met
	}
	if len(f.units.names) <= maxNamesKept {
		maps.Copy(f.units.names, other.units.names)
	}
	if len(f.clients.known) < maxClientsKept {
		f.clients.known = append(f.clients.known, other.clients.known...)
	}
}

// Fresh gives a filter with the same options for another goroutine, to be merged into this one.
func (f *Filter) Fresh() *Filter {
	fresh := *f
	fresh.units = unitTerms{terms: slices.Clone(f.units.terms), names: map[string]bool{}}
	fresh.clients, fresh.path = clientTerms{terms: slices.Clone(f.clients.terms)}, nil
	return &fresh
}
