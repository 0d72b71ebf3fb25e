package dissect

import (
	"cmp"
	"fmt"
	"iter"
	"net/netip"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/detection"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/inputs"
	"github.com/riftcap/riftcap/dissect/internal/keys"
	"github.com/riftcap/riftcap/dissect/internal/lookahead"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
	"github.com/riftcap/riftcap/tables/names"
)

// A Connection is one client's view of a match, or a recording of one.
type Connection struct {
	// Number counts from 1.
	Number int
	Match  *Match
	Source Source
	// Transport's Stats are filled in when the connection closes. A recording has no addresses
	// or header, except that a player's .lrf has a header and a made-up Server.
	enet.Transport
	Key KeyState

	// Build is nil while it is not known. Version is the whole build number, where one was stated.
	Build     *builds.Build
	Version   string
	BuildFrom Evidence
	// Map is 0 and Mode "" while they are not known.
	Map  int
	Mode string
	// Names names the hashes in its messages. It has the Dissector's, and those that the traffic has carried.
	Names *names.Book

	// Champion is the client's own, if that is known.
	Champion *Unit
	// Spawned says that the capture holds the connection from before its spawn, and so every creation that its client got.
	Spawned bool
	// Resumed says that the connection took up a match in play, with what an earlier one knew.
	Resumed bool

	// Counts has an element for each of builds.Messages.
	Counts   []Count
	Problems Problems

	units *units.Registry
	files *inputs.FrameFiles
	// silence is the latest in which the server sent it nothing. A recording has none.
	silence lookahead.Silence
}

// Apart is the time between two capture times, without the server's latest silence.
// A breakpoint can come between messages that were sent together, such as the copies for two clients.
func (c *Connection) Apart(a, b int64) time.Duration {
	from, to, s := min(a, b), max(a, b), c.silence
	return time.Duration(to - from - max(min(to, s.End)-max(from, s.End-int64(s.Length)), 0))
}

// A Source is where a connection was read from.
type Source struct {
	// Name is the input's: a path as the user gave it, with the path below a folder, or inside a zip
	// of several matches. Of a capture in several files it is the one in which the connection was
	// found. It is empty for an interface.
	Name string
	// Replay says that the input is a recording of one match, and not a packet capture.
	Replay bool
	// Game is what a replay states. An ID or a Platform that it lacks, as a capture does, is taken from MatchIdentity.
	replay.Game
	Flaws replay.Flaws
}

// A Match is the connections that saw one game.
type Match struct {
	// Number counts from 1.
	Number int
	// NextSync is the ClockSync that followed the server's latest silence.
	NextSync NextSync
}

// A NextSync is the ClockSync that ends a stretch in which the server fell silent: the Seconds that
// it states, the UnixNano at which it was captured, and the Silences before it, each with its End and Length.
type NextSync = lookahead.NextSync

// A Count is how many Messages of a kind there were, and their Bytes with headers.
type Count = framing.Count

// A KeyState says whether a connection's payloads could be deciphered.
type KeyState = keys.State

const (
	// NoKeyFits leaves only the transport to be seen.
	NoKeyFits    = keys.NoneFits
	KeyGiven     = keys.Given
	KeyPublished = keys.Published
	// KeyNotNeeded is for recordings, and for a client that was started without a key.
	KeyNotNeeded = keys.NotNeeded
)

// Evidence is what told a connection's build. Greater evidence overrules lesser.
type Evidence = detection.Evidence

const (
	NoEvidence        = detection.NoEvidence
	FromTraffic       = detection.FromTraffic
	FromHeader        = detection.FromHeader
	FromSameMatch     = detection.FromSameMatch
	FromVersionSync   = detection.FromVersionSync
	FromReplay        = detection.FromReplay
	FromRegister      = detection.FromRegister
	FromClientVersion = detection.FromClientVersion
	FromCaller        = detection.FromCaller
)

// A Unit is something on the field, as far as one connection knows it: its ID, Kind, Name, Player, Side
// and Role, and whether it was Created or Inferred. It is never forgotten, and may be filled in later.
type Unit = units.Unit

// A Role is what a unit of the minion kind is to a player.
type Role = units.Role

const (
	NoRole     = units.NoRole
	LaneMinion = units.LaneMinion
	Monster    = units.Monster
	Pet        = units.Pet
)

// ParseShortID undoes a unit's ShortID.
func ParseShortID(text string) (id uint32, ok bool) { return units.ParseShortID(text) }

// Unit is the unit with an id, as far as the connection knows it. It is never nil.
func (c *Connection) Unit(id uint32) *Unit { return c.units.Unit(id) }

// Units yields the units that the connection has met, in no order.
func (c *Connection) Units() iter.Seq[*Unit] { return c.units.All() }

// SlotNames names the spell slots, which move with the layout of the champions' group 0.
func (c *Connection) SlotNames() tables.SlotNames { return c.units.SlotNames() }

// FileOf names the input that holds a frame. That is Source.Name, unless a capture is in several files.
func (c *Connection) FileOf(frame int) string {
	if c.Source.Replay || c.files == nil {
		return c.Source.Name
	}
	return cmp.Or(c.files.Of(frame), c.Source.Name)
}

// Recorded says that the connection comes from a replay file and not from a capture.
func (c *Connection) Recorded() bool { return c.Header == nil || c.Source.Replay }

// Readable says whether the connection's messages can be decoded.
func (c *Connection) Readable() bool {
	return c.Key != NoKeyFits && c.Build != nil && c.Build.Readable()
}

// ClientName is the client's address, or "replay".
func (c *Connection) ClientName() string { return c.addressName(c.Client) }

// ServerName is the server's address, or "replay".
func (c *Connection) ServerName() string { return c.addressName(c.Server) }

func (c *Connection) addressName(address netip.AddrPort) string {
	if c.Recorded() {
		return "replay"
	}
	return address.String()
}

func (c *Connection) String() string {
	return fmt.Sprintf("connection %d (%s)", c.Number, c.ClientName())
}
