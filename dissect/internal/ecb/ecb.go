// Package ecb deciphers Blowfish in ECB mode, four blocks at a time. One block
// keeps a processor waiting on table look-ups; independent blocks overlap them.
// The key schedule is x/crypto's.
package ecb

import (
	"encoding/binary"
	"reflect"

	"golang.org/x/crypto/blowfish"
)

// BlockSize is in bytes.
const BlockSize = blowfish.BlockSize

const lanes = 4

// A Cipher is an expanded key. It is safe for concurrent use.
type Cipher struct {
	s [4][256]uint32
	p [18]uint32
}

// New expands a key of 1 to 56 bytes.
func New(key []byte) (*Cipher, error) {
	expanded, err := blowfish.NewCipher(key)
	if err != nil {
		return nil, err
	}
	// x/crypto does not export its schedule. The tests fail if its fields change.
	schedule := reflect.ValueOf(expanded).Elem()
	c := new(Cipher)
	for name, words := range map[string][]uint32{"p": c.p[:], "s0": c.s[0][:], "s1": c.s[1][:], "s2": c.s[2][:], "s3": c.s[3][:]} {
		source := schedule.FieldByName(name)
		for i := range words {
			words[i] = uint32(source.Index(i).Uint())
		}
	}
	return c, nil
}

// Decipher deciphers the whole blocks of data in place and leaves a shorter tail as it is.
func (c *Cipher) Decipher(data []byte) {
	var offsets [64]uint32
	for len(data) >= BlockSize {
		count := min(len(data)/BlockSize, len(offsets))
		c.DecipherAt(data, AppendBlocks(offsets[:0], 0, uint32(count*BlockSize)))
		data = data[count*BlockSize:]
	}
}

// AppendBlocks appends the offset of each whole block from start to end.
func AppendBlocks(offsets []uint32, start, end uint32) []uint32 {
	for ; start+BlockSize <= end; start += BlockSize {
		offsets = append(offsets, start)
	}
	return offsets
}

// DecipherAt deciphers, in place, the blocks that begin at the offsets.
func (c *Cipher) DecipherAt(data []byte, offsets []uint32) {
	for last := len(offsets) - 1; last >= 0; last -= lanes {
		// Spare lanes repeat a block, which is harmless as all are read before any is written.
		c.decipher(
			(*[BlockSize]byte)(data[offsets[last]:]),
			(*[BlockSize]byte)(data[offsets[max(last-1, 0)]:]),
			(*[BlockSize]byte)(data[offsets[max(last-2, 0)]:]),
			(*[BlockSize]byte)(data[offsets[max(last-3, 0)]:]))
	}
}

func (c *Cipher) decipher(b0, b1, b2, b3 *[BlockSize]byte) {
	l0, r0 := c.load(b0)
	l1, r1 := c.load(b1)
	l2, r2 := c.load(b2)
	l3, r3 := c.load(b3)
	// Unrolled, the compiler puts the lanes one after another again.
	for round := 16; round > 0; round-- {
		key := c.p[round]
		l0, r0 = r0^key^c.mix(l0), l0
		l1, r1 = r1^key^c.mix(l1), l1
		l2, r2 = r2^key^c.mix(l2), l2
		l3, r3 = r3^key^c.mix(l3), l3
	}
	c.store(b0, l0, r0)
	c.store(b1, l1, r1)
	c.store(b2, l2, r2)
	c.store(b3, l3, r3)
}

func (c *Cipher) mix(x uint32) uint32 {
	return ((c.s[0][x>>24] + c.s[1][byte(x>>16)]) ^ c.s[2][byte(x>>8)]) + c.s[3][byte(x)]
}

func (c *Cipher) load(block *[BlockSize]byte) (l, r uint32) {
	return binary.BigEndian.Uint32(block[:]) ^ c.p[17], binary.BigEndian.Uint32(block[4:])
}

func (c *Cipher) store(block *[BlockSize]byte, l, r uint32) {
	binary.BigEndian.PutUint64(block[:], uint64(r^c.p[0])<<32|uint64(l))
}
