package layout

import (
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// Layouts are those that a body may follow, where its build is known only to lie in a range.
type Layouts []*Layout

// Decode reads a body by the layouts that fit it best, and keeps what they all agree on.
func (all Layouts) Decode(t *Tree, body []byte) error {
	result := all[0].read(t, body)
	if len(all) == 1 {
		return t.explain(result)
	}
	if t.other == nil {
		t.other = new(Tree)
	}
	best := fitOf(t, result)
	for _, l := range all[1:] {
		otherResult := l.read(t.other, body)
		switch fit := fitOf(t.other, otherResult); {
		case fit > best:
			t.Nodes, t.other.Nodes = t.other.Nodes, t.Nodes
			t.Ambiguous, best, result = false, fit, otherResult
		case fit == best && result == done:
			t.keepShared(t.other)
		}
	}
	err := t.explain(result)
	if err != nil {
		// No layout fits, so keep only the fields that all of them read alike before they fail.
		for _, l := range all {
			l.read(t.other, body)
			t.other.dropLast()
			t.keepShared(t.other)
		}
	}
	return err
}

// Secret says that a field of any of them may hold a key.
func (all Layouts) Secret() bool {
	return slices.ContainsFunc(all, func(l *Layout) bool { return l.Secret })
}

// fitOf is highest for a reading that ends on the body's last byte, with every text at its full size.
func fitOf(t *Tree, result outcome) int {
	switch {
	case result != done:
		return 0
	case t.Surplus() > 0:
		return 1
	case t.shortText:
		return 2
	}
	return 3
}

// keepShared drops the body's fields that another reading lacks or reads differently.
func (t *Tree) keepShared(other *Tree) {
	kept, shared := 0, 0
	for i := 0; i < len(t.Nodes); {
		field := t.Nodes[i:][:1+t.Nodes[i].Span]
		i += len(field)
		for j := range other.Members(Root) {
			if agree(field, other.Nodes[j:][:1+other.Nodes[j].Span]) {
				if !field[0].Hidden {
					shared++
				}
				kept += copy(t.Nodes[kept:], field)
				field = nil
				break
			}
		}
		t.Ambiguous = t.Ambiguous || field != nil && !field[0].Hidden
	}
	t.Nodes = t.Nodes[:kept]
	for j := range other.Members(Root) {
		if !other.Nodes[j].Hidden {
			shared--
		}
	}
	t.Ambiguous = t.Ambiguous || shared < 0
}

// agree says whether two readings of a field are the same. Where they differ
// only in the name of an enumerated value, it leaves the first with the number.
func agree(a, b []Node) bool {
	if !slices.EqualFunc(a, b, func(x, y Node) bool {
		return x.Start == y.Start && x.End == y.End && x.Bits == y.Bits && x.Span == y.Span && x.Null == y.Null &&
			x.Name == y.Name && sameSort(bare(x.Field).Type, bare(y.Field).Type)
	}) {
		return false
	}
	for i := range a {
		if a[i].Label() != b[i].Label() {
			a[i].Field = bare(a[i].Field)
		}
	}
	return true
}

func bare(f *tables.Field) *tables.Field {
	if f.Type == tables.Enum {
		return f.Bare
	}
	return f
}

// sameSort takes a signed and an unsigned number for one sort. Their bits differ wherever their values do.
func sameSort(a, b tables.Type) bool {
	whole := func(t tables.Type) bool { return t == tables.Signed || t == tables.Unsigned }
	return a == b || whole(a) && whole(b)
}
