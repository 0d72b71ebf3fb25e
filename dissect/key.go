package dissect

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	// MaxKeyFile is the size of the largest key file.
	MaxKeyFile = 1 << 20
	// MaxKeys is how many keys a key file may hold.
	MaxKeys = 1024
)

// KeyHelp says where a user finds a match's key.
const KeyHelp = `the key is the third word of the client's launch argument "IP PORT KEY PLAYER", or a player's blowfishKey in the emulator's GameInfo.json; give it with --key or --key-file`

var errNotKey = errors.New("is not base64 or hex for a key of 4 to 56 bytes (the usual key is 24 characters of base64 or 32 of hex)")

// ParseKey reads a key in base64, padded or not, or in hex. A spectator's launch key may
// be followed by its match's number, as in the launch argument. The error does not repeat the text.
func ParseKey(text string) (Key, error) {
	if key, found, err := parseLaunchKey(text); found {
		return key, err
	}
	key := keyOf(keyReadings(text)...)
	if len(key.readings) == 0 {
		return key, errNotKey
	}
	return key, nil
}

// keyOf makes a key of the ways in which it can be read. Those of an impossible length are left out.
func keyOf(readings ...[]byte) (key Key) {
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

// ReadKeys reads a file of keys: one a line, with # for comments, or an emulator's GameInfo.json.
func ReadKeys(r io.Reader) ([]Key, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxKeyFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxKeyFile {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a key file", MaxKeyFile>>20)
	}
	item, texts := "line", strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	if opensJSON(bytes.TrimSpace(text)) {
		item = "the blowfishKey of player"
		if texts, err = gameInfoKeys(text); err != nil {
			return nil, err
		}
	}
	var keys []Key
	for i, text := range texts {
		if text, _, _ = strings.Cut(text, "#"); strings.TrimSpace(text) == "" {
			continue
		}
		key, err := ParseKey(text)
		if err != nil {
			return nil, fmt.Errorf("%s %d %w", item, i+1, err)
		}
		if keys = append(keys, key); len(keys) > MaxKeys {
			return nil, fmt.Errorf("it holds more than the limit of %d keys", MaxKeys)
		}
	}
	if len(keys) == 0 {
		return nil, errors.New("it holds no key; write one a line, or give the emulator's GameInfo.json")
	}
	return keys, nil
}

// opensJSON needs a brace after "//", because a key in base64 may begin so too.
func opensJSON(text []byte) bool {
	return bytes.HasPrefix(text, []byte("{")) || bytes.HasPrefix(text, []byte("/*")) ||
		bytes.HasPrefix(text, []byte("//")) && bytes.Contains(text, []byte("{"))
}

func gameInfoKeys(text []byte) ([]string, error) {
	var info struct {
		Players []struct{ BlowfishKey string }
	}
	// The emulator's own sample has comments. Keys are ASCII, so the encoding of the rest does not matter.
	plain, err := hujson.Standardize(append(bytes.ToValidUTF8(text, []byte("?")), '\n'))
	if err != nil || json.Unmarshal(plain, &info) != nil {
		// The parsers' errors quote the text, which may be a key.
		return nil, errors.New("it is not valid JSON with a list of players, as GameInfo.json is")
	}
	var keys []string
	for _, player := range info.Players {
		keys = append(keys, player.BlowfishKey)
	}
	return keys, nil
}
