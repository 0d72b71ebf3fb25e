package layout

import "github.com/riftcap/riftcap/tables"

// absent stands for a field that a body lacks.
var absent = Node{Field: &tables.Field{}, Null: true}

// Get is the node of a record's field. One that the body lacks is Null, zero and empty, and must not be changed.
func (t *Tree) Get(record int, name string) *Node {
	if place, found := t.Find(record, name); found {
		return &t.Nodes[place]
	}
	return &absent
}
