// Package wire reads the little-endian numbers that payloads and recordings are made of.
package wire

import "encoding/binary"

// A Cursor reads from the front of Rest. Once a read finds too few bytes, Short
// is set and every read gives zero, so a parser checks once, at its end.
type Cursor struct {
	Rest  []byte
	Short bool
}

// Take gives the next n bytes, or nil.
func (c *Cursor) Take(n uint32) []byte {
	if uint64(n) > uint64(len(c.Rest)) {
		*c = Cursor{Short: true}
		return nil
	}
	taken := c.Rest[:n]
	c.Rest = c.Rest[n:]
	return taken
}

// U8 reads one byte.
func (c *Cursor) U8() uint8 {
	if b := c.Take(1); b != nil {
		return b[0]
	}
	return 0
}

// U16 reads two bytes.
func (c *Cursor) U16() uint16 {
	if b := c.Take(2); b != nil {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

// U32 reads four bytes.
func (c *Cursor) U32() uint32 {
	if b := c.Take(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// U64 reads eight bytes.
func (c *Cursor) U64() uint64 { return uint64(c.U32()) | uint64(c.U32())<<32 }
