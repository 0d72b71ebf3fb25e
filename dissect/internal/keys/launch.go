package keys

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/riftcap/riftcap/dissect/replay"
)

// ForGame adds to a spectator's launch key the key that it holds, which is enciphered under
// the number of its match. It says whether the key is a launch key of that match.
func (k Key) ForGame(id uint64) (key Key, fits bool) {
	for _, raw := range k.raw {
		if inner := replay.UnwrapKey(raw, id); len(raw) == replay.LaunchKeySize && len(inner) == usualKeySize {
			return Of(slices.Concat([][]byte{inner}, k.raw)...), true
		}
	}
	return k, false
}

// A spectator's launch argument is "spectator HOST:PORT KEY GAME PLATFORM".
var launchKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s"'])([A-Za-z0-9+/]{32})[\s:]+(\d{1,19})(?:$|[\s"'])`)
})

var errOtherGame = errors.New("is followed by a number that is not its match's")

// parseLaunchKey reads a launch key that is followed by its match's number, alone or within the whole argument.
func parseLaunchKey(text string) (key Key, found bool, err error) {
	words := launchKey().FindStringSubmatch(text)
	if words == nil {
		return key, false, nil
	}
	id, _ := strconv.ParseUint(words[2], 10, 64)
	if key, fits := Of(keyReadings(words[1])...).ForGame(id); fits {
		return key, true, nil
	}
	return key, true, errOtherGame
}
