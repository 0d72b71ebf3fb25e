package dissect

import (
	"fmt"
	"net/netip"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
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
	Counts []Count
	Doubts Doubts

	roster
	detection
	membership
	spectator spectator
}

// A Count is how many messages of a kind there were, and their bytes with headers.
type Count struct{ Messages, Bytes int }

// Doubts counts what could not be read, or only in part.
type Doubts struct {
	// Malformed counts the messages that have an Err.
	Malformed int
	// Surplus counts those that have bytes which no field takes, and Ambiguous those that the builds which fit read differently.
	Surplus, Ambiguous int
	// UnreadRuns have values that were not read. UnnamedValues were read without a name.
	UnreadRuns, UnnamedValues int
	// InferredUnits got their kind from their runs, and no message created them.
	InferredUnits int
	// OtherTallies were read by a list that is not the mode's, and UnreadTallies by none.
	OtherTallies, UnreadTallies int
	// StreamChunks of a spectator stream lacked a fragment or were corrupt.
	StreamChunks int
}

// A KeyState says whether a connection's payloads could be deciphered.
type KeyState uint8

const (
	// NoKeyFits leaves only the transport to be seen.
	NoKeyFits KeyState = iota
	KeyGiven
	KeyPublished
	// KeyNotNeeded is for recordings, and for a client that was started without a key.
	KeyNotNeeded
)

func (k KeyState) String() string {
	return [...]string{"no key fits", "given", "LeagueSandbox's published key", "none needed"}[k]
}

// Evidence is what told a connection's build. Greater evidence overrules lesser.
type Evidence uint8

const (
	NoEvidence Evidence = iota
	FromTraffic
	FromHeader
	FromSameMatch
	FromVersionSync
	FromReplay
	FromRegister
	FromClientVersion
	FromCaller
)

func (e Evidence) String() string {
	return [...]string{
		"unknown", "assumed from the traffic", "datagram header", "another connection of the match",
		"VersionSync", "replay header", "Register", "ClientVersion", "--build",
	}[e]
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

// A Notice tells the user of something that was assumed or cannot be read.
type Notice struct {
	Conn *Connection
	Text string
}

func (n Notice) String() string { return n.Conn.String() + ": " + n.Text }
