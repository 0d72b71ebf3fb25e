package keys

import (
	"encoding/binary"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/tables"
)

// A Search finds one connection's key: by its Register's proof or, where the
// capture lacks that, by which key makes its payloads open as messages do.
type Search struct {
	ring  Ring
	tried []string
	// odds has, for each key, the evidence for it in bits.
	odds []int
	// mayBeClear says that the client has no key. Without that, clear bytes are no evidence: other programs' look the same.
	mayBeClear bool
	// Version is what the Register says, which needs no key.
	Version string
	// Registered says that a Register was among the payloads.
	Registered bool
}

// Search begins with the odds on the key that the same client had before, if any.
func (ring Ring) Search(earlier Candidate) *Search {
	s := &Search{ring: ring, odds: make([]int, len(ring)), mayBeClear: earlier.State == NotNeeded}
	if i := slices.Index(ring, earlier); i >= 0 {
		s.odds[i] = decisiveBits - madeIDBits
	}
	return s
}

// A wrong key gives random bytes, which pass for a net id this rarely.
const (
	zeroIDBits   = 32
	madeIDBits   = 12
	missBits     = -4
	decisiveBits = 32
	// likelyBits is enough once no more evidence will come.
	likelyBits = 24
)

// Try weighs a payload, and says whether that settles which key fits, or that none does.
func (s *Search) Try(e *enet.Envelope, payload []byte) (key Candidate, settled bool) {
	if r, isRegister := ReadRegister(e, payload); isRegister {
		s.Version, _ = r.Version()
		s.Registered = true
		key = s.ring.Proven(r)
		// A client that sends its proof unenciphered does not show whether the server enciphers.
		s.mayBeClear = key.State == NotNeeded
		return key, !s.mayBeClear
	}
	opening := payload[:min(len(payload)/ecb.BlockSize, 2)*ecb.BlockSize]
	// Equal blocks decipher alike, so a repeat is no further evidence.
	if !builds.IsGameChannel(e.Channel) || len(opening) == 0 || slices.Contains(s.tried, string(opening)) {
		return key, false
	}
	newHeader := !slices.ContainsFunc(s.tried, func(old string) bool { return old[:ecb.BlockSize] == string(opening[:ecb.BlockSize]) })
	s.tried = append(s.tried, string(opening))
	for i, candidate := range s.ring {
		if candidate.Cipher != nil || s.mayBeClear {
			s.odds[i] = max(s.odds[i]+evidenceOfMessage(candidate.Deciphered(opening), newHeader), 0)
		}
	}
	return s.best(decisiveBits)
}

// Likely is the key to settle for, once no more payloads will be tried.
func (s *Search) Likely() (key Candidate, found bool) { return s.best(likelyBits) }

// best is the likeliest key, if it has so many bits of evidence.
func (s *Search) best(bits int) (key Candidate, enough bool) {
	if most := slices.Max(s.odds); most >= bits {
		return s.ring[slices.Index(s.odds, most)], true
	}
	return key, false
}

// evidenceOfMessage weighs the net id in a message's header, and those that its body may open with.
func evidenceOfMessage(opening []byte, newHeader bool) (bits int) {
	idAt := func(offset int) uint32 { return binary.LittleEndian.Uint32(opening[offset:]) }
	made := func(offset int) bool {
		return offset+4 <= len(opening) && (idAt(offset)^tables.FirstMadeID)>>(32-madeIDBits) == 0
	}
	at := 1
	if opening[0] == builds.ContainerCommand {
		at = 4
	}
	switch {
	case idAt(at) == 0 && opening[0] != 0:
		bits = zeroIDBits
	case made(at):
		bits = madeIDBits
	default:
		return missBits
	}
	if !newHeader {
		bits = 0
	}
	for at += 4; made(at); at += 4 {
		bits += madeIDBits
	}
	return bits
}
