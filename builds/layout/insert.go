package layout

import (
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// AddTo gives a record, or the Root, a last member that is worked out and takes no bytes. The nodes that follow move up a place.
func (t *Tree) AddTo(record int, f *tables.Field, bits uint64) {
	end := uint32(len(t.Body))
	if record != Root {
		end = t.Nodes[record].End
	}
	t.Nodes = slices.Insert(t.Nodes, record+1+len(t.Inside(record)), Node{Field: f, Bits: bits, Start: end, End: end})
	for place := 0; place <= record; place++ {
		if n := &t.Nodes[place]; place+int(n.Span) >= record {
			n.Span++
		} else {
			place += int(n.Span)
		}
	}
}
