// Package render writes events as an annotated table, JSON lines or CSV. Its
// writers walk a message's tree and name no message. They append to one buffer
// and allocate nothing for a value. The views share its forms of values and
// units, and its grids and colours.
package render

import (
	"iter"
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// AppendNumber appends a numeric value.
func AppendNumber(b []byte, v dissect.Value) []byte {
	switch v.Type {
	case tables.Float:
		return encode.AppendFloat(b, v.Float32())
	case tables.Double:
		return strconv.AppendFloat(b, v.Number(), 'g', -1, 64)
	case tables.UnsignedWide:
		return strconv.AppendUint(b, v.Bits, 10)
	}
	return encode.AppendInt(b, v.Int())
}

// axes yields the name and number of each coordinate that a position, or a point of a path, has.
func axes(v dissect.Value, at dissect.Position) iter.Seq2[string, float32] {
	return func(yield func(string, float32) bool) {
		x, z := "x", "z"
		if at.FromOrigin {
			x, z = "dx", "dz"
		}
		onGround := v.Type == tables.Vec2 || v.Type == tables.Path
		_ = yield(x, at.X) && (onGround || yield("y", at.Y)) && yield(z, at.Z)
	}
}
