package dissect

import (
	"cmp"
	"iter"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
	"github.com/riftcap/riftcap/tables/names"
)

// A Value is a field of a message with what the wire holds for it. Its Type says
// which methods mean anything. It is valid for as long as its message is.
// A number also stands on its own, as Value{Node: node}.
type Value struct {
	*layout.Node
	message *Message
	place   int
}

// absent stands for a field that a body lacks. Every method gives it as zero or empty.
var absent = Value{Node: &layout.Node{Field: &tables.Field{}, Null: true}, message: &Message{}}

// At is the value at a place in the message's Nodes.
func (m *Message) At(place int) Value { return Value{&m.Nodes[place], m, place} }

// Field finds one of the body's own fields. It does not Exist if the build, a
// condition or an error leaves it out. Field panics if the name is one that the
// message has in no build; [builds.Message.Field] checks a name beforehand.
func (m *Message) Field(name string) Value { return m.checked(m.Find(name), name) }

// Find is Field for code that takes several kinds of message, of which some never have the field.
func (m *Message) Find(name string) Value { return m.find(layout.Root, name) }

func (m *Message) find(record int, name string) Value {
	if place, found := m.Tree.Find(record, name); found {
		return m.At(place)
	}
	return absent
}

func (m *Message) checked(v Value, name string) Value {
	if !v.Exists() && m.Type != nil {
		if _, err := m.Type.Field(name); err != nil {
			panic(err)
		}
	}
	return v
}

// Exists says that the body has the field.
func (v Value) Exists() bool { return !v.Null }

// Member finds a field of a record, as [Message.Field] does.
func (v Value) Member(name string) Value {
	if !v.Exists() {
		return absent
	}
	return v.message.checked(v.message.find(v.place, name), name)
}

// Items yields the items of a list, or the fields of a record.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Span == 0 {
			return
		}
		for place := range v.message.Members(v.place) {
			if item := v.message.At(place); item.Exists() && !yield(item) {
				return
			}
		}
	}
}

// Bytes is the value's part of the body.
func (v Value) Bytes() []byte { return v.message.Bytes(v.Node) }

// Text is a text without the zero that ends it. It comes from the wire, and may be anything.
func (v Value) Text() []byte { return v.message.Text(v.Node) }

// Unit is the unit that the value names, or nil if it does not Exist.
func (v Value) Unit() *Unit {
	if !v.Exists() {
		return nil
	}
	if v.message.lookups != nil {
		return v.message.lookups[v.place].unit
	}
	return v.message.Conn.Unit(uint32(v.Bits))
}

// EntryUnit is the unit that an item of a list is about, or nil.
func (v Value) EntryUnit() *Unit {
	if v.Type == tables.UnitID {
		return v.Unit()
	}
	for place := range v.message.Members(v.place) {
		if v.message.Nodes[place].NamesEntry() {
			return v.message.At(place).Unit()
		}
	}
	return nil
}

// Label is the name of an enumerated value, an item or what a hash stands for, or "" if it has none.
func (v Value) Label() string {
	switch v.Type {
	case tables.Hash:
		if v.message.lookups != nil {
			return v.message.lookups[v.place].name
		}
		return cmp.Or(v.message.namesAhead, v.message.Conn.Names).Name(uint32(v.Bits))
	case tables.Item:
		build := v.message.Conn.Build
		return names.Item(uint32(v.Bits), int(build.From), int(build.To))
	}
	return v.Node.Label()
}

// A Position is a place or a direction in game units. X runs right and Z up the map, and Y is the height.
type Position struct {
	X, Y, Z float32
	// FromOrigin says that the map is not known, so that X and Z count from its origin and not from its corner.
	FromOrigin bool
}

// Position is the value of a vec2, a vec3 or a packed point.
func (v Value) Position() (at Position) {
	if v.Exists() {
		at.X, at.Y, at.Z = v.message.Vector(v.Node)
	}
	if v.Type == tables.PackedPoint {
		return unpack(at, tables.MapByNumber(v.message.Conn.Map))
	}
	return at
}

// Path yields the points of a packed path.
func (v Value) Path() iter.Seq[Position] {
	return func(yield func(Position) bool) {
		if !v.Exists() {
			return
		}
		ground := tables.MapByNumber(v.message.Conn.Map)
		for x, z := range v.message.Waypoints(v.Node) {
			if !yield(unpack(Position{X: float32(x), Z: float32(z)}, ground)) {
				return
			}
		}
	}
}

func unpack(packed Position, ground *tables.Map) Position {
	const step = 2
	if ground == nil {
		return Position{step * packed.X, packed.Y, step * packed.Z, true}
	}
	return Position{ground.Origin.X + step*packed.X, packed.Y, ground.Origin.Z + step*packed.Z, false}
}
