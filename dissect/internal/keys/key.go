// Package keys reads keys as people give them, and finds the one that fits a connection.
package keys

import (
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// A Key deciphers one player's connection. It does not print.
type Key struct {
	// readings has more than one cipher where the text can be read in several ways.
	readings []*ecb.Cipher
	// raw has the bytes of each reading.
	raw [][]byte
}

// String hides the key.
func (Key) String() string { return "(key)" }

// publishedKey is the one in LeagueSandbox's sample GameInfo.json.
const publishedKey = "17BLOhi6KZsTtldTsizvHg=="

const (
	usualKeySize = 16
	// Shorter keys are more likely a stray word than a key.
	minKeySize, maxKeySize = 4, 56
)

var errNotKey = errors.New("is not base64 or hex for a key of 4 to 56 bytes (the usual key is 24 characters of base64 or 32 of hex)")

// Parse reads a key in base64, padded or not, or in hex. A spectator's launch key may
// be followed by its match's number, as in the launch argument. The error does not repeat the text.
func Parse(text string) (Key, error) {
	if key, found, err := parseLaunchKey(text); found {
		return key, err
	}
	key := Of(keyReadings(text)...)
	if len(key.readings) == 0 {
		return key, errNotKey
	}
	return key, nil
}

// Of makes a key of the ways in which it can be read. Those of an impossible length are left out.
func Of(readings ...[]byte) (key Key) {
	for _, raw := range readings {
		if len(raw) < minKeySize || len(raw) > maxKeySize {
			continue
		}
		if cipher, err := ecb.New(raw); err == nil {
			key.readings, key.raw = append(key.readings, cipher), append(key.raw, raw)
		}
	}
	return key
}

// LooksLikeKey says whether text, given where a file's name belongs, is better not repeated.
func LooksLikeKey(text string) bool {
	for _, raw := range keyReadings(text) {
		if len(raw) == usualKeySize && len(text) > usualKeySize {
			return true
		}
	}
	return false
}

// keyReadings lists what a text may stand for. Hex is valid base64 too, so the traffic has to choose.
func keyReadings(text string) (readings [][]byte) {
	text = strings.Trim(text, " \t\r\n\u00a0\"'")
	digits := strings.NewReplacer(" ", "", ":", "", "0x", "").Replace(strings.ToLower(text))
	if raw, err := hex.DecodeString(digits); err == nil {
		readings = append(readings, raw)
	}
	if raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=")); err == nil {
		readings = append(readings, raw)
		if len(raw) > usualKeySize {
			// A client keeps the first 16 bytes; LeagueSandbox keeps all.
			readings = append(readings, raw[:usualKeySize])
		}
	}
	if len(text) == usualKeySize {
		// Clients up to 3.10 take such a text as it stands.
		readings = append(readings, []byte(text))
	}
	return readings
}

// Raw gives the bytes of every reading of the keys, for the recordings that do their own deciphering.
func Raw(keys []Key) (raw [][]byte) {
	for _, key := range keys {
		raw = append(raw, key.raw...)
	}
	return raw
}
