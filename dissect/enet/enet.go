// Package enet finds the game's connections among UDP datagrams and recovers
// what was sent on their channels: each payload once, whole, and in order as
// far as the capture allows. It knows nothing of keys or messages.
package enet

import (
	"iter"
	"net/netip"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
)

// Limits, all far above what a match needs.
const (
	// MaxConnections is how many connections may be open at once.
	MaxConnections = 1024
	// MaxDormant is how many connections are waited for after they have been quiet through a Silence of other traffic.
	MaxDormant = 16
	// MaxPayload is the largest payload that fragments may add up to.
	MaxPayload = 1 << 20
	// MaxFragments is how many fragments one payload may have.
	MaxFragments = 4096
	// MaxHeld is how many bytes may wait behind gaps, and how many in unfinished payloads, over all connections.
	MaxHeld = 16 << 20
)

const (
	// GapWait is how long, in capture time, a channel waits for a missing
	// payload. One that comes later is still handed on, out of order.
	GapWait = time.Second
	// liveGapWait is the same by the wall clock, for input that is being waited for.
	liveGapWait = 25 * time.Millisecond
	// Silence is how long a server may talk to others and not to a connection before that has ended.
	Silence = 60 * time.Second
	// MaxSilence is how long a connection is waited for when its server is silent too.
	MaxSilence = 24 * time.Hour
	// linger is how long stragglers are still taken after a Disconnect.
	linger = 5 * time.Second
)

// A Delivery is the way in which ENet sent a payload.
type Delivery uint8

const (
	Reliable Delivery = iota
	Unreliable
	Unsequenced
)

func (d Delivery) String() string { return [...]string{"reliable", "unreliable", "unsequenced"}[d] }

// An Envelope says when and how a payload travelled.
type Envelope struct {
	Frame int
	// UnixNano is the capture time.
	UnixNano int64
	// Sent rises in the order of sending among the payloads of one Sender, Channel and Delivery.
	Sent int64
	// DatagramSize is the size of the UDP payload in that frame.
	DatagramSize uint16
	// Sequence is the command's number among those of its Delivery, or that of the first fragment.
	Sequence uint16
	// Follows is the reliable number that an unreliable command comes after.
	Follows uint16
	// Fragments counts the pieces of a payload that was sent in several commands.
	Fragments uint16
	Sender    builds.Sender
	Channel   uint8
	Delivery  Delivery
	// Gaps is 0 unless a reliable payload from the same sender is missing so far. It changes whenever their count does.
	Gaps uint8
	// AfterLoss says that another kind of payload is missing. Not every such loss shows.
	AfterLoss bool
	// Late says that an unreliable payload came after one that was sent later on its channel, so that its receiver drops it.
	Late bool
	// KeyFrame says that a recording has the payload from a key frame, which no server sent to a player.
	KeyFrame bool
	// Record says that the payload is a record of a replay or of a spectator stream, and had no ENet command of its own.
	Record bool
}

// AfterGap says that a reliable payload from the same sender is missing so far.
func (e *Envelope) AfterGap() bool { return e.Gaps != 0 }

// A Handler is told what an Assembler finds. Its arguments' bytes are valid only during the call.
type Handler interface {
	// Datagram is called for each datagram of a connection, after its payloads.
	Datagram(*Conn, *capture.Datagram)
	Payload(*Conn, *Envelope, []byte)
	// Disconnected is called at a Disconnect, or a new Connect on the same ports. Late payloads may follow it.
	Disconnected(*Conn)
	// Closed is the last call for a connection.
	Closed(*Conn)
}

// A Witness is a Handler that can tell by their content that payloads are not a connection's.
// It is asked where the headers leave that open. The envelopes have only a Sender, a Channel and the delivery.
type Witness interface {
	Disowns(*Conn, iter.Seq2[*Envelope, []byte]) bool
}

// Transport is what the datagrams alone show of a connection.
type Transport struct {
	Client, Server netip.AddrPort
	Header         *builds.Header
	// Handshake says that the capture holds the connection's opening.
	Handshake bool
	Stats     Stats
}

// Stats counts a connection's traffic, both ways.
type Stats struct {
	First, Last time.Time
	// LastFrom has the time of each builds.Sender's last datagram, or zero if it sent none.
	LastFrom [2]time.Time
	// Disconnect is the first Disconnect command. Its Frame is 0 if there was none.
	Disconnect struct {
		Frame  int
		Sender builds.Sender
	}
	Datagrams, Bytes int
	Payloads         int
	// Repeats are retransmitted and doubled commands, which were dropped.
	Repeats int
	// Late payloads came after one that was sent later.
	Late int
	// Gaps are reliable commands that the capture lacks, and Lost the unreliable ones.
	Gaps, Lost int
	// Incomplete payloads lack a fragment or have fragments that do not fit together.
	Incomplete int
	// Refused fragments were past a limit.
	Refused int
	// Malformed datagrams were read only up to the fault, and Cut ones up to the snapshot length.
	Malformed, Cut int
}

// MayLackReliable says that a reliable payload may be missing, in either direction.
func (s *Stats) MayLackReliable() bool { return s.Gaps+s.Incomplete+s.Refused+s.Malformed+s.Cut > 0 }
