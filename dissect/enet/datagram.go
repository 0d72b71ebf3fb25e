package enet

import (
	"fmt"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
)

// A Datagram is one UDP payload, read without its connection.
type Datagram struct {
	Header *builds.Header
	// Senders are the ends that may have sent it.
	Senders  []builds.Sender
	Commands []Command
}

// ReadDatagram gives a reading for each form of the header under which the bytes are whole, well-formed commands.
func ReadDatagram(bytes []byte) (readings []Datagram) {
	for _, f := range formsOf(bytes) {
		d := Datagram{Header: f.header, Senders: builds.Senders}
		if f.senderKnown {
			d.Senders = []builds.Sender{f.sender}
		}
		for _, rest, _ := cutHeader(f.header, bytes); len(rest) > 0; {
			var c command
			c, rest = cutCommand(rest)
			next := Command{Envelope{DatagramSize: uint16(len(bytes)), Channel: c.channel()}, c}
			c.describe(&next.Envelope)
			d.Commands = append(d.Commands, next)
		}
		readings = append(readings, d)
	}
	return readings
}

// A Command is one of a Datagram's. Its Envelope has what the command itself states.
type Command struct {
	Envelope
	bytes command
}

// HasData says that the command carries a payload or a fragment of one.
func (c *Command) HasData() bool { return commandShapes[c.bytes.number()].lengthAt != 0 }

// IsFragment says that Data is only a piece of a payload.
func (c *Command) IsFragment() bool { return c.bytes.number() == sendFragment }

// Data is what the command carries, still enciphered.
func (c *Command) Data() []byte { return c.bytes.data() }

// String names the command as a sentence would, such as "a ping".
func (c *Command) String() string {
	switch number := c.bytes.number(); {
	case number == acknowledge && c.Channel == connectionChannel:
		return fmt.Sprintf("an acknowledgement of the connection's own command %d", c.bytes.u16(4))
	case number == acknowledge:
		return fmt.Sprintf("an acknowledgement of reliable %d on channel %d", c.bytes.u16(4), c.Channel)
	case number == sendFragment:
		return fmt.Sprintf("fragment %d of %d of a payload of %d bytes (reliable %d on channel %d)",
			uint64(c.bytes.u32(12))+1, c.bytes.fragmentCount(), c.bytes.payloadLength(), c.Sequence, c.Channel)
	case c.HasData():
		return fmt.Sprintf("a payload of %d bytes (%s %d on channel %d)", len(c.Data()), c.Delivery, c.Sequence, c.Channel)
	}
	return [...]string{
		connect: "a Connect", verifyConnect: "a VerifyConnect", disconnect: "a Disconnect", ping: "a ping",
		bandwidthLimit: "a bandwidth limit", throttleConfigure: "a throttle setting",
	}[c.bytes.number()]
}

// A Joiner puts together the fragments of datagrams that come from no connection. The zero value is ready.
type Joiner struct {
	partials map[looseKey]*partial
	held     int
}

// A looseKey stands in for the connection and the sender with all that a payload's fragments have in common.
type looseKey struct {
	channel       uint8
	start         uint16
	count, length uint32
}

// Add takes a fragment. It gives the payload once that is whole, and nil until then.
func (j *Joiner) Add(c *Command) ([]byte, error) {
	f := c.bytes
	if f.fragmentCount() > MaxFragments || f.payloadLength() > MaxPayload || j.held > MaxHeld {
		return nil, fmt.Errorf("%s is past the limit of %d fragments and %d MiB for a payload, or of %d MiB for all that are unfinished",
			c, MaxFragments, MaxPayload>>20, MaxHeld>>20)
	}
	if j.partials == nil {
		j.partials = map[looseKey]*partial{}
	}
	key := looseKey{c.Channel, c.Sequence, f.fragmentCount(), f.payloadLength()}
	p := j.partials[key]
	if p == nil {
		p = &partial{count: key.count, length: key.length}
		j.partials[key] = p
	}
	if i := slices.IndexFunc(p.fragments, func(old command) bool { return old.sequence() == f.sequence() }); i < 0 {
		p.fragments = append(p.fragments, slices.Clone(f))
		p.held += len(f) + heldOverhead
		j.held += len(f) + heldOverhead
	} else if !slices.Equal(p.fragments[i].data(), f.data()) {
		// Nothing tells whose the later fragments are, so the payload is never finished.
		p.count = math.MaxInt32
		return nil, fmt.Errorf("%s differs from an earlier one with its number; give the datagrams of one connection at a time", c)
	}
	if len(p.fragments) < int(p.count) {
		return nil, nil
	}
	j.held -= p.held
	delete(j.partials, key)
	if payload, whole := p.join(); whole && len(payload) > 0 {
		return payload, nil
	}
	return nil, fmt.Errorf("%s does not fit together with the others", c)
}

// Unfinished counts the payloads that still lack fragments.
func (j *Joiner) Unfinished() int { return len(j.partials) }
