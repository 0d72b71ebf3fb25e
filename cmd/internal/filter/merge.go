package filter

import "maps"

// Merge adds what another filter with the same options has met, so that Unmet asks of two inputs together.
func (f *Filter) Merge(other *Filter) {
	for i, term := range other.units.terms {
		f.units.terms[i].met = f.units.terms[i].met || term.met
	}
	for i, term := range other.clients.terms {
		f.clients.terms[i].met = f.clients.terms[i].met || term.met
	}
	maps.Copy(f.units.names, other.units.names)
	f.clients.known = append(f.clients.known, other.clients.known...)
}
