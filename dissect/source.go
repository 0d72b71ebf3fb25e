package dissect

import "github.com/riftcap/riftcap/dissect/replay"

// A Source is where a connection was read from.
type Source struct {
	// Name is the input's: a path as the user gave it, with the path below a folder, or inside a zip
	// of several matches. Of a capture in several files it is the one in which the connection was
	// found. It is empty for an interface.
	Name string
	// Replay says that the input is a recording of one match, and not a packet capture.
	Replay bool
	// Game and Flaws are zero for a capture.
	replay.Game
	Flaws replay.Flaws
}
