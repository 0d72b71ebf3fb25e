// Package units keeps what one connection knows of its units: what created
// them, and which tables their replicated values may follow.
package units

import (
	"iter"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/byid"
	"github.com/riftcap/riftcap/tables"
)

// A Change is news that would make an earlier message read differently, although it did not wait for that news.
type Change uint8

const (
	// Refined is more knowledge of what was there all along.
	Refined Change = iota
	// Replaced is a unit that is no longer what it was: its id was used again, or it changed sides.
	Replaced
)

// A Registry is a connection's units.
type Registry struct {
	// Assumed, if set, is the kind of the replicated units that nothing has created.
	Assumed tables.Kind

	build        *builds.Build
	beforeChange func(Change)
	units        byid.Map[Unit]
	// strangers are the latest units to be looked up in vain, so that naming one again allocates nothing.
	strangers [64]*Unit
	total     *int
	// expectsCreations says that every unit's creation is likely to be in the input.
	expectsCreations bool
	champions        championLayout
}

// NewRegistry makes a registry that counts its units in total. It calls beforeChange before any change but one to a unit that it Awaits.
func NewRegistry(total *int, beforeChange func(Change)) *Registry {
	return &Registry{total: total, beforeChange: beforeChange}
}

// Close takes the units out of the total. They can still be looked up.
func (r *Registry) Close() { *r.total -= r.units.Len() }

// Find is the unit with an id, or nil if nothing has created or replicated it.
func (r *Registry) Find(id uint32) *Unit { return r.units.Get(id) }

// Unit is Find, but gives a unit with Index -1 in place of nil.
func (r *Registry) Unit(id uint32) *Unit {
	if u := r.units.Get(id); u != nil {
		return u
	}
	stranger := &r.strangers[id%uint32(len(r.strangers))]
	if *stranger == nil || (*stranger).ID != id {
		*stranger = newUnit(id, -1)
	}
	return *stranger
}

// Add is Find, but adds a unit that is new.
func (r *Registry) Add(id uint32) *Unit {
	if u := r.units.Get(id); u != nil {
		return u
	}
	u := newUnit(id, r.units.Len())
	r.resetTables(u)
	r.units.Put(id, u)
	*r.total++
	return u
}

func newUnit(id uint32, index int) *Unit {
	u := &Unit{ID: id, Index: int32(index)}
	if object, found := tables.MapObjectByID(id); found {
		u.Kind, u.Name, u.Side, u.Created = object.Kind, object.Name, object.Side, true
	}
	return u
}

// All yields the units, in no order.
func (r *Registry) All() iter.Seq[*Unit] { return r.units.Values() }

// Inferred counts the units whose kind comes from their runs.
func (r *Registry) Inferred() (count int) {
	for u := range r.All() {
		if u.Inferred {
			count++
		}
	}
	return count
}

// ExpectCreations makes the registry await the creation of a unit even when its runs have told its kind.
func (r *Registry) ExpectCreations() {
	if !r.expectsCreations && r.Inferred() > 0 {
		r.beforeChange(Refined)
	}
	r.expectsCreations = true
}

// Awaits says that a unit's kind is open, or that its creation may be on the way.
func (r *Registry) Awaits(u *Unit) bool {
	return u.ID != 0 && (u.Kind == tables.Unknown && !u.Created || u.Inferred && r.expectsCreations)
}

// update is how every message changes a unit.
func (r *Registry) update(u *Unit, next Unit) {
	switch next.Revision = u.Revision; {
	case next == *u:
		return
	case u.Created && (next.Kind != u.Kind || next.Name != u.Name || next.Player != u.Player || next.Side != u.Side):
		r.beforeChange(Replaced)
	case !r.Awaits(u):
		r.beforeChange(Refined)
	}
	next.Revision = u.Revision + 1
	*u = next
}

// Inherit gives a reconnecting client the units that an earlier connection knew.
func (r *Registry) Inherit(earlier *Registry) {
	if earlier.build.String() == r.build.String() {
		r.champions = earlier.champions
	}
	for known := range earlier.All() {
		if u := r.Add(known.ID); known.Kind != tables.Unknown && !u.Created {
			index, revision := u.Index, u.Revision
			*u = *known
			u.Index, u.Revision, u.tables = index, revision+1, r.build.TablesOf(u.Kind)
		}
	}
}
