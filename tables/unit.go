package tables

import "slices"

// A Kind is a sort of unit with a table of its own.
type Kind uint8

const (
	Unknown Kind = iota
	Champion
	Turret
	Minion // also monsters, pets and wards
	Building
	Prop
)

// Kinds lists every kind.
var Kinds = []Kind{Champion, Turret, Minion, Building, Prop, Unknown}

func (k Kind) String() string {
	return [...]string{"unknown", "champion", "turret", "minion", "building", "prop"}[k]
}

// Groups is how many groups of 32 values a unit can have.
const Groups = 6

// A Table names the bits of one kind of unit.
type Table struct {
	Kind Kind
	// Layout tells apart the tables of one kind in one build.
	Layout string
	// Rows holds nil where a bit's shape is not known.
	Rows [Groups][32]*Field
	// Known has a bit for each row, and Measured for each row that is a float.
	Known, Measured [Groups]uint32
	// Possible is Known and, in a table that is only partly known, the bits that may exist besides.
	Possible [Groups]uint32
}

// Whole says that the table has a row for every bit that may exist.
func (t *Table) Whole() bool { return t.Known == t.Possible }

func (t *Table) String() string {
	if t.Layout == "" {
		return t.Kind.String()
	}
	return t.Kind.String() + " (" + t.Layout + " layout)"
}

// groups lists each group's fields from bit 0 up. A nil field is a float of unknown meaning.
type groups [Groups][]*Field

func table(kind Kind, layout string, rows groups) *Table {
	t := &Table{Kind: kind, Layout: layout}
	for group, row := range rows {
		for bit, field := range row {
			if field == nil {
				field = Unnamed(group, bit, Float)
			}
			t.set(group, bit, field)
		}
	}
	t.Possible = t.Known
	return t
}

func (t *Table) set(group, bit int, field *Field) {
	if field == nil {
		return
	}
	t.Rows[group][bit] = field
	t.Known[group] |= 1 << bit
	if field.Type == Float {
		t.Measured[group] |= 1 << bit
	}
}

// between gives the rows that hold for an unrecorded build: those on which the
// recorded builds before and after it agree.
func between(before, after []*Table) []*Table {
	var agreed []*Table
	for _, kind := range []Kind{Champion, Turret, Minion, Building, Prop} {
		a, b := firstOf(before, kind), firstOf(after, kind)
		t := &Table{Kind: kind}
		for group := range Groups {
			t.Possible[group] = a.Possible[group] | b.Possible[group]
			for bit := range 32 {
				t.set(group, bit, Shared(a.Rows[group][bit], b.Rows[group][bit], group, bit))
			}
		}
		agreed = append(agreed, t)
	}
	return agreed
}

// only keeps the later table's rows that are in the masks. Every other bit stays open, in the groups that either table has.
func only(earlier, later []*Table, kind Kind, masks [Groups]uint32) *Table {
	t := &Table{Kind: kind}
	for group, mask := range masks {
		if firstOf(earlier, kind).Known[group]|firstOf(later, kind).Known[group] != 0 {
			t.Possible[group] = ^uint32(0)
		}
		for bit, field := range firstOf(later, kind).Rows[group] {
			if mask>>bit&1 != 0 {
				t.set(group, bit, field)
			}
		}
	}
	return t
}

func firstOf(set []*Table, kind Kind) *Table {
	return set[slices.IndexFunc(set, func(t *Table) bool { return t.Kind == kind })]
}

// list keeps the tables short to read.
func list(fields ...*Field) []*Field { return fields }

func join(rows ...[]*Field) []*Field { return slices.Concat(rows...) }

func without(row []*Field, absent ...*Field) []*Field {
	return slices.DeleteFunc(slices.Clone(row), func(f *Field) bool { return slices.Contains(absent, f) })
}

func unknownFloats(count int) []*Field { return make([]*Field, count) }
