package keys

import (
	"bytes"

	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// A State says whether a connection's payloads could be deciphered.
type State uint8

const (
	// NoneFits leaves only the transport to be seen.
	NoneFits State = iota
	Given
	Published
	// NotNeeded is for recordings, and for a client that was started without a key.
	NotNeeded
)

func (s State) String() string {
	return [...]string{"no key fits", "given", "LeagueSandbox's published key", "none needed"}[s]
}

// A Candidate is a cipher to try. The zero value is the finding that none fits.
type Candidate struct {
	Cipher *ecb.Cipher
	State  State
}

// A Ring is the keys to try, in order.
type Ring []Candidate

// NewRing has the given keys, then the published one, and last no key at all.
func NewRing(given []Key) (ring Ring) {
	for _, key := range given {
		for _, cipher := range key.readings {
			ring = append(ring, Candidate{cipher, Given})
		}
	}
	published, _ := Parse(publishedKey)
	return append(ring, Candidate{published.readings[0], Published}, Candidate{nil, NotNeeded})
}

// Proven finds the key that a Register's proof was made with.
func (ring Ring) Proven(r Register) Candidate {
	for _, key := range ring {
		if bytes.Equal(key.Deciphered(r.part("proof")), r.part("playerId")) {
			return key
		}
	}
	return Candidate{}
}

// Deciphered is a deciphered copy. Without a Cipher it is a plain one.
func (c Candidate) Deciphered(b []byte) []byte {
	b = bytes.Clone(b)
	if c.Cipher != nil {
		c.Cipher.Decipher(b)
	}
	return b
}
