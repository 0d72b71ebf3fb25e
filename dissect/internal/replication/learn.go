package replication

import (
	"math/bits"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/tables"
)

// Learn tells a registry what the runs of the Entries show of their units' tables.
func (r *Reader) Learn(known *units.Registry) {
	for i := range r.Entries {
		e := &r.Entries[i]
		if u := known.Replicated(e.id); !known.Certain(u) {
			for i := range e.Runs {
				r.narrow(known, u, &e.Runs[i])
			}
		}
	}
}

// narrow rules out the tables that a run does not fit. One that fits none is the server's fault, and tells nothing.
func (r *Reader) narrow(known *units.Registry, u *units.Unit, run *Run) {
	var fitting, complete builds.TableSet
	for member, t := range known.Build().Each(units.OwnTables(u)) {
		var fault Fault
		if r.spare, fault = run.read(t, r.spare[:0]); fault.fits() {
			fitting |= member
			if run.Mask == t.Possible[run.Group] && run.Mask != 0 {
				complete |= member
			}
		}
	}
	// Among the layouts of one kind, a run with every value of a group is the full state of that layout.
	for _, t := range known.Build().Each(complete) {
		fitting &^= known.Build().TablesOf(t.Kind) &^ complete
	}
	if fitting != 0 {
		known.Narrow(u, fitting, run.Group, run.Mask)
	}
}

// FullStates counts the long runs that fit one of a build's whole tables. They tell apart builds that number their commands alike.
func (r *Reader) FullStates(build *builds.Build) (count int) {
	const long = 12
	for i := range r.runs {
		run := &r.runs[i]
		if bits.OnesCount32(run.Mask) >= long && slices.ContainsFunc(build.Tables, func(t *tables.Table) bool { return t.Whole() && run.Fits(t) }) {
			count++
		}
	}
	return count
}
