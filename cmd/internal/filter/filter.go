// Package filter selects connections, messages, units, fields and times by the names that users type.
package filter

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// Options are the filter flags as typed. An empty one selects everything.
type Options struct {
	Messages, Units, Kinds, Fields, Clients []string
	From, To                                string
	Changes                                 bool
}

// A Filter answers whether something is selected.
type Filter struct {
	// Choice is what -m names.
	Choice MessageChoice
	// Messages are those that Choice may select. They, Kinds and Fields are in the order named. A field is a name or a path.
	Messages []*builds.Message
	Kinds    []tables.Kind
	Fields   []string
	// From and To are on the match clock, and infinite where not given.
	From, To float64

	changes bool
	units   unitTerms
	clients clientTerms
	// paths are those of Fields, and path is where Narrow stands.
	paths []string
	path  []byte
}

// New checks the names that do not depend on the input.
func New(o Options) (*Filter, error) {
	f := &Filter{
		From: math.Inf(-1), To: math.Inf(1), changes: o.Changes,
		units: newUnitTerms(terms(o.Units)), clients: newClientTerms(terms(o.Clients)),
	}
	var faults [5]error
	f.Choice, faults[0] = ChooseMessages(o.Messages)
	f.Kinds, faults[1] = Lookup("kind", o.Kinds, tables.Kinds, tables.Kind.String)
	f.Fields, faults[2] = lookupFields(o.Fields)
	f.Messages, f.paths = f.Choice.Possible, slices.DeleteFunc(slices.Clone(f.Fields), func(name string) bool { return !isPath(name) })
	if o.From != "" {
		f.From, _, faults[3] = parseSpan("--from", o.From)
	}
	if o.To != "" {
		_, f.To, faults[4] = parseSpan("--to", o.To)
	}
	if err := errors.Join(faults[:]...); err != nil {
		return nil, err
	}
	if f.From > f.To {
		return nil, errors.New("--from is later than --to")
	}
	return f, nil
}

func terms(typed []string) (trimmed []string) {
	for _, term := range typed {
		if term = strings.TrimSpace(term); term != "" {
			trimmed = append(trimmed, term)
		}
	}
	return trimmed
}

// Client says whether a connection is selected.
func (f *Filter) Client(c *dissect.Connection) bool { return f.clients.match(c) }

// NamesUnits says whether --unit or --kind was given.
func (f *Filter) NamesUnits() bool { return len(f.Kinds) > 0 || len(f.units.terms) > 0 }

// Unit says whether a unit is selected. No unit (nil) is selected only if none is named.
func (f *Filter) Unit(u *dissect.Unit) bool {
	if u == nil {
		return !f.NamesUnits()
	}
	return f.units.match(u) && (len(f.Kinds) == 0 || slices.Contains(f.Kinds, u.Kind))
}

// Field says whether a field is selected.
func (f *Filter) Field(field *tables.Field) bool {
	return len(f.Fields) == 0 || slices.Contains(f.Fields, field.Name)
}

// Path says whether a message's field is selected by its path.
func (f *Filter) Path(path []byte) bool {
	return slices.ContainsFunc(f.paths, func(typed string) bool { return pathFits(typed, path) })
}

// MessageIn says whether a kind of message is selected in a build.
func (f *Filter) MessageIn(b *builds.Build, m *builds.Message) bool {
	return len(f.Messages) == 0 || m != nil && f.Choice.HasIn(b, m)
}

// Within says whether a moment is selected. The time before the first ClockSync counts as 0.
func (f *Filter) Within(at match.Moment) bool { return f.From <= at.Seconds && at.Seconds <= f.To }

// Meet notes a unit of the input, so that Unmet can tell a misspelt name from a quiet unit.
func (f *Filter) Meet(u *dissect.Unit) { f.units.meet(u) }

// MeetClient does the same for a connection.
func (f *Filter) MeetClient(c *dissect.Connection) { f.clients.meet(c) }

// Unmet is the error for the units and clients that were named and are not in the input.
func (f *Filter) Unmet() error { return errors.Join(f.clients.unmet(), f.units.unmet()) }
