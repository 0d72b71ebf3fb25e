package keys

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a key file: its size, and how many keys it holds.
const (
	maxFile = 1 << 20
	maxKeys = 1024
)

// ReadFile reads a file of keys: one a line, with # for comments, or an emulator's GameInfo.json.
func ReadFile(r io.Reader) ([]Key, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFile {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a key file", maxFile>>20)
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
		key, err := Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s %d %w", item, i+1, err)
		}
		if keys = append(keys, key); len(keys) > maxKeys {
			return nil, fmt.Errorf("it holds more than the limit of %d keys", maxKeys)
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
