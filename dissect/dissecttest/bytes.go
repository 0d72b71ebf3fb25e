package dissecttest

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// U16 is a little-endian number.
func U16(n uint16) []byte { return binary.LittleEndian.AppendUint16(nil, n) }

// U32 is a little-endian number.
func U32(n uint32) []byte { return binary.LittleEndian.AppendUint32(nil, n) }

// F32 is a little-endian float.
func F32(f float32) []byte { return U32(math.Float32bits(f)) }

// Measured is a float as a packed run holds it.
func Measured(f float32) []byte {
	switch plain := F32(f); {
	case math.Float32bits(f) == 0:
		return []byte{0xFF}
	case plain[0] >= 0xFE:
		return append([]byte{0xFE}, plain...)
	default:
		return plain
	}
}

// Counted is an integer as a packed run holds it.
func Counted(n uint32) []byte { return binary.AppendUvarint(nil, uint64(n)) }

// A Group is a run with its number.
type Group struct {
	number uint8
	bytes  []byte
}

// Run is a packed group.
func Run(group uint8, mask uint32, values ...[]byte) Group {
	run := slices.Concat(values...)
	return Group{group, slices.Concat(U32(mask), []byte{byte(len(run))}, run)}
}

// FixedRun is a group of four-byte values.
func FixedRun(group uint8, mask uint32, values ...[]byte) Group {
	return Group{group, append(U32(mask), slices.Concat(values...)...)}
}

// Entry is a unit's groups, in the order given.
func Entry(id uint32, groups ...Group) []byte {
	entry := append([]byte{0}, U32(id)...)
	for _, g := range groups {
		entry[0] |= 1 << g.number
		entry = append(entry, g.bytes...)
	}
	return entry
}

// Batch is the body of a Replication.
func Batch(syncID uint32, entries ...[]byte) []byte {
	return slices.Concat(U32(syncID), []byte{byte(len(entries))}, slices.Concat(entries...))
}

// Tallies is the body of a ChampionStats. Tallies that are left out are zero or empty.
func Tallies(list *tables.TallyList, values Fields) []byte {
	var body []byte
	for _, field := range list.Fields {
		value := values[field.Name]
		if field.Type == tables.Text {
			body = append(body, U16(uint16(len(value)))...)
		} else if value == nil {
			value = U32(0)
		}
		body = append(body, value...)
	}
	return append(U32(uint32(len(body)+4)), body...)
}

// Container packs whole game messages under command 255, without its shorthands.
func Container(messages ...[]byte) []byte {
	packed := slices.Concat([]byte{0xFF, byte(len(messages)), byte(len(messages[0]))}, messages[0])
	for _, m := range messages[1:] {
		const headerSize, sizeFollows = 5, 63 << 2
		packed = slices.Concat(packed, []byte{sizeFollows}, m[:headerSize], []byte{byte(len(m) - headerSize)}, m[headerSize:])
	}
	return packed
}

// Carrying is the body of an EnterSight that carries messages.
func Carrying(messages ...[]byte) []byte {
	var block []byte
	for _, m := range messages {
		block = slices.Concat(block, U16(uint16(len(m))), m)
	}
	return append(U16(uint16(len(block))), block...)
}
