package replay

import (
	"bytes"
	"encoding/base64"
	"errors"
	"slices"
	"strconv"

	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// The errors for chunks that are sealed, which is Blowfish(PKCS#5(gzip(records))), and cannot be opened.
var (
	ErrNoKey = errors.New("no key fits its chunks")
	// ErrNoGameID means that there is a key of the length of a launch key, and no match number that unwraps it.
	ErrNoGameID = errors.New("no key fits its chunks, and a spectator's launch key needs the number of its match")
)

// LaunchKeySize is the length of a key that is enciphered under a match's number.
const LaunchKeySize = 24

// UnwrapKey deciphers a spectator's launch key under its match's number. It gives nil if the two do not belong together.
func UnwrapKey(wrapped []byte, gameID uint64) []byte {
	byGameID, err := ecb.New(strconv.AppendUint(nil, gameID, 10))
	if err != nil {
		return nil
	}
	key := bytes.Clone(wrapped)
	byGameID.Decipher(key)
	return unpad(key)
}

// unpad removes PKCS#5 padding, and gives nil where there is none.
func unpad(data []byte) []byte {
	if len(data) == 0 || len(data)%ecb.BlockSize != 0 {
		return nil
	}
	count := int(data[len(data)-1])
	if count == 0 || count > ecb.BlockSize || bytes.Count(data[len(data)-count:], data[len(data)-1:]) != count {
		return nil
	}
	return data[:len(data)-count]
}

// keyOf decodes a key that a file states, and gives nil if it is not base64.
func keyOf(text string) []byte {
	key, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil
	}
	return key
}

// A keyring has every cipher that a recording's chunks may be sealed with.
type keyring struct {
	ciphers []*ecb.Cipher
	// stillWrapped says that a launch key has met no match number that unwraps it.
	stillWrapped bool
}

// keyring takes a file's own keys and then the caller's, each unwrapped under the match numbers and as it stands.
func (r *Reader) keyring(own [][]byte, gameIDs ...uint64) (ring keyring) {
	add := func(key []byte) bool {
		cipher, err := ecb.New(key)
		if err == nil {
			ring.ciphers = append(ring.ciphers, cipher)
		}
		return err == nil
	}
	gameIDs = append(gameIDs, r.GameID)
	for _, key := range slices.Concat(own, r.Keys) {
		wrapped := len(key) == LaunchKeySize
		for _, id := range gameIDs {
			if id != 0 && add(UnwrapKey(key, id)) {
				wrapped = false
			}
		}
		add(key)
		ring.stillWrapped = ring.stillWrapped || wrapped
	}
	return ring
}

func hasGzipMagic(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b\x08")) }

// opening is the cipher under which the data begins as gzip does, or nil.
func (ring keyring) opening(data []byte) *ecb.Cipher {
	if len(data) < ecb.BlockSize {
		return nil
	}
	for _, cipher := range ring.ciphers {
		block := [ecb.BlockSize]byte(data)
		if cipher.Decipher(block[:]); hasGzipMagic(block[:]) {
			return cipher
		}
	}
	return nil
}

func (ring keyring) noneFits() error {
	if ring.stillWrapped {
		return ErrNoGameID
	}
	return ErrNoKey
}
