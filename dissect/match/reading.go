package match

import (
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// A Reading is a number as it was last stated. The zero value was never stated.
type Reading struct {
	// Field is nil if the number was never stated.
	Field *tables.Field
	Bits  uint32
	At    Moment
}

// Known says that the number was stated.
func (r Reading) Known() bool { return r.Field != nil }

// Value is a Known reading as a value.
func (r Reading) Value() dissect.Value {
	return dissect.Value{Node: &layout.Node{Field: r.Field, Bits: uint64(r.Bits)}}
}

// Number is the reading, or 0 if it is not Known.
func (r Reading) Number() float64 {
	if !r.Known() {
		return 0
	}
	return r.Value().Number()
}

func readingOf(v *layout.Node, at Moment) Reading { return Reading{v.Field, uint32(v.Bits), at} }
