package render

import (
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// AppendJSONValue appends, in its JSON form, a value that holds no others.
func AppendJSONValue(b []byte, v dissect.Value) []byte {
	if v.Null {
		return append(b, "null"...)
	}
	switch v.Type {
	case tables.Float:
		return encode.AppendJSONFloat(b, v.Float32())
	case tables.Wide, tables.UnsignedWide:
		return append(AppendNumber(append(b, '"'), v), '"')
	case tables.Double:
		if !encode.Finite(v.Number()) {
			return encode.AppendJSONFloat(b, float32(v.Number()))
		}
	case tables.Bool:
		return strconv.AppendBool(b, v.Bool())
	case tables.Text:
		return encode.AppendJSONText(b, v.Text())
	case tables.Bytes:
		return encode.AppendJSONHex(b, v.Bytes())
	case tables.Secret:
		return encode.AppendJSONText(b, secretText)
	case tables.UnitID:
		return AppendJSONUnit(b, v.Unit())
	case tables.Enum:
		if label := v.Label(); label != "" {
			return append(append(append(b, '"'), label...), '"')
		}
	case tables.Hash, tables.Item:
		b = AppendNumber(append(b, `{"id":`...), v)
		if name := v.Label(); name != "" {
			b = encode.AppendJSONText(append(b, `,"name":`...), name)
		}
		return append(b, '}')
	case tables.Flags:
		b = append(b, '{')
		for bit, name := range v.Names {
			b = strconv.AppendBool(encode.AppendJSONKey(separate(b), name), v.Bits>>bit&1 != 0)
		}
		return append(b, '}')
	case tables.Vec2, tables.Vec3, tables.PackedPoint:
		return appendJSONPosition(b, v, v.Position())
	case tables.Path:
		b = append(b, '[')
		for at := range v.Path() {
			b = appendJSONPosition(separate(b), v, at)
		}
		return append(b, ']')
	case tables.RawRun:
		b = encode.AppendInt(append(b, `{"group":`...), int64(v.Group))
		b = strconv.AppendUint(append(b, `,"mask":`...), v.Bits, 10)
		return append(encode.AppendJSONHex(append(b, `,"hex":`...), v.Bytes()), '}')
	}
	return AppendNumber(b, v)
}

// secretText stands for a field that may hold a key.
const secretText = "(secret)"

func appendJSONPosition(b []byte, v dissect.Value, at dissect.Position) []byte {
	between := byte('{')
	for axis, number := range axes(v, at) {
		b, between = encode.AppendJSONFloat(encode.AppendJSONKey(append(b, between), axis), number), ','
	}
	return append(b, '}')
}

// separate appends the comma that goes before all but the first member or item.
func separate(b []byte) []byte {
	if last := b[len(b)-1]; last != '{' && last != '[' {
		return append(b, ',')
	}
	return b
}
