package render

import (
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// rows walks the values of a message that get a row in the table and in CSV.
type rows struct {
	// Value, path and unit are the current row's. The unit is the message's, or that of the entry which holds the value.
	dissect.Value
	path []byte
	unit *dissect.Unit
	// placed says that the value has a group and a bit.
	placed bool
	// foldsEmpty gives a list with empty places one row that counts them, in empty, and gives them none.
	foldsEmpty bool
	empty      int

	message *dissect.Message
	place   int
	// open are the records and lists around the place, the message itself first.
	open []holder
}

type holder struct {
	// last is the place of the last node inside it, and pathSize the length of its path.
	last, pathSize int
	// items counts the items of a list so far. It is negative for a record.
	items  int
	unit   *dissect.Unit
	placed bool
	empty  *tables.EmptyMark
}

func (r *rows) begin(m *dissect.Message) {
	r.message, r.place = m, 0
	r.open = append(r.open[:0], holder{last: len(m.Nodes), items: -1, unit: m.Unit})
}

func (r *rows) next() bool {
	for nodes := r.message.Nodes; r.place < len(nodes); {
		for r.place > r.open[len(r.open)-1].last {
			r.open = r.open[:len(r.open)-1]
		}
		place, n, parent := r.place, &nodes[r.place], &r.open[len(r.open)-1]
		index := parent.items
		if r.place++; index >= 0 {
			parent.items++
		}
		if n.Hidden || n.Null || n.Frames() || parent.empty != nil && r.message.IsEmpty(place, parent.empty) {
			r.place += int(n.Span)
			continue
		}
		r.Value, r.unit, r.placed, r.path = r.message.At(place), parent.unit, parent.placed, r.path[:parent.pathSize]
		r.path = n.AppendStep(r.path, index)
		if n.Entry {
			r.unit = r.EntryUnit()
		}
		if !n.Type.Holds() {
			return true
		}
		opened := holder{place + int(n.Span), len(r.path), -1, r.unit, n.Style == tables.Placed, nil}
		if n.Type == tables.List && !n.Flat {
			opened.items = 0
		}
		if r.foldsEmpty {
			opened.empty = n.Empty
		}
		if r.open = append(r.open, opened); opened.empty != nil && r.countEmpty(place) > 0 {
			return true
		}
	}
	return false
}

func (r *rows) countEmpty(list int) int {
	r.empty = 0
	for place := range r.message.Members(list) {
		if !r.message.Nodes[place].Hidden && r.message.IsEmpty(place, r.Empty) {
			r.empty++
		}
	}
	return r.empty
}
