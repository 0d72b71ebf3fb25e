package cmd

import (
	"encoding/base64"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/replay"
)

const hiddenKey = "(a key, which belongs after --key)"

// A keyHider is stderr. It keeps notes and errors from repeating a key, wherever on the command line that was typed.
type keyHider struct {
	io.Writer
	keys func() []string
}

// newKeyHider looks for keys once, and only if something is written, as that takes a look at every file in args.
func newKeyHider(stderr io.Writer, args []string) keyHider {
	return keyHider{stderr, sync.OnceValue(func() []string { return typedKeys(args) })}
}

// Write takes whole lines.
func (h keyHider) Write(p []byte) (int, error) {
	if _, err := io.WriteString(h.Writer, hideKeys(string(p), h.keys())); err != nil {
		return 0, err
	}
	return len(p), nil
}

// hideKeys also hides pieces of keys, since errors quote what is left of a flag, or a name in lower case.
func hideKeys(text string, keys []string) string {
	if len(keys) == 0 {
		return text
	}
	const piece = 12
	for _, key := range keys {
		if strings.ContainsAny(key, ": ") {
			text = strings.ReplaceAll(text, key, hiddenKey)
		}
	}
	return regexp.MustCompile(`[A-Za-z0-9+/]{12,}=*`).ReplaceAllStringFunc(text, func(word string) string {
		for lower := strings.ToLower(word); len(lower) >= piece; lower = lower[1:] {
			if slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(strings.ToLower(key), lower[:piece]) }) {
				return hiddenKey
			}
		}
		return word
	})
}

// typedKeys finds all that may be a key in the arguments and the environment.
func typedKeys(args []string) (keys []string) {
	for _, arg := range append(strings.Fields(os.Getenv(keyVariable)), args...) {
		if _, err := os.Stat(arg); err == nil && !strings.Contains(arg, "==") {
			// Files are often named by a hash, which looks like a key in hex.
			continue
		}
		keys = append(keys, keysIn(arg)...)
	}
	return keys
}

// keysIn finds keys alone, and joined to a flag, a variable's name or a file's name.
func keysIn(arg string) (keys []string) {
	const unpadded = 22 // the usual key's length in base64
	if len(arg) < unpadded {
		return nil
	}
	if dissect.LooksLikeKey(arg) {
		return []string{arg}
	}
	keys = regexp.MustCompile(`[[:xdigit:]]{32,}|(?:[[:xdigit:]]{2}:){15,}[[:xdigit:]]{2}`).FindAllString(arg, -1)
	for _, word := range regexp.MustCompile(`[A-Za-z0-9+/]{22,}=*`).FindAllString(arg, -1) {
		bare := strings.TrimRight(word, "=")
		if tail := bare[len(bare)-unpadded:]; bare != word || dissect.LooksLikeKey(tail) && looksRandom(tail) || endsInLaunchKey(bare) {
			keys = append(keys, word)
		}
	}
	return keys
}

// looksRandom tells a key from a path of the same length by its capitals, and by
// its last letter, of which 16 bytes in base64 leave only four to choose from.
func looksRandom(text string) bool {
	return capitals(text) >= 3 && strings.ContainsAny(text[len(text)-1:], "AQgw")
}

// endsInLaunchKey is for a spectator's key, which has no padding and may end in any letter.
// Some 13 of its 32 letters are capitals, which is far more than a path has.
func endsInLaunchKey(word string) bool {
	size := base64.StdEncoding.EncodedLen(replay.LaunchKeySize)
	return len(word) == size && capitals(word) >= 3 || len(word) > size && capitals(word[len(word)-size:]) >= 7
}

func capitals(text string) (count int) {
	for _, r := range text {
		if 'A' <= r && r <= 'Z' {
			count++
		}
	}
	return count
}
