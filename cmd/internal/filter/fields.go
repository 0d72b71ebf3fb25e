package filter

import (
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// valueNames are the names of the replicated values, the tallies, and the bytes that were not read.
func valueNames() []string {
	names := []string{dissect.RawRuns.Name, layout.Unread.Name}
	for _, f := range tables.Fields() {
		names = append(names, f.Name)
	}
	return names
}

// FieldNames lists every name that a field has, some more than once.
func FieldNames() []string {
	names := valueNames()
	for _, m := range builds.Messages() {
		names = append(names, m.FieldNames()...)
	}
	return names
}

// lookupFields parses the layouts only for a name that is not a value's.
func lookupFields(typed []string) ([]string, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	same := func(name string) string { return name }
	values := valueNames()
	if slices.ContainsFunc(terms(typed), func(term string) bool {
		return !slices.ContainsFunc(values, func(name string) bool { return strings.EqualFold(name, term) })
	}) {
		values = FieldNames()
	}
	found, err := Lookup("field", typed, values, same)
	return slices.Compact(found), err
}

// UsualMessages are those to print when none is named: the server's value
// messages, and those that have a selected field which none of these has.
func (f *Filter) UsualMessages() builds.Set {
	usual := builds.SetOf(builds.ValueMessages...)
	for _, name := range f.Fields {
		has := func(m *builds.Message) bool { return slices.Contains(m.FieldNames(), name) }
		if name == layout.Unread.Name {
			return builds.SetOf(builds.Messages()...)
		}
		if !slices.Contains(valueNames(), name) && !slices.ContainsFunc(builds.ValueMessages, has) {
			usual = usual.With(slices.DeleteFunc(slices.Clone(builds.Messages()), func(m *builds.Message) bool { return !has(m) })...)
		}
	}
	return usual
}
