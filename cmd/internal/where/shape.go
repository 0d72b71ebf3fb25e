package where

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/tables"
)

// A sort is a set of the things that a member can be.
type sort uint8

const (
	numbers sort = 1 << iota
	texts
	booleans
	lists
	// floats are numbers that JSON may print as "NaN".
	floats
	// ordered texts sort as their meanings do.
	ordered
	// moments are numbers that may be written as "12:30".
	moments
	// anyText says that its texts are not only a shape's names.
	anyText
)

// A shape is what a member can be, in any build. A list has the shape of its items.
type shape struct {
	sort    sort
	names   []string
	members map[string]*shape
}

func (s *shape) member(name string) *shape {
	if s.members == nil {
		s.members = map[string]*shape{}
	}
	if s.members[name] == nil {
		s.members[name] = new(shape)
	}
	return s.members[name]
}

func (s *shape) allow(sort sort, names ...string) {
	if s.sort, s.names = s.sort|sort, append(s.names, names...); sort&texts != 0 && len(names) == 0 {
		s.sort |= anyText
	}
}

// addMember takes in a member of a line or a unit.
func addMember[Of any](s *shape, m member[Of]) {
	switch s = s.member(m.name); {
	case m.sort == 0:
		s.addUnit()
	case m.names != nil:
		s.allow(m.sort, m.names()...)
	default:
		s.allow(m.sort)
	}
}

func (s *shape) addUnit() {
	s.allow(numbers | texts)
	s.addUnitMembers()
}

func (s *shape) addUnitMembers() {
	for _, m := range unitMembers {
		addMember(s, m)
	}
}

func (s *shape) addFields(fields []*tables.Field) {
	for _, f := range fields {
		if s.member(f.Name).add(f); f.Type == tables.Flags {
			s.member("unusedBits").allow(numbers)
		}
	}
}

func (s *shape) allowMembers(sort sort, names ...string) {
	for _, name := range names {
		s.member(name).allow(sort)
	}
}

func (s *shape) add(f *tables.Field) {
	switch f.Type {
	case tables.Record:
		s.addFields(f.Members)
	case tables.List:
		s.allow(lists)
		s.add(f.Members[0])
	case tables.Flags:
		s.allowMembers(booleans, f.Names...)
	case tables.UnitID:
		s.addUnit()
	case tables.Hash, tables.Item:
		s.allow(numbers | texts)
		s.allowMembers(numbers, "id")
		s.allowMembers(texts, "name")
	case tables.Path:
		s.allow(lists)
		s.allowMembers(numbers|floats, "x", "z", "dx", "dz")
	case tables.PackedPoint:
		s.allowMembers(numbers|floats, "x", "y", "z", "dx", "dz")
	case tables.Vec3:
		s.allowMembers(numbers|floats, "x", "y", "z")
	case tables.Vec2:
		s.allowMembers(numbers|floats, "x", "z")
	case tables.Enum:
		s.allow(numbers|texts, f.Names...)
	case tables.Bool:
		s.allow(booleans)
	case tables.Text, tables.Bytes, tables.Secret:
		s.allow(texts)
	case tables.Wide, tables.UnsignedWide:
		s.allow(numbers | texts)
	case tables.Float, tables.Double:
		s.allow(numbers | floats)
	default:
		s.allow(numbers)
	}
}

// addMessage takes in a message's own members.
func (s *shape) addMessage(m *builds.Message) {
	var seen []*layout.Layout
	for _, p := range builds.Patches() {
		if l := m.Layout(p); l != nil && !slices.Contains(seen, l) {
			seen = append(seen, l)
			s.addFields(l.Fields)
		}
	}
	added := annotate.Fields(m)
	for _, entry := range s.members {
		if entry.sort == lists && len(added) > 0 && !added[0].Type.Holds() {
			// What is added to a message about several things goes into its entries.
			entry.addFields(added)
		}
	}
	s.addFields(added)
	// Code reads what follows the fields of these two.
	switch m {
	case builds.Replication:
		entry := s.member("units")
		entry.allow(lists)
		entry.addUnitMembers()
		values := slices.DeleteFunc(slices.Clone(tables.Fields()), func(f *tables.Field) bool { return slices.Contains(tables.AllTallies, f) })
		entry.member("values").addFields(values)
		for _, f := range values {
			entry.member("dropped").allow(lists|texts, f.Name)
		}
		raw := entry.member("raw")
		raw.allow(lists)
		raw.allowMembers(numbers, "group", "mask")
		raw.allowMembers(texts, "hex")
	case builds.ChampionStats:
		s.member("tallies").addFields(tables.AllTallies)
		s.allowMembers(texts, "tallyList", "values")
	}
}
