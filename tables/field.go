// Package tables says what the numbers on the wire mean: the unit tables that
// Replication is read by, the tally lists of ChampionStats, and the objects
// that a map holds. It is data. Which table a build uses is for package builds
// to say.
package tables

import "strconv"

// A Style is how a number is explained to a reader.
type Style uint8

const (
	Plain         Style = iota
	Percent             // a fraction that the client shows as a percentage
	Reduction           // a fraction that is negative where it helps
	ShareLeft           // a fraction that is 1 where it does nothing
	Multiplier          // a factor on a base figure
	Countdown           // a moment on the match clock
	YesNo               // 0 or 1
	SpellSlots          // a bit for each spell slot from 0
	UpperSlots          // a bit for each spell slot from 32
	SummonerSlots       // a bit for each summoner spell, from bit 4
	ActionBits          // a bit for each thing a unit can do or suffers
	TargetTeams         // which sides may aim at a unit
	SideNumber          // 100, 200 or 300
	Origin              // the unit that the message's other values come from
	Seconds             // a length of time
	Milliseconds        // the same in thousandths
	Moment              // a reading of the match clock
	TimerStart          // the reading at which the game timer shows 0:00
	SpellSlot           // the number of a spell slot
	InventorySlot       // the number of an inventory slot
	TooltipSlot         // the number of a buff's or a spell's tooltip
	Mastery             // the hash of a mastery's number
	Heading             // a number that frames the message's values, and is not one of them
	Inline              // a unit whose members stand in the record that holds it
	Placed              // a record of replicated values, each with its group and bit
)

// A Field is one meaning. It has one name in every table and build.
type Field struct {
	Name    string
	Type    Type
	Meaning string
	Style   Style
	// Max is the field that this one is shown out of.
	Max *Field
	// Names are the bits of a Flags field or the values of an Enum.
	Names []string
	// Index is the field's place in Fields, for lookup tables. A message's fields have none.
	Index int

	// Members are the fields of a Record, or the one item of a List.
	Members []*Field
	// Empty tells the empty places of a List that has a fixed size.
	Empty *EmptyMark
	// Bare is an Enum as a plain number, for when its names are in doubt.
	Bare *Field
	// Written is the field's line in its layout.
	Written string
	// Shift and Width place a field that takes only some bits of its bytes.
	Shift, Width uint8
	// Subject marks the field that holds the unit which the message is about.
	Subject bool
	// Entry marks an item of a list that is about a unit of its own: the unit, or a record with a field that NamesEntry.
	Entry bool
	// Optional marks a field that a condition may leave out.
	Optional bool
	// Flat marks a record or list whose name is left out of the paths of what it holds.
	Flat bool
}

// An EmptyMark is the number that an empty place holds, in a Member if the place is a record.
type EmptyMark struct {
	Member string
	Value  float64
}

// NamesEntry says that the field, in a record that is an Entry, holds the entry's unit.
func (f *Field) NamesEntry() bool { return f.Type == UnitID && f.Name == "unit" }

var fields []*Field

// Define registers a field. It is for package initialisation only.
func Define(f Field) *Field {
	f.Index = len(fields)
	fields = append(fields, &f)
	return &f
}

// Fields lists every replicated value and every tally.
func Fields() []*Field { return fields }

var unnamed = func() (all [Groups][32][2]*Field) {
	for group := range all {
		for bit := range all[group] {
			name := "g" + strconv.Itoa(group) + "b" + strconv.Itoa(bit)
			all[group][bit] = [2]*Field{Define(Field{Name: name}), Define(Field{Name: name, Type: Float})}
		}
	}
	return all
}()

// Unnamed stands for a value whose shape is known and whose meaning is not.
func Unnamed(group, bit int, shape Type) *Field {
	if shape == Float {
		return unnamed[group][bit][1]
	}
	return unnamed[group][bit][0]
}

// Named says whether the field's meaning is known.
func (f *Field) Named() bool { return f.Meaning != "" }

// Shared is what two readings of one bit agree on: the field, its shape alone,
// or nothing.
func Shared(a, b *Field, group, bit int) *Field {
	switch {
	case a == b:
		return a
	case a == nil || b == nil || a.Type != b.Type:
		return nil
	}
	return Unnamed(group, bit, a.Type)
}

// Frames says that the field tells what the values beside it are about, and so has no row of its own.
func (f *Field) Frames() bool { return f.Subject || f.Style == Heading || f.Style == Inline }
