package enet

import (
	"math"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
)

// A Conn is one client's connection to a server.
type Conn struct {
	Transport
	// ID counts the Assembler's connections from 0.
	ID int

	assembler *Assembler
	flow      flow // as its first datagram went
	session   uint32
	// trial is set until the header and the direction are known.
	trial      *trial
	directions [2]direction
	partials   map[fragmentKey]*partial
	envelope   Envelope

	// firsts stand for the first datagrams, to know their doubles and copies.
	firsts []fingerprint
	// backlog is set while datagrams wait to be told apart from another connection's.
	backlog *backlog
	// original is set if this is only another connection's datagrams again, under forwarded addresses.
	original *Conn

	// These are capture times: of the first and the latest datagram, the server's first payload, and the latest new payload.
	began, heard, answered, progressed int64
	lull                               lull
	disconnected                       bool
}

// A direction is what one end has sent.
type direction struct {
	reliable    [builds.MaxChannels]*reliableStream
	unreliable  [builds.MaxChannels]unreliableLog
	unsequenced *window
	gaps, lost  int
	// fingerprints counts its datagrams among the connection's firsts.
	fingerprints int
	// clock is as of the latest new payload.
	clock HostClock
	// active says that it has sent something since the last sweep.
	active     bool
	shookHands bool
}

// ServerClock is the server's own clock, as far as its datagrams have shown it.
func (c *Conn) ServerClock() HostClock { return c.directions[builds.Server].clock }

// receive takes a datagram whose header has been cut off.
func (c *Conn) receive(d *capture.Datagram, from builds.Sender, commands []byte, cut bool) {
	c.Stats.Datagrams++
	c.Stats.Bytes += len(d.Payload)
	if time.Duration(d.Time.UnixNano()-c.envelope.UnixNano) > longHole {
		c.noteHole()
	}
	c.Stats.Last, c.Stats.LastFrom[from] = d.Time, d.Time
	e := &c.envelope
	*e = Envelope{Frame: d.Frame, UnixNano: d.Time.UnixNano(), DatagramSize: uint16(len(d.Payload)), Sender: from}
	end := &c.directions[from]
	end.active = true
	if opens(c.Header, d.Payload, commands) {
		c.Handshake, end.shookHands = true, true
	}
	var next command
	payloads := c.Stats.Payloads
	for len(commands) > 0 {
		if next, commands = cutCommand(commands); next != nil {
			c.take(e, next)
		}
	}
	if c.Stats.Payloads != payloads {
		c.progressed = e.UnixNano
		if clock := clockOf(c.Header, d.Payload, e.UnixNano); clock.Known {
			end.clock = clock
		}
		if c.answered == 0 && from == builds.Server {
			c.answered = e.UnixNano
		}
	}
	if cut {
		c.Stats.Cut++
	} else if next == nil {
		c.Stats.Malformed++
	}
	c.assembler.Handler.Datagram(c, d)
}

// noteHole tells every counter that it may have gone far while nothing was captured.
func (c *Conn) noteHole() {
	for i := range c.directions {
		from := &c.directions[i]
		for channel, stream := range from.reliable {
			if from.unreliable[channel].afterHole = true; stream != nil {
				stream.window.afterHole = true
			}
		}
		if from.unsequenced != nil {
			from.unsequenced.afterHole = true
		}
	}
}

func (c *Conn) take(e *Envelope, next command) {
	from := &c.directions[e.Sender]
	e.Channel, e.Late = next.channel(), false
	next.describe(e)
	switch next.number() {
	case sendReliable, sendFragment:
		if from.reliable[e.Channel] == nil {
			from.reliable[e.Channel] = c.newReliableStream(next.sequence())
		}
		from.reliable[e.Channel].add(e, next)
	case sendUnreliable:
		log := &from.unreliable[e.Channel]
		from.lost -= log.missing
		position, fresh := log.add(next.sequence(), next.u16(4))
		from.lost += log.missing
		e.Late = position < log.newest || from.reliable[e.Channel].deliveredAfter(next.sequence())
		c.takeUnordered(e, position, log.newest, fresh, next)
	case sendUnsequenced:
		if from.unsequenced == nil {
			from.unsequenced = newWindow(next.u16(4))
		}
		from.lost -= from.unsequenced.missing
		position, fresh := from.unsequenced.add(next.u16(4))
		from.lost += from.unsequenced.missing
		c.takeUnordered(e, position, from.unsequenced.newest, fresh, next)
	case disconnect:
		if next.plausible(c.Header, c.session) {
			if first := &c.Stats.Disconnect; first.Frame == 0 {
				first.Frame, first.Sender = e.Frame, e.Sender
			}
			c.end()
		}
	}
}

// describe gives an envelope the delivery and the numbers of a command that has a payload.
func (c command) describe(e *Envelope) {
	switch e.Follows, e.Fragments = 0, 0; c.number() {
	case sendReliable:
		e.Delivery, e.Sequence = Reliable, c.sequence()
	case sendFragment:
		e.Delivery, e.Sequence, e.Fragments = Reliable, c.u16(4), uint16(c.fragmentCount())
	case sendUnreliable:
		e.Delivery, e.Sequence, e.Follows = Unreliable, c.u16(4), c.sequence()
	case sendUnsequenced:
		e.Delivery, e.Sequence = Unsequenced, c.u16(4)
	}
}

// deliveredAfter says that a reliable command after a number has been delivered. The stream may be nil.
func (s *reliableStream) deliveredAfter(number uint16) bool {
	return s != nil && unwrap(number, s.next)+1 < s.next
}

func (c *Conn) end() {
	if !c.disconnected && c.Stats.Datagrams > 0 {
		c.assembler.Handler.Disconnected(c)
	}
	c.disconnected = true
}

func (c *Conn) newReliableStream(first uint16) *reliableStream {
	if c.Handshake {
		first = 1
	}
	return &reliableStream{conn: c, window: newWindow(first), next: int64(first)}
}

func (c *Conn) takeUnordered(e *Envelope, position, newest int64, fresh bool, next command) {
	if !fresh {
		c.Stats.Repeats++
		return
	}
	if position < newest {
		c.Stats.Late++
	}
	e.Sent = position
	c.deliver(e, next.data())
}

func (c *Conn) deliver(e *Envelope, payload []byte) {
	c.Stats.Payloads++
	from := &c.directions[e.Sender]
	if e.Gaps, e.AfterLoss = 0, from.lost > 0; from.gaps > 0 {
		e.Gaps = uint8(from.gaps%math.MaxUint8 + 1)
	}
	c.assembler.Handler.Payload(c, e, payload)
}

// finish hands on what is still held and completes the counts.
func (c *Conn) finish() {
	for i := range c.directions {
		from := &c.directions[i]
		for _, stream := range from.reliable {
			if stream != nil {
				stream.skipGaps(func(*heldCommand) bool { return true })
			}
		}
		c.Stats.Lost += from.lost
		c.Stats.Gaps += from.gaps
	}
	for key := range c.partials {
		c.dropPartial(key)
	}
	c.assembler.Handler.Closed(c)
}
