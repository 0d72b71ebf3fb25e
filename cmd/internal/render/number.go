// Package render writes events as an annotated table, JSON lines or CSV. Its
// writers append to one buffer and allocate nothing for a value. The views
// share its forms of values and units, and its grids and colours.
package render

import (
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// AppendNumber appends a numeric value.
func AppendNumber(b []byte, v *dissect.Value) []byte {
	if v.Type == tables.Float {
		return encode.AppendFloat(b, v.Float32())
	}
	return strconv.AppendInt(b, v.Int(), 10)
}
