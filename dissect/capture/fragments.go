package capture

import (
	"bytes"
	"net/netip"
	"slices"
	"time"
)

// fragmentUnit divides every fragment's offset, and its length unless it is the
// last.
const fragmentUnit = 8

type fragmentKey struct {
	src, dst netip.Addr
	id       uint32
}

type fragment struct {
	data   []byte
	offset int
	more   bool
}

func (f fragment) end() int { return f.offset + len(f.data) }

// reassembler joins IPv4 and IPv6 fragments. gopacket's ip4defrag does only the
// first, without a bound, and refuses a last piece of under 8 bytes.
type reassembler struct {
	// lost counts a datagram from its first piece until its last, so it is
	// right wherever the capture ends.
	lost *int

	// Finished datagrams stay, so that a doubled piece is known for what it is.
	byKey  map[fragmentKey]*assembly
	slots  [MaxFragmented]*assembly
	oldest int
}

// add gives the payload that piece completes, valid until the next call, or nil.
func (r *reassembler) add(key fragmentKey, piece fragment, now time.Time) []byte {
	a := r.byKey[key]
	if a == nil || now.Sub(a.began).Abs() > FragmentTimeout || a.contradicts(piece) {
		a = r.begin(key, now)
	}
	if piece.end() > MaxDatagram || a.complete() {
		return nil
	}
	a.insert(piece)
	if !a.complete() {
		return nil
	}
	*r.lost--
	return a.data
}

// begin starts a datagram in the place of the oldest, reusing its buffer.
func (r *reassembler) begin(key fragmentKey, now time.Time) *assembly {
	if r.byKey == nil {
		r.byKey = map[fragmentKey]*assembly{}
	}
	a := r.slots[r.oldest]
	if a == nil {
		a = new(assembly)
		r.slots[r.oldest] = a
	} else if r.byKey[a.key] == a {
		delete(r.byKey, a.key)
	}
	r.oldest = (r.oldest + 1) % MaxFragmented
	*a = assembly{key: key, began: now, data: a.data[:0]}
	r.byKey[key] = a
	*r.lost++
	return a
}

// assembly is one datagram being joined.
type assembly struct {
	key      fragmentKey
	began    time.Time
	data     []byte                                     // as long as the furthest piece reaches
	units    [(MaxDatagram + 1) / fragmentUnit / 8]byte // a bit for each unit of data that has arrived
	received int                                        // bytes
	ended    bool                                       // the last piece has arrived
}

func (a *assembly) complete() bool { return a.ended && a.received == len(a.data) }

// unit locates the bit for the unit at offset.
func (a *assembly) unit(offset int) (cell *byte, bit byte) {
	n := offset / fragmentUnit
	return &a.units[n/8], 1 << (n % 8)
}

// contradicts says that piece belongs to another datagram with the same id.
func (a *assembly) contradicts(piece fragment) bool {
	if a.ended && piece.end() > len(a.data) || !piece.more && piece.end() < len(a.data) {
		return true
	}
	for at := piece.offset; at < min(piece.end(), len(a.data)); at += fragmentUnit {
		to := min(at+fragmentUnit, piece.end())
		cell, bit := a.unit(at)
		if *cell&bit != 0 && !bytes.Equal(a.data[at:to], piece.data[at-piece.offset:to-piece.offset]) {
			return true
		}
	}
	return false
}

func (a *assembly) insert(piece fragment) {
	if missing := piece.end() - len(a.data); missing > 0 {
		a.data = slices.Grow(a.data, missing)[:piece.end()]
	}
	copy(a.data[piece.offset:], piece.data)
	for at := piece.offset; at < piece.end(); at += fragmentUnit {
		if cell, bit := a.unit(at); *cell&bit == 0 {
			*cell |= bit
			a.received += min(fragmentUnit, piece.end()-at)
		}
	}
	a.ended = a.ended || !piece.more
}
