package enet

import (
	"net/netip"
	"slices"
	"time"

	"github.com/riftcap/riftcap/dissect/capture"
)

// An Assembler turns datagrams into connections and payloads. It is a capture.Handler.
type Assembler struct {
	Handler Handler
	// Refused counts the datagrams that would have opened a connection past MaxConnections.
	Refused int

	// flows has each pair of addresses' connections, newest first. There are
	// several while the stragglers of an old session may still come.
	flows  map[flow][]*Conn
	open   []*Conn
	latest *Conn
	opened int

	waiting          []*reliableStream
	held, unfinished int
	now, swept       int64
}

type flow struct{ src, dst netip.AddrPort }

// either is the same for both directions of a flow.
func (f flow) either() flow {
	if f.src.Port() < f.dst.Port() || f.src.Port() == f.dst.Port() && f.src.Addr().Less(f.dst.Addr()) {
		return f
	}
	return flow{f.dst, f.src}
}

// Datagram takes a UDP datagram, which need not be the game's.
func (a *Assembler) Datagram(d *capture.Datagram) { a.add(d, false) }

// Cut takes what a capture kept of a datagram.
func (a *Assembler) Cut(d *capture.Datagram) { a.add(d, true) }

func (a *Assembler) add(d *capture.Datagram, cut bool) {
	a.advance(d.Time.UnixNano())
	f := flow{d.Src, d.Dst}
	if c := a.latest; c != nil && (f == c.flow || f == flow{c.flow.dst, c.flow.src}) && a.offer(c, d, cut) {
		return
	}
	conns := a.flows[f.either()]
	for _, c := range conns {
		if a.offer(c, d, cut) {
			a.latest = conns[0]
			return
		}
	}
	if forms := formsOf(d.Payload); len(forms) > 0 && !cut {
		a.begin(f, forms, d)
	} else if len(conns) > 0 && conns[0].trial == nil {
		conns[0].Stats.Malformed++
	}
}

// offer gives a datagram to a connection on its ports, if it belongs there.
func (a *Assembler) offer(c *Conn, d *capture.Datagram, cut bool) bool {
	if c.trial != nil {
		if !c.try(d) {
			return false
		}
	} else {
		session, commands, ok := cutHeader(c.Header, d.Payload)
		from := c.senderOf(d)
		if !ok || session != c.session || opens(c.Header, d.Payload, commands) && c.supersededBy(from, d.Payload, a.now) {
			return false
		}
		c.receive(d, from, commands, cut)
	}
	c.heard = a.now
	return true
}

func (a *Assembler) begin(f flow, forms []form, d *capture.Datagram) {
	if len(a.open) >= MaxConnections {
		a.Refused++
		return
	}
	c := &Conn{ID: a.opened, assembler: a, flow: f, began: a.now, heard: a.now, trial: &trial{forms: forms, since: time.Now()}}
	a.opened++
	_, commands, _ := cutHeader(forms[0].header, d.Payload)
	if opens(forms[0].header, d.Payload, commands) {
		for _, old := range a.flows[f.either()] {
			old.end()
		}
	}
	if a.flows == nil {
		a.flows = map[flow][]*Conn{}
	}
	a.flows[f.either()] = slices.Insert(a.flows[f.either()], 0, c)
	a.open = append(a.open, c)
	a.latest = c
	c.try(d)
}

// advance moves the capture's time on, and with it every deadline.
func (a *Assembler) advance(now int64) {
	const sweepEvery = int64(100 * time.Millisecond)
	a.now = now
	if len(a.waiting) > 0 {
		a.skipGaps(func(h *heldCommand) bool { return apart(now, h.envelope.UnixNano) > GapWait })
	}
	if int64(apart(now, a.swept)) < sweepEvery {
		return
	}
	a.swept = now
	a.closeWhere(func(c *Conn) bool {
		c.dropPartials(now - int64(Silence))
		quiet := apart(now, c.heard)
		return quiet > Silence || quiet > linger && (c.disconnected || c.trial != nil)
	})
}

// apart ignores the sign, because a capture's time can step back.
func apart(a, b int64) time.Duration { return time.Duration(a - b).Abs() }

// Idle stops waiting for what has kept live input waiting too long.
func (a *Assembler) Idle() {
	now := time.Now()
	for _, c := range a.open {
		if c.trial != nil && now.Sub(c.trial.since) > liveGapWait {
			c.admit()
		}
	}
	a.skipGaps(func(h *heldCommand) bool { return now.Sub(h.since) > liveGapWait })
}

func (a *Assembler) skipGaps(overdue func(*heldCommand) bool) {
	a.waiting = slices.DeleteFunc(a.waiting, func(s *reliableStream) bool {
		s.skipGaps(overdue)
		return len(s.held) == 0
	})
}

// Close ends every connection, at the end of the input.
func (a *Assembler) Close() { a.closeWhere(func(*Conn) bool { return true }) }

func (a *Assembler) closeWhere(ended func(*Conn) bool) {
	a.open = slices.DeleteFunc(a.open, func(c *Conn) bool {
		if !ended(c) {
			return false
		}
		if c.admit(); c.trial == nil {
			c.finish()
		}
		key := c.flow.either()
		if a.flows[key] = slices.DeleteFunc(a.flows[key], func(other *Conn) bool { return other == c }); len(a.flows[key]) == 0 {
			delete(a.flows, key)
		}
		a.latest = nil
		return true
	})
}
