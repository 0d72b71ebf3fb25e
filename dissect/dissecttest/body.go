package dissecttest

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// Fields are the bytes of a body's fields by their path, such as "amount", "_count" or "movements[0].unit".
// An enumerated value may be given by its name. Fields that are left out are zero, and paths that the build lacks are ignored.
type Fields map[string][]byte

// Body lays fields out as the build does. It has an optional tail only as far as the fields reach into it.
func (c *Client) Body(m *builds.Message, fields Fields) []byte {
	l := slices.Concat(c.Build.Layouts(m), builds.Newest().Layouts(m))[0]
	const room = 2048
	body, least := make([]byte, l.Size+room), l.Size
	var tree layout.Tree
	// A field may move those that follow it, so the body is read anew after each.
	for left, progress := maps.Clone(fields), true; progress; {
		_ = l.Decode(&tree, body)
		progress = false
		for place := range tree.Nodes {
			path := string(tree.AppendPath(nil, place))
			if value, given := left[path]; given {
				least, progress = max(least, write(body, &tree.Nodes[place], value)), true
				delete(left, path)
				break
			}
		}
	}
	for size := least; size < len(body); size++ {
		if l.Decode(&tree, body[:size]) == nil && tree.Surplus() == 0 {
			return body[:size]
		}
	}
	panic("the fields make no body of " + m.Name)
}

// write gives the end of what it wrote.
func write(body []byte, n *layout.Node, value []byte) (end int) {
	if number := slices.Index(n.Names, string(value)); n.Type == tables.Enum && number >= 0 {
		value = U32(uint32(number))
	}
	if n.Width > 0 {
		number := binary.LittleEndian.Uint64(append(slices.Clone(value), make([]byte, 8)...))
		word := binary.LittleEndian.Uint64(body[n.Start:]) | number&(1<<n.Width-1)<<n.Shift
		value = binary.LittleEndian.AppendUint64(nil, word)
	}
	if n.Type == tables.Path {
		return int(n.Start) + copy(body[n.Start:], value)
	}
	return int(n.Start) + copy(body[n.Start:n.End], value)
}

// Vector is a vec2 or a vec3.
func Vector(coordinates ...float32) (raw []byte) {
	for _, number := range coordinates {
		raw = append(raw, F32(number)...)
	}
	return raw
}

// Path packs points on a map. The layout's _pointCount has to say how many they are.
func Path(mapNumber int, points ...tables.Point) []byte {
	origin, raw := tables.MapByNumber(mapNumber).Origin, make([]byte, (len(points)+2)/4)
	for _, p := range points {
		raw = slices.Concat(raw, U16(uint16(int16((p.X-origin.X)/2))), U16(uint16(int16((p.Z-origin.Z)/2))))
	}
	return raw
}
