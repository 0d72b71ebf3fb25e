package diff

import (
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A field is what a server put in one field of a message. The items of a list count as one field.
// Fields are told apart by name and type, so that they match across builds.
type field struct {
	definition *tables.Field
	replicated bool
	members    []*field
	// byIndex finds the members of a record of replicated values, which come in any order.
	byIndex []*field
	byKind  [sorts]*values
}

// values are those that a field had for one kind of unit.
type values struct {
	all, positive, negative counter
	// changed counts the replicated values that differ from the one before.
	changed counter
	// filledBy is the match clock when the last unit first had a value other than 0.
	filledBy float64
	// first is the first value, and varies says that there were others.
	first  layout.Node
	varies bool
	// variedAt is the match clock of the first other value.
	variedAt float64
	// firstPositive and firstNegative are the Bits of the examples.
	firstPositive, firstNegative uint64
	// buckets count the values by a hash, and so tell how often any one of them came at the most.
	buckets [1 << bucketBits]int
	// names has the kinds of unit that a unit's id named.
	names choice
	group uint8
}

const bucketBits = 5

func bucketOf(bits uint64) uint64 { return (bits + 1) * 0x9E3779B97F4A7C15 >> (64 - bucketBits) }

// filled counts the values other than 0.
func (v *values) filled() counter { return v.positive.plus(v.negative) }

// takeMembers takes the nodes of one record or list, which are about a unit.
func (p *Profile) takeMembers(holder *field, e *match.Event, from, to int, at place) {
	next := 0
	for i := from; i < to; i += 1 + int(e.Nodes[i].Span) {
		n := &e.Nodes[i]
		if n.Hidden || n.Null || n.Frames() || n.Field == layout.Unread || n.Field == dissect.RawRuns {
			continue
		}
		if next >= len(holder.members) || holder.members[next].definition != n.Field {
			next = holder.member(n.Field)
		}
		f := holder.members[next]
		next++
		switch {
		case n.Style == tables.Placed:
			p.takeReplicated(f, e, e.Inside(i), at)
		case n.Type == tables.Record && n.Entry:
			entry := at
			entry.unit = e.At(i).EntryUnit()
			p.takeMembers(f, e, i+1, i+1+int(n.Span), entry)
		case n.Type.Holds():
			p.takeMembers(f, e, i+1, i+1+int(n.Span), at)
		case !n.Entry && (holder.definition == nil || !holder.definition.Entry || !n.NamesEntry()):
			f.take(e, n, at)
		}
	}
}

func (p *Profile) takeReplicated(holder *field, e *match.Event, nodes []layout.Node, at place) {
	if holder.byIndex == nil {
		holder.byIndex = make([]*field, len(tables.Fields()))
	}
	for i := range nodes {
		n := &nodes[i]
		f := holder.byIndex[n.Index]
		if f == nil {
			// A value without a name means different things in different builds.
			if !n.Named() {
				continue
			}
			f = holder.members[holder.member(n.Field)]
			f.replicated, holder.byIndex[n.Index] = true, f
		}
		v := f.take(e, n, at)
		if v.group = n.Group; n.HasPrevious && !n.Repeated {
			v.changed.add(at)
		}
		p.replicated[sortOf(at.unit)][n.Group].add(at)
	}
}

func (f *field) is(definition *tables.Field) bool {
	return f.definition == definition || f.definition.Name == definition.Name && f.definition.Type == definition.Type
}

// member gives the index of a member, and adds it if it is new.
func (f *field) member(definition *tables.Field) int {
	for i, member := range f.members {
		if member.is(definition) {
			member.definition = definition
			return i
		}
	}
	f.members = append(f.members, &field{definition: definition})
	return len(f.members) - 1
}

func (f *field) take(e *match.Event, n *layout.Node, at place) *values {
	v := f.byKind[sortOf(at.unit)]
	if v == nil {
		v = &values{first: *n}
		f.byKind[sortOf(at.unit)] = v
	}
	v.all.add(at)
	if !v.varies && n.Bits != v.first.Bits {
		v.varies, v.variedAt = true, at.clock
	}
	v.buckets[bucketOf(n.Bits)]++
	sign, before := signOf(&e.Tree, n), v.positive.units|v.negative.units
	switch {
	case sign < 0:
		if v.negative.add(at); v.negative.count == 1 {
			v.firstNegative = n.Bits
		}
	case sign != 0:
		if v.positive.add(at); v.positive.count == 1 {
			v.firstPositive = n.Bits
		}
	}
	if v.positive.units|v.negative.units != before {
		v.filledBy = e.Clock.Seconds
	}
	if n.Type == tables.UnitID && sign != 0 {
		if named := e.Conn.Unit(uint32(n.Bits)); named.Kind != tables.Unknown {
			v.names.all.add(at)
			v.names.take(named.Kind.String(), at)
		}
	}
	return v
}

// signOf is 0 for a value that is left empty, and negative for a number below 0.
func signOf(t *layout.Tree, n *layout.Node) float64 {
	switch n.Type {
	case tables.Float, tables.Double, tables.Signed, tables.Wide:
		return n.Number()
	case tables.Vec2, tables.Vec3, tables.PackedPoint, tables.Bytes:
		if slices.ContainsFunc(t.Bytes(n), func(b byte) bool { return b != 0 }) {
			return 1
		}
		return 0
	}
	return float64(n.Bits)
}

// of gives the values for a kind of unit, or nil. The field may be nil.
func (f *field) of(kind tables.Kind) *values {
	if f == nil {
		return nil
	}
	return f.byKind[kind]
}

// pooled gives the values for all units together, but for those that depend on the champions.
func (f *field) pooled() *values {
	sum := new(values)
	for sort, v := range f.byKind {
		if v == nil || tables.Kind(sort) == summoned {
			continue
		}
		if sum.all.count == 0 {
			sum.first = v.first
		}
		if sum.positive.plus(v.positive).frame != sum.positive.frame {
			sum.firstPositive = v.firstPositive
		}
		if sum.negative.plus(v.negative).frame != sum.negative.frame {
			sum.firstNegative = v.firstNegative
		}
		sum.varies = sum.varies || v.varies || v.first.Bits != sum.first.Bits
		sum.all = sum.all.plus(v.all)
		sum.positive, sum.negative = sum.positive.plus(v.positive), sum.negative.plus(v.negative)
		sum.filledBy, sum.variedAt = max(sum.filledBy, v.filledBy), max(sum.variedAt, v.variedAt)
		sum.names.merge(&v.names)
		for i, count := range v.buckets {
			sum.buckets[i] += count
		}
	}
	return sum
}

// chosen says that the field is 0 unless a player's choices fill it.
func (f *field) chosen() bool {
	return f.replicated && among(f.definition.Name, chosenValues)
}

// pair visits each field below f that has values, with the other side's field of the same path or nil.
func (f *field) pair(other *field, path string, visit func(path string, mine, theirs *field)) {
	for _, mine := range f.members {
		var theirs *field
		if other != nil {
			if i := slices.IndexFunc(other.members, func(m *field) bool { return m.is(mine.definition) }); i >= 0 {
				theirs = other.members[i]
			}
		}
		inner := path
		// A list's item has the list's name.
		if isItem := f.definition != nil && f.definition.Type == tables.List; !mine.definition.Flat && !isItem {
			inner = strings.TrimPrefix(path+"."+mine.definition.Name, ".")
		}
		if mine.definition.Type.Holds() {
			mine.pair(theirs, inner, visit)
		} else {
			visit(inner, mine, theirs)
		}
	}
}
