package handover

import (
	"golang.org/x/sys/cpu"

	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/keys"
	"github.com/riftcap/riftcap/dissect/replay"
)

// A Kind is what an Event tells.
type Kind uint8

const (
	Payload Kind = iota
	// RestatedPayload is a key frame's, which says again what earlier ones said.
	RestatedPayload
	Opened
	// Heard stands for the server's datagrams, a few times a second.
	Heard
	// LargeDatagram is one from the server that is over builds.SafeDatagram.
	LargeDatagram
	Disconnected
	Closed
	// Idle says that live input has nothing more for now. It has no Slot.
	Idle
	// Faulty says that the input which has just ended was faulty. It has no Slot.
	Faulty
)

// A Slot stands for a connection from its Opened to its Closed. Slots are small numbers, and are used again.
type Slot uint32

// An Opening describes a new connection.
type Opening struct {
	Number int
	enet.Transport
	Key keys.State
	// KeyNumber tells the keys apart. It is 0 where none fits.
	KeyNumber int
	// Version is the build number that a recording states, or the Register of a connection that no key fits.
	Version string
	// Input is the name of the input in which the connection was found.
	Input string
	// Replay says that the input is a recording. The rest is what that says of itself.
	Replay bool
	Game   replay.Game
	Flaws  replay.Flaws
	Map    int
	Mode   string
}

// An Event is one thing that happened on a connection. Its batch has the rest of it.
type Event struct {
	enet.Envelope
	Kind Kind
	Slot Slot
	// start and end are a payload's place in the batch. For Opened and Closed, start is the place in their list.
	start, end uint32
	cipher     *ecb.Cipher
}

// ServerClock is what a Heard says of the clock in the server's datagram headers.
func (e *Event) ServerClock() enet.HostClock {
	if e.Sent < 0 {
		return enet.HostClock{}
	}
	return enet.HostClock{Lead: uint16(e.Sent), Known: true}
}

// A Batch is events in order, with their payloads.
type Batch struct {
	Events   []Event
	bytes    []byte
	openings []Opening
	closings []enet.Stats
	// deciphered says that at least the first block of each payload is clear.
	deciphered bool
	// large marks the one batch that takes the payloads which would make any other grow for good.
	large bool
	// One core fills a batch while another reads its neighbour, so they must not share a cache line.
	_ cpu.CacheLinePad
}

// Payload is an event's bytes. Deciphering them changes the batch, so take each event's once.
func (b *Batch) Payload(e *Event) ecb.Payload {
	return ecb.Payload{Bytes: b.bytes[e.start:e.end], Cipher: e.cipher}
}

// Clear is an event's bytes, deciphered for good. Payload gives them so afterwards.
func (b *Batch) Clear(e *Event) []byte {
	p := b.Payload(e)
	p.Decipher()
	e.cipher = nil
	return p.Bytes
}

// Opening is the description that goes with an Opened.
func (b *Batch) Opening(e *Event) *Opening { return &b.openings[e.start] }

// Stats are the final counts that go with a Closed.
func (b *Batch) Stats(e *Event) enet.Stats { return b.closings[e.start] }

// Size counts the bytes of the batch's payloads.
func (b *Batch) Size() int { return len(b.bytes) }

// Append copies in an event of another batch, and gives the copy.
func (b *Batch) Append(from *Batch, e *Event) *Event {
	copied := *e
	switch e.Kind {
	case Opened:
		copied.start, b.openings = uint32(len(b.openings)), append(b.openings, *from.Opening(e))
	case Closed:
		copied.start, b.closings = uint32(len(b.closings)), append(b.closings, from.Stats(e))
	default:
		copied.start, b.bytes = uint32(len(b.bytes)), append(b.bytes, from.bytes[e.start:e.end]...)
		copied.end = uint32(len(b.bytes))
	}
	b.Events = append(b.Events, copied)
	return &b.Events[len(b.Events)-1]
}
