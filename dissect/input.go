package dissect

import (
	"fmt"
	"io"

	"github.com/riftcap/riftcap/dissect/internal/inputs"
	"github.com/riftcap/riftcap/dissect/internal/keys"
)

// An Input is a capture or a replay, recognised by its content. It has a Name, and Open gives its bytes.
// [Expand] also sets its Size, and marks as Independent a replay, which can be read at the same time as others.
type Input = inputs.Input

// File is the input in a file. For folders there is [Expand].
func File(path string) Input { return inputs.File(path) }

// Reader is the input that r gives. It is not closed.
func Reader(name string, r io.Reader) Input { return inputs.Stream(name, r) }

// Expand turns paths into inputs, in the order given. A folder stands for the captures
// and replays in it, at any depth and in natural order, and passedOver counts its other
// files. A spectator folder is one input, and so are chunks of one folder that are named
// one after another. What cannot be opened becomes an input that fails when it is read.
func Expand(paths ...string) (found []Input, passedOver int) { return inputs.Expand(paths...) }

var (
	// ErrNothingInFolder is the error of an input that is a folder without captures or replays.
	ErrNothingInFolder = inputs.ErrNothingInFolder
	// ErrConnectionLimit is in the error of a reading that met more than enet.MaxConnections at once.
	ErrConnectionLimit = inputs.ErrConnectionLimit
)

// A Key deciphers one player's connection. It does not print.
// Its ForGame method opens a spectator's launch key with the number of its match.
type Key = keys.Key

// ParseKey reads a key in base64, padded or not, or in hex. A spectator's launch key may
// be followed by its match's number, as in the launch argument. The error does not repeat the text.
func ParseKey(text string) (Key, error) { return keys.Parse(text) }

// ReadKeys reads a file of keys: one a line, with # for comments, or an emulator's GameInfo.json.
func ReadKeys(r io.Reader) ([]Key, error) { return keys.ReadFile(r) }

// LooksLikeKey says whether text, given where a file's name belongs, is better not repeated.
func LooksLikeKey(text string) bool { return keys.LooksLikeKey(text) }

// A NoKeyError is in the error of a reading that found the game's connections, and a key for none of them.
// Where a key fits some, each of the others gets a NoticeNoKey and there is no error.
type NoKeyError struct{ Connections int }

func (e *NoKeyError) Error() string {
	if e.Connections == 1 {
		return "no key fits the connection"
	}
	return fmt.Sprintf("no key fits any of the %d connections", e.Connections)
}
