package framing

import (
	"errors"
	"fmt"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

// MaxNesting is how deep messages may lie inside one another. Servers go two deep.
const MaxNesting = 8

var (
	errCarried = errors.New("the messages carried inside it do not end on their stated length")
	errNesting = fmt.Errorf("messages lie inside one another deeper than the limit of %d", MaxNesting)
)

// Carriers are the messages that have others inside them. An Unwrapper opens those that are Wanted.
var Carriers = []*builds.Message{builds.EnterSight, builds.EnterLocalSight, builds.StreamChunk}

// A Count is how many messages of a kind there were, and their bytes with headers.
type Count struct{ Messages, Bytes int }

// Shared is what the unwrappers of one reading have in common. The zero value is ready.
type Shared struct {
	// Volume grows with every message, wanted or not, by about the memory that it would take to keep.
	Volume int64
	// streamBytes counts the spectator chunks that are being joined.
	streamBytes int
	// byDepth is the message being read at each depth. A container and a carrier can each go one past the limit.
	byDepth [MaxNesting + 3]Message
	tree    layout.Tree
}

const volumePerMessage = 128

// An Unwrapper finds the messages of one connection.
type Unwrapper struct {
	Shared *Shared
	Build  *builds.Build
	// Recorded says that the payloads are a recording's, which does not say who sent them.
	Recorded bool
	// Wanted messages are deciphered and passed to OnMessage, and so are faulty ones. The rest are only counted.
	Wanted    builds.Set
	OnMessage func(*Message)
	// OnBrokenChunk is told of each chunk of a spectator stream that is not read whole. The error is nil if it lacks a fragment.
	OnBrokenChunk func(id uint32, err error)
	// Counts has an element for each of builds.Messages.
	Counts []Count

	stream spectatorStream
}

// Unwrap takes a payload. Of a restated one, from a key frame, only ChampionStats is new.
func (u *Unwrapper) Unwrap(e *enet.Envelope, p *ecb.Payload, restated bool) {
	u.unwrap(e, u.Build.Channel(e.Channel).Family, p, nesting{restated: restated})
}

// Close gives up a chunk that was still being joined.
func (u *Unwrapper) Close() { u.dropChunk() }

// A nesting says what a message lies inside.
type nesting struct {
	depth    int
	restated bool
	// carrier is as in Header.
	carrier uint16
}

func (n nesting) inside(carrier *builds.Message) nesting {
	return nesting{n.depth + 1, n.restated, uint16(carrier.Index + 1)}
}

// unwrap takes a message, or a container of them.
func (u *Unwrapper) unwrap(e *enet.Envelope, family builds.Family, p *ecb.Payload, n nesting) {
	m := &u.Shared.byDepth[n.depth]
	m.Envelope = *e
	switch {
	case n.depth > MaxNesting:
		m.Family = family
		m.broken(p.Bytes, errNesting)
	case IsContainer(family, p.Bytes):
		n.depth++
		for entries := openContainer(p.Bytes); entries.next(u.Build, m); {
			u.take(m, p, n)
		}
		return
	default:
		m.Cut(u.Build, family, p.Bytes)
	}
	u.take(m, p, n)
}

func (u *Unwrapper) take(m *Message, p *ecb.Payload, n nesting) {
	m.carrier = n.carrier
	if u.identify(m); n.restated && m.Type != builds.ChampionStats {
		return
	}
	count := &u.Counts[m.Type.Index]
	count.Messages++
	count.Bytes += m.size() + len(m.Body)
	u.Shared.Volume += int64(len(m.Body)) + volumePerMessage
	if !u.Wanted.Has(m.Type) && m.Err == nil {
		return
	}
	p.Decipher()
	if m.Type == builds.EnterSight || m.Type == builds.EnterLocalSight {
		// What it carries goes first, so that its own unit has been created.
		u.takeCarried(m, n)
	}
	if u.OnMessage(m); m.Type == builds.StreamChunk {
		u.takeStreamChunk(m, n)
	}
}

func (u *Unwrapper) identify(m *Message) {
	if m.Broken {
		m.Type = builds.Unknown
		return
	}
	m.Type = u.Build.Lookup(m.Family, m.Envelope.Sender, m.Command)
	if m.Type == builds.Unknown && u.Recorded {
		_, certain := builds.SoleSender(m.Envelope.Channel)
		if kind := u.Build.Lookup(m.Family, builds.Client, m.Command); kind != builds.Unknown && !certain {
			m.Type, m.Envelope.Sender = kind, builds.Client
		}
	}
}

func (u *Unwrapper) takeCarried(carrier *Message, n nesting) {
	t := &u.Shared.tree
	// A fault after the carried messages is the carrier's own, and is reported with it.
	_ = carrier.Decode(u.Build.Layouts(carrier.Type), t)
	block := wire.Cursor{Rest: t.Bytes(t.Get(layout.Root, "messages"))}
	for len(block.Rest) > 0 {
		if message := block.Take(uint32(block.U16())); !block.Short {
			u.unwrap(&carrier.Envelope, builds.Game, &ecb.Payload{Bytes: message}, n.inside(carrier.Type))
		}
	}
	if block.Short {
		carrier.Err = errCarried
	}
}
