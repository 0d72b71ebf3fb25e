package enet

import (
	"cmp"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
)

// A fragmentKey names a payload by the position of its first fragment.
type fragmentKey struct {
	sender  builds.Sender
	channel uint8
	start   int64
}

// A partial is a payload that still lacks fragments. It holds only the bytes
// that have come, so a claimed length costs nothing.
type partial struct {
	count, length uint32
	fragments     []command
	envelope      Envelope
	held          int
	// waited is how long its sender has gone on without sending a fragment of it.
	waited time.Duration
}

func (c command) fragmentCount() uint32  { return c.u32(8) }
func (c command) payloadLength() uint32  { return c.u32(16) }
func (c command) fragmentOffset() uint32 { return c.u32(20) }

func (c *Conn) addFragment(e *Envelope, f command) {
	if f.fragmentCount() > MaxFragments || f.payloadLength() > MaxPayload || c.assembler.unfinished > MaxHeld {
		c.Stats.Refused++
		return
	}
	key := fragmentKey{e.Sender, e.Channel, unwrap(f.u16(4), e.Sent)}
	p := c.partials[key]
	if p == nil {
		p = &partial{count: f.fragmentCount(), length: f.payloadLength()}
		c.partials[key] = p
	}
	if e.Frame >= p.envelope.Frame {
		p.envelope = *e
	}
	p.envelope.Sent, p.waited = key.start, 0
	p.fragments = append(p.fragments, slices.Clone(f))
	p.held += len(f) + heldOverhead
	c.assembler.unfinished += len(f) + heldOverhead
	if len(p.fragments) < int(p.count) {
		return
	}
	c.forget(key)
	if payload, whole := p.join(); whole {
		c.deliver(&p.envelope, payload)
	} else {
		c.Stats.Incomplete++
	}
}

// join puts the fragments together if they cover the payload exactly.
func (p *partial) join() (payload []byte, whole bool) {
	slices.SortFunc(p.fragments, func(a, b command) int { return cmp.Compare(a.fragmentOffset(), b.fragmentOffset()) })
	for _, f := range p.fragments {
		if int(f.fragmentOffset()) != len(payload) {
			return nil, false
		}
		payload = append(payload, f.data()...)
	}
	return payload, len(payload) == int(p.length)
}

func (c *Conn) forget(key fragmentKey) {
	c.assembler.unfinished -= c.partials[key].held
	delete(c.partials, key)
}

func (c *Conn) dropPartial(key fragmentKey) {
	c.forget(key)
	c.Stats.Incomplete++
}

// agePartials gives up on the payloads that their sender has long since gone past.
func (c *Conn) agePartials(step time.Duration) {
	for key, p := range c.partials {
		if !c.directions[key.sender].active {
			continue
		}
		if p.waited += step; p.waited > Silence {
			c.dropPartial(key)
		}
	}
}
