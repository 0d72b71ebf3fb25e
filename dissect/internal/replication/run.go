package replication

import (
	"encoding/binary"
	"math/bits"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A Run is one group's values in a Replication entry.
type Run struct {
	Bytes []byte
	// Start is where Bytes begin in the body.
	Start uint32
	Mask  uint32
	Group uint8
	// Packed values vary in width. Otherwise each takes four bytes.
	Packed bool
	Fault  Fault
}

// A Fault says why some or all of a run's values were not read.
type Fault uint8

const (
	NoFault Fault = iota
	// WrongLength: under the unit's table the values do not end on the run's length.
	WrongLength
	// UnknownBit: the unit's table lacks a bit. The values below it are read.
	UnknownBit
	// Unrecorded: the build's table is not known at a bit. The values below it are read.
	Unrecorded
	// Ambiguous: the tables that the unit may have disagree.
	Ambiguous
)

func (f Fault) String() string {
	return [...]string{
		"", "does not end on its length under the unit's table", "has a bit that the unit's table lacks",
		"has a bit that is not recorded for this build", "reads differently under the tables that the unit may have",
	}[f]
}

// The first bytes that make a packed float something other than four plain bytes.
const (
	FloatEscape = 0xFE
	FloatZero   = 0xFF
)

// Fits says whether a table can be the one that the run was written by.
func (r *Run) Fits(t *tables.Table) bool {
	var scratch [32]layout.Node
	_, fault := r.read(t, scratch[:0])
	return fault.fits()
}

func (f Fault) fits() bool { return f == NoFault || f == Unrecorded }

// read appends the values that the run holds under a table.
func (r *Run) read(t *tables.Table, values []layout.Node) ([]layout.Node, Fault) {
	fault, readable := NoFault, r.Mask
	if unknown := r.Mask &^ t.Known[r.Group]; unknown != 0 {
		fault, readable = Unrecorded, r.Mask&^unknown
		if r.Mask&^t.Possible[r.Group] != 0 {
			if fault = UnknownBit; !t.Whole() {
				// A table that is partly a guess is wrong for this unit.
				return values, fault
			}
		}
		if r.Packed {
			readable &= unknown&-unknown - 1
		}
	}
	before, rows, rest := len(values), &t.Rows[r.Group], r.Bytes
	for ; readable != 0; readable &= readable - 1 {
		bit := bits.TrailingZeros32(readable) & 31
		var number uint32
		var size int
		switch {
		case !r.Packed:
			rest = r.Bytes[4*bits.OnesCount32(r.Mask&(1<<bit-1)):]
			number, size = binary.LittleEndian.Uint32(rest), 4
		case t.Measured[r.Group]>>bit&1 != 0:
			number, size = ReadMeasured(rest)
		default:
			number, size = ReadCounted(rest)
		}
		if size == 0 {
			return values[:before], WrongLength
		}
		values = append(values, layout.Node{})
		v := &values[len(values)-1]
		v.Field, v.Bits, v.Group, v.Bit = rows[bit], uint64(number), r.Group, uint8(bit)
		v.Start = r.Start + uint32(len(r.Bytes)-len(rest))
		v.End, rest = v.Start+uint32(size), rest[size:]
	}
	if fault == NoFault && len(rest) != 0 {
		return values[:before], WrongLength
	}
	return values, fault
}

// ReadMeasured reads a packed float's bits. The size is 0 if b is too short.
func ReadMeasured(b []byte) (number uint32, size int) {
	switch {
	case len(b) >= 4 && b[0] < FloatEscape:
		return binary.LittleEndian.Uint32(b), 4
	case len(b) >= 1 && b[0] == FloatZero:
		return 0, 1
	case len(b) >= 5:
		return binary.LittleEndian.Uint32(b[1:]), 5
	}
	return 0, 0
}

// ReadCounted reads a packed integer. The size is 0 if it does not end within b or five bytes.
func ReadCounted(b []byte) (number uint32, size int) {
	wide, size := binary.Uvarint(b[:min(len(b), binary.MaxVarintLen32)])
	return uint32(wide), size
}
