package dissect

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// A candidateKey is a cipher to try. The zero value is the finding that none fits.
type candidateKey struct {
	cipher *ecb.Cipher
	state  KeyState
}

type keyring []candidateKey

func newKeyring(given []Key) (ring keyring) {
	for _, key := range given {
		for _, cipher := range key.readings {
			ring = append(ring, candidateKey{cipher, KeyGiven})
		}
	}
	published, _ := ParseKey(publishedKey)
	return append(ring, candidateKey{published.readings[0], KeyPublished}, candidateKey{nil, KeyNotNeeded})
}

// proven finds the key that a Register's proof was made with.
func (ring keyring) proven(r register) candidateKey {
	for _, key := range ring {
		if bytes.Equal(deciphered(key.cipher, r.part("proof")), r.part("playerId")) {
			return key
		}
	}
	return candidateKey{}
}

// A keySearch finds one connection's key: by its Register's proof or, where the
// capture lacks that, by which key makes its payloads open as messages do.
type keySearch struct {
	ring  keyring
	tried []string
	// odds has, for each key, the evidence for it in bits.
	odds []int
	// mayBeClear says that the client has no key. Without that, clear bytes are no evidence: other programs' look the same.
	mayBeClear bool
	// version is what the Register says, which needs no key.
	version    string
	registered bool
}

// search begins with the odds on the key that the same client had before, if any.
func (ring keyring) search(earlier candidateKey) *keySearch {
	s := &keySearch{ring: ring, odds: make([]int, len(ring)), mayBeClear: earlier.state == KeyNotNeeded}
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

func (s *keySearch) try(e *enet.Envelope, payload []byte) (key candidateKey, settled bool) {
	if r, isRegister := readRegister(e, payload); isRegister {
		s.version, _ = r.version()
		s.registered = true
		key = s.ring.proven(r)
		// A proof that is a plain copy says nothing about what the server does.
		s.mayBeClear = key.state == KeyNotNeeded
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
		if candidate.cipher != nil || s.mayBeClear {
			s.odds[i] = max(s.odds[i]+evidenceOfMessage(deciphered(candidate.cipher, opening), newHeader), 0)
		}
	}
	return s.best(decisiveBits)
}

// best is the likeliest key, if it has so many bits of evidence.
func (s *keySearch) best(bits int) (key candidateKey, enough bool) {
	if most := slices.Max(s.odds); most >= bits {
		return s.ring[slices.Index(s.odds, most)], true
	}
	return key, false
}

// evidenceOfMessage weighs the net id in a message's header, and those that its body may open with.
func evidenceOfMessage(opening []byte, newHeader bool) (bits int) {
	idAt := func(offset int) uint32 { return binary.LittleEndian.Uint32(opening[offset:]) }
	made := func(offset int) bool {
		return offset+4 <= len(opening) && (idAt(offset)^firstMadeID)>>(32-madeIDBits) == 0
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

// deciphered is a deciphered copy. A nil cipher leaves it as it is.
func deciphered(cipher *ecb.Cipher, b []byte) []byte {
	b = bytes.Clone(b)
	if cipher != nil {
		cipher.Decipher(b)
	}
	return b
}

// A register is a client's Register, read before the build is known.
type register struct {
	payload []byte
	fields  *layout.Tree
}

func readRegister(e *enet.Envelope, payload []byte) (register, bool) {
	if e.Channel != builds.RegistrationChannel || e.Sender != builds.Client || len(payload) == 0 || payload[0] != 0 {
		return register{}, false
	}
	for _, l := range builds.Register.Forms() {
		if fields := new(layout.Tree); l.Size == len(payload)-1 && l.Decode(fields, payload[1:]) == nil {
			return register{payload, fields}, true
		}
	}
	return register{}, false
}

func (r register) part(name string) []byte {
	place, found := r.fields.Find(layout.Root, name)
	if !found {
		return nil
	}
	n := &r.fields.Nodes[place]
	return r.payload[1+n.Start : 1+n.End]
}

func (r register) version() (string, bool) {
	number := r.part("version")
	if number == nil {
		return "", false
	}
	return builds.RegisteredVersion(binary.LittleEndian.Uint32(number))
}

func (r register) withProofDeciphered(cipher *ecb.Cipher) []byte {
	r.payload = bytes.Clone(r.payload)
	if proof := r.part("proof"); cipher != nil && !bytes.Equal(proof, r.part("playerId")) {
		cipher.Decipher(proof)
	}
	return r.payload
}
