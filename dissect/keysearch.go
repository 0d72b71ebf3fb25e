package dissect

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/riftcap/riftcap/builds"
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
		if decipherBlock(key.cipher, r.part("proof")) == [ecb.BlockSize]byte(r.part("playerId")) {
			return key
		}
	}
	return candidateKey{}
}

// A keySearch finds one connection's key: by its Register's proof or, where the
// capture lacks that, by which key makes its payloads open as messages do.
type keySearch struct {
	ring  keyring
	tried [][ecb.BlockSize]byte
	// odds has, for each key, the evidence for it in bits.
	odds []int
	// mayBeClear says that the client has no key. Without that, clear bytes are no evidence: other programs' look the same.
	mayBeClear bool
	// version is what the Register says, which needs no key.
	version    string
	registered bool
}

func (ring keyring) search() *keySearch { return &keySearch{ring: ring, odds: make([]int, len(ring))} }

// A wrong key gives random bytes, which pass for a net id this rarely.
const (
	zeroIDBits   = 32
	madeIDBits   = 12
	missBits     = -4
	decisiveBits = 32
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
	if !builds.IsGameChannel(e.Channel) || len(payload) < ecb.BlockSize || slices.Contains(s.tried, [ecb.BlockSize]byte(payload)) {
		return key, false
	}
	s.tried = append(s.tried, [ecb.BlockSize]byte(payload))
	for i, candidate := range s.ring {
		if candidate.cipher == nil && !s.mayBeClear {
			continue
		}
		if s.odds[i] = max(s.odds[i]+evidenceOfMessage(decipherBlock(candidate.cipher, payload)), 0); s.odds[i] >= decisiveBits {
			return candidate, true
		}
	}
	return key, false
}

func evidenceOfMessage(block [ecb.BlockSize]byte) int {
	netID := binary.LittleEndian.Uint32(block[1:])
	if block[0] == builds.ContainerCommand {
		netID = binary.LittleEndian.Uint32(block[4:])
	}
	switch {
	case netID == 0 && block[0] != 0:
		return zeroIDBits
	case (netID^firstMadeID)>>(32-madeIDBits) == 0:
		return madeIDBits
	}
	return missBits
}

// A register is a client's Register, read before the build is known.
type register struct {
	payload []byte
	layout  *builds.Layout
}

func readRegister(e *enet.Envelope, payload []byte) (register, bool) {
	if e.Channel != builds.RegistrationChannel || e.Sender != builds.Client || len(payload) == 0 || payload[0] != 0 {
		return register{}, false
	}
	for _, layout := range builds.Layouts(builds.Register) {
		if layout.Size == len(payload)-1 {
			return register{payload, layout}, true
		}
	}
	return register{}, false
}

func (r register) part(name string) []byte {
	part := r.layout.Part(name)
	if part == nil {
		return nil
	}
	return r.payload[1+part.Offset:][:part.Width]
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
