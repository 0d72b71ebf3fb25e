package units

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// A championLayout is the tables that the champions may have. They all have the same.
type championLayout struct {
	tables builds.TableSet
	// proven says that a full state has settled it.
	proven bool
}

// Build is the one whose tables the units have.
func (r *Registry) Build() *builds.Build { return r.build }

// SetBuild forgets all that runs have shown under another build. It must come before any unit is added.
func (r *Registry) SetBuild(build *builds.Build) {
	r.build, r.champions = build, championLayout{tables: build.ChampionTables}
	for u := range r.All() {
		r.resetTables(u)
	}
}

// resetTables forgets what a unit's runs have shown.
func (r *Registry) resetTables(u *Unit) {
	if u.Inferred {
		u.Kind, u.Inferred = tables.Unknown, false
	}
	u.tables = r.possibleTables(u)
	u.Revision++
}

// possibleTables are those that a unit may have before any of its runs has been seen.
func (r *Registry) possibleTables(u *Unit) builds.TableSet {
	if u.Kind == tables.Unknown && !tables.FromMap(u.ID) {
		return r.build.TablesOf(u.Kind) &^ r.build.TablesOf(tables.Building)
	}
	return r.build.TablesOf(u.Kind)
}

// Replicated is Add for a unit that a Replication names.
func (r *Registry) Replicated(id uint32) *Unit {
	u := r.Add(id)
	if r.Assumed != tables.Unknown && u.Kind != r.Assumed && (!u.Created || tables.FromMap(id)) {
		next := *u
		next.Kind = r.Assumed
		r.resetTables(&next)
		r.update(u, next)
	}
	return u
}

// OwnTables are those that a unit's own runs have not ruled out.
func OwnTables(u *Unit) builds.TableSet { return u.tables }

// Tables are those that a unit's runs are to be read by.
func (r *Registry) Tables(u *Unit) builds.TableSet {
	set := u.tables
	if set == 0 {
		set = r.possibleTables(u)
	}
	return set &^ (r.build.TablesOf(tables.Champion) &^ r.champions.tables)
}

// Certain says that no run can tell more of a unit's table.
func (r *Registry) Certain(u *Unit) bool {
	return u.tables.Single() || u.Kind == tables.Champion && r.champions.proven
}

// Narrow keeps the tables that one of a unit's runs fits. If they are all of one kind, that is the unit's.
func (r *Registry) Narrow(u *Unit, fitting builds.TableSet, group uint8, mask uint32) {
	champions := r.build.TablesOf(tables.Champion)
	if fitting&^champions == 0 && fitting != champions && !r.champions.proven {
		if next := (championLayout{fitting, fitting.Single() && r.provesLayout(r.build.First(fitting), group, mask)}); next != r.champions {
			r.beforeChange(Refined)
			r.champions = next
		}
	}
	if fitting&champions != 0 {
		fitting |= champions
	}
	next := *u
	next.tables = fitting
	if kind := r.build.First(fitting).Kind; u.Kind == tables.Unknown && u.ID != 0 && fitting&^r.build.TablesOf(kind) == 0 {
		next.Kind, next.Inferred = kind, true
	}
	r.update(u, next)
}

// provesLayout says whether a run that fits only one champion table does so by its mask, and not by luck.
func (r *Registry) provesLayout(t *tables.Table, group uint8, mask uint32) bool {
	for _, other := range r.build.Each(r.build.TablesOf(tables.Champion)) {
		if other != t && mask != t.Possible[group] && mask&^other.Possible[group] == 0 {
			return false
		}
	}
	return true
}

// SlotNames names the spell slots, which move with the layout of the champions' group 0.
func (r *Registry) SlotNames() tables.SlotNames {
	if !r.champions.proven && !r.build.Shows(builds.ChampionLayoutFact) {
		// The build's default layout is a guess.
		return r.build.SlotNames(r.build.TablesOf(tables.Champion))
	}
	return r.build.SlotNames(r.champions.tables)
}
