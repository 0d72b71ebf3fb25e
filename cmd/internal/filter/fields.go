package filter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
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

// namesIn lists the names of a message's fields and of those that are added to it.
func namesIn(m *builds.Message) []string {
	names := slices.Clone(m.FieldNames())
	for _, f := range annotate.Fields(m) {
		names = append(names, f.Name)
	}
	return names
}

// FieldNames lists every name that a field has, some more than once.
func FieldNames() []string {
	names := valueNames()
	for _, m := range builds.Messages() {
		names = append(names, namesIn(m)...)
	}
	for _, f := range tables.Fields() {
		if alias := f.Alias(); alias != "" {
			names = append(names, alias)
		}
	}
	return names
}

// FieldPaths lists the paths of the fields that lie inside others, without their lists' indices.
func FieldPaths() (paths []string) {
	for _, m := range builds.Messages() {
		paths = append(paths, slices.DeleteFunc(pathsOf(m), func(path string) bool { return !isPath(path) })...)
	}
	return paths
}

// ValueName is our name for a replicated value that LeagueSandbox calls so. Any other name stays as it is.
func ValueName(typed string) string {
	typed = strings.TrimSpace(typed)
	for _, f := range tables.Fields() {
		if typed != "" && strings.EqualFold(f.Alias(), typed) {
			return f.Name
		}
	}
	return typed
}

func lookupFields(typed []string) (found []string, err error) {
	for _, term := range terms(typed) {
		names, known := fieldsCalled(ValueName(term)), FieldNames
		if isPath(term) {
			known = FieldPaths
		}
		if len(names) == 0 {
			return nil, fmt.Errorf("there is no field %q%s", term, cmp.Or(offer(withoutIndices(term), known()), "; riftcap tables -b BUILD lists them"))
		}
		found = append(found, names...)
	}
	return slices.Compact(found), nil
}

// fieldsCalled parses the layouts only for a name that is not a value's.
func fieldsCalled(term string) []string {
	if isPath(term) {
		if slices.ContainsFunc(builds.Messages(), func(m *builds.Message) bool { return hasPath(m, term) }) {
			return []string{term}
		}
		return nil
	}
	names := valueNames()
	if !containsFold(names, term) {
		names = FieldNames()
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.EqualFold(name, term) })
}

// UsualMessages are those to print when none is named: the server's value
// messages, and those that have a selected field which none of these has.
func (f *Filter) UsualMessages() builds.Set {
	usual := builds.SetOf(builds.ValueMessages...)
	for _, name := range f.Fields {
		has := func(m *builds.Message) bool {
			return slices.Contains(namesIn(m), name) || isPath(name) && hasPath(m, name)
		}
		if name == layout.Unread.Name {
			return builds.AllMessages()
		}
		if !slices.Contains(valueNames(), name) && !slices.ContainsFunc(builds.ValueMessages, has) {
			usual = usual.With(messagesWhere(has)...)
		}
	}
	return usual
}
