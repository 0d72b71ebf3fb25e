package layout

import (
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/riftcap/riftcap/tables"
)

// A Tree is a decoded body: a flat list of nodes in wire order, in which a
// record or a list is followed by all that it holds. It is meant to be reused.
type Tree struct {
	Body  []byte
	Nodes []Node
	// Ambiguous says that the builds which may have sent the body read it differently, and that Nodes has only what they agree on.
	Ambiguous bool

	// The rest is the decoder's: its place in Body, and what expressions read.
	at    int
	slots []int64
	index int64
	// shortText says that the body ended within its last text.
	shortText bool
	// other takes the readings that are only compared.
	other *Tree
}

// A Node is one field of a body.
type Node struct {
	*tables.Field
	// Bits holds an integer, a float's bits, or the count of a list's items or a path's points.
	Bits uint64
	// Start and End are its bytes in the body. They are equal for a value that is worked out and not sent.
	Start, End uint32
	// Span counts the nodes inside it, at any depth.
	Span uint32
	// Group and Bit are the place of a replicated value.
	Group, Bit uint8
	// Hidden nodes are not printed: padding, counts, stray memory, and what a filter has left out.
	Hidden bool
	// Null marks a field that has no value in this body, and is printed as such.
	Null bool
	History
}

// A History is what earlier messages say about a value. Decoding leaves it empty.
type History struct {
	// Previous holds the Bits last sent for the same unit and field, if HasPrevious.
	Previous    uint32
	HasPrevious bool
	// Repeated says that the value is the same as the previous one.
	Repeated bool
	Dropped  tables.Drop
	// Missed says that the value is dropped, and that the client holds another or none.
	Missed bool
}

// Unread is the definition of the bytes that no field takes.
var Unread = &tables.Field{Name: "unread", Type: tables.Bytes, Meaning: "bytes that no field takes"}

// Reset empties the tree for another body.
func (t *Tree) Reset(body []byte) {
	t.Body, t.Nodes, t.Ambiguous, t.at, t.shortText = body, t.Nodes[:0], false, 0, false
}

// Clone is a copy that stays valid when the tree is reused.
func (t *Tree) Clone() Tree {
	return Tree{Body: slices.Clone(t.Body), Nodes: slices.Clone(t.Nodes), Ambiguous: t.Ambiguous}
}

// Add appends a node, and gives its place.
func (t *Tree) Add(f *tables.Field, bits uint64, start, end int) int {
	t.push(f, bits, start, end)
	return len(t.Nodes) - 1
}

// push fills the node in place, which is much faster than copying one in.
func (t *Tree) push(f *tables.Field, bits uint64, start, end int) *Node {
	t.Nodes = append(t.Nodes, Node{})
	n := &t.Nodes[len(t.Nodes)-1]
	n.Field, n.Bits, n.Start, n.End = f, bits, uint32(start), uint32(end)
	return n
}

// Close ends the record or list at a place: it holds all that was added since.
func (t *Tree) Close(place, end int) {
	n := &t.Nodes[place]
	n.Span, n.End = uint32(len(t.Nodes)-place-1), uint32(end)
}

// AddUnread appends a node for the body's bytes from an offset on, if there are any.
func (t *Tree) AddUnread(from int) {
	if from < len(t.Body) {
		t.Add(Unread, 0, from, len(t.Body))
	}
}

// Surplus counts the bytes that no field takes.
func (t *Tree) Surplus() int {
	for i := len(t.Nodes) - 1; i >= 0; i-- {
		if n := &t.Nodes[i]; n.Field == Unread {
			return int(n.End - n.Start)
		} else if n.End > n.Start {
			break
		}
	}
	return 0
}

// Root is the place of the record that holds a body's own fields.
const Root = -1

// Inside is all the nodes that the one at a place holds, at any depth.
func (t *Tree) Inside(place int) []Node {
	if place == Root {
		return t.Nodes
	}
	return t.Nodes[place+1:][:t.Nodes[place].Span]
}

// Members yields the places of a record's own fields, or of a list's items.
func (t *Tree) Members(place int) iter.Seq[int] {
	return func(yield func(int) bool) {
		end := place + 1 + len(t.Inside(place))
		for i := place + 1; i < end && yield(i); i += 1 + int(t.Nodes[i].Span) {
		}
	}
}

// Find gives the place of a record's field.
func (t *Tree) Find(record int, name string) (place int, found bool) {
	for i, inside := 0, t.Inside(record); i < len(inside); i += 1 + int(inside[i].Span) {
		if n := &inside[i]; n.Name == name && !n.Null {
			return record + 1 + i, true
		}
	}
	return 0, false
}

// AppendPath appends a node's name from the root, such as movements[0].unit.
func (t *Tree) AppendPath(b []byte, place int) []byte {
	for parent := Root; parent != place; {
		index, holder := 0, parent
		for i := range t.Members(holder) {
			if parent = i; place <= i+int(t.Nodes[i].Span) {
				break
			}
			index++
		}
		switch {
		case holder == Root:
			b = append(b, t.Nodes[parent].Name...)
		case t.Nodes[holder].Type == tables.List:
			b = append(strconv.AppendInt(append(b, '['), int64(index), 10), ']')
		default:
			b = append(append(b, '.'), t.Nodes[parent].Name...)
		}
	}
	return b
}

// Bytes is a node's part of the body.
func (t *Tree) Bytes(n *Node) []byte { return t.Body[n.Start:n.End] }

// Text is a text without the zero that ends it and the bytes that follow. It may hold anything.
func (t *Tree) Text(n *Node) []byte { return t.Body[n.Start:][:n.Bits] }

// Vector is a vec2 or a vec3. A point's x and z are still packed.
func (t *Tree) Vector(n *Node) (x, y, z float32) {
	raw := t.Bytes(n)
	float := func(at int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(raw[at:])) }
	switch n.Type {
	case tables.Vec2:
		return float(0), 0, float(4)
	case tables.PackedPoint:
		return float32(int16(n.Bits)), float(2), float32(int16(n.Bits >> 48))
	}
	return float(0), float(4), float(8)
}

// Float32 is the value of a field of type tables.Float.
func (n *Node) Float32() float32 { return math.Float32frombits(uint32(n.Bits)) }

// Int is the value of a field that is not a float.
func (n *Node) Int() int64 {
	if n.Type == tables.Signed {
		return int64(int32(n.Bits))
	}
	return int64(n.Bits)
}

// Bool says that the value is not zero.
func (n *Node) Bool() bool { return n.Bits != 0 }

// Number is the value of any numeric field.
func (n *Node) Number() float64 {
	switch n.Type {
	case tables.Float:
		return float64(n.Float32())
	case tables.Double:
		return math.Float64frombits(n.Bits)
	case tables.UnsignedWide:
		return float64(n.Bits)
	}
	return float64(n.Int())
}

// Label is the name of an enumerated value, or "" if it has none.
func (n *Node) Label() string {
	if n.Type == tables.Enum && n.Bits < uint64(len(n.Names)) {
		return n.Names[n.Bits]
	}
	return ""
}

// UnusedBits is what a flags field holds above its named bits.
func (n *Node) UnusedBits() uint64 {
	if n.Type != tables.Flags {
		return 0
	}
	return n.Bits >> len(n.Names)
}

// Change is how far a number has moved since the previous one.
func (n *Node) Change() float64 {
	previous := Node{Field: n.Field, Bits: uint64(n.Previous)}
	return n.Number() - previous.Number()
}
