package layout

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// A packed path opens with two flag bits for each point after the first, in
// whole bytes. A set bit makes that coordinate an i8 step from the point before,
// and a clear one an i16 as the first point's are.

func flagBytes(points int) int { return (points + 2) / 4 }

// isStep takes a coordinate's number among those after the first point.
func isStep(flags []byte, coordinate int) bool { return flags[coordinate/8]>>(coordinate%8)&1 != 0 }

func countSteps(flags []byte, coordinates int) (steps int) {
	for i := 0; coordinates > 0; i, coordinates = i+1, coordinates-8 {
		steps += bits.OnesCount8(flags[i] << max(8-coordinates, 0))
	}
	return steps
}

func (t *Tree) readPath(s *step, points int64) outcome {
	rest := t.Body[t.at:]
	switch {
	case points <= 0:
		t.add(s, 0, 0)
		return done
	case points > int64(len(rest)):
		return t.fail(s, tooShort)
	}
	size := flagBytes(int(points)) + 4*int(points) - countSteps(rest, 2*(int(points)-1))
	if size > len(rest) {
		return t.fail(s, tooShort)
	}
	t.add(s, uint64(points), size)
	return done
}

// Waypoints yields the x and z of a path's points, still in steps of two game units from the map's origin.
func (t *Tree) Waypoints(n *Node) iter.Seq2[int, int] {
	return func(yield func(x, z int) bool) {
		flags := t.Bytes(n)
		rest := flags[flagBytes(int(n.Bits)):]
		var point [2]int
		for i := range int(n.Bits) {
			for axis := range point {
				if i > 0 && isStep(flags, 2*(i-1)+axis) {
					point[axis], rest = point[axis]+int(int8(rest[0])), rest[1:]
				} else {
					point[axis], rest = int(int16(binary.LittleEndian.Uint16(rest))), rest[2:]
				}
			}
			if !yield(point[0], point[1]) {
				return
			}
		}
	}
}
