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
	// Forwarded counts the datagrams that were dropped as copies from the other side of port forwarding.
	Forwarded int

	// flows has each pair of addresses' connections, newest first. There are
	// several while the stragglers of an old session may still come.
	flows map[flow][]*Conn
	// recent has the latest answers from flows, by their ports, because hashing two addresses for each datagram is slow.
	recent [64]flowConns
	open   []*Conn
	opened int
	// undecided are the connections with a backlog, oldest first.
	undecided []*Conn
	// talking is sweep's list of the servers that it has heard.
	talking []netip.AddrPort

	waiting          []*reliableStream
	held, unfinished int
	now, swept       int64
}

type flow struct{ src, dst netip.AddrPort }

type flowConns struct {
	flow
	conns []*Conn
}

// connsOn gives the connections on a datagram's addresses, in either direction.
func (a *Assembler) connsOn(d *capture.Datagram) []*Conn {
	r := &a.recent[(int(d.Src.Port())*2+int(d.Dst.Port())*3)%len(a.recent)]
	if r.src != d.Src || r.dst != d.Dst {
		f := flow{d.Src, d.Dst}
		*r = flowConns{f, a.flows[f.either()]}
	}
	return r.conns
}

// setConns replaces the connections on a flow's addresses.
func (a *Assembler) setConns(f flow, conns []*Conn) {
	if a.flows == nil {
		a.flows = map[flow][]*Conn{}
	}
	if a.flows[f.either()] = conns; len(conns) == 0 {
		delete(a.flows, f.either())
	}
	clear(a.recent[:])
}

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
	if a.connsOn(d) == nil && len(formsOf(d.Payload)) == 0 {
		// Unless it is several of the game's, not even its time counts, which may be from another clock.
		if !cut {
			a.split(d)
		}
		return
	}
	// This may close connections.
	a.advance(d.Time.UnixNano())
	conns := a.connsOn(d)
	for _, c := range conns {
		if a.offer(c, d, cut) {
			return
		}
	}
	if forms := formsOf(d.Payload); len(forms) > 0 && !cut {
		a.begin(forms, d)
	} else if (cut || !a.split(d)) && len(conns) > 0 && conns[0].trial == nil {
		conns[0].Stats.Malformed++
	}
}

// offer gives a datagram to a connection on its ports, if it belongs there.
func (a *Assembler) offer(c *Conn, d *capture.Datagram, cut bool) bool {
	if c.trial != nil {
		agrees := c.try(d)
		if agrees {
			c.heard = a.now
		}
		return agrees
	}
	if c.original != nil {
		c.heard = a.now
		a.Forwarded++
		return true
	}
	session, commands, ok := cutHeader(c.Header, d.Payload)
	if !ok || session != c.session {
		return false
	}
	data, whole := firstData(commands)
	if !whole && !cut && joinedSize(c.Header, d.Payload) > 0 {
		return false
	}
	c.heard = a.now
	from := c.senderOf(d)
	if c.remember(d, from, commands); c.inSequence(from, commands, data) {
		c.receive(d, from, commands, cut)
	} else {
		a.consider(c, d, from, commands, data, cut)
	}
	return true
}

// begin opens a connection with its first datagram. It gives nil at the limit.
func (a *Assembler) begin(forms []form, d *capture.Datagram) *Conn {
	if len(a.open) >= MaxConnections {
		a.Refused++
		return nil
	}
	f := flow{d.Src, d.Dst}
	c := &Conn{ID: a.opened, assembler: a, flow: f, began: a.now, heard: a.now, trial: &trial{forms: forms, since: time.Now()}}
	a.opened++
	_, commands, _ := cutHeader(forms[0].header, d.Payload)
	if data, _ := firstData(commands); opens(forms[0].header, d.Payload, commands) || registers(data) {
		for _, old := range a.flows[f.either()] {
			old.end()
		}
	}
	a.setConns(f, slices.Insert(a.flows[f.either()], 0, c))
	a.open = append(a.open, c)
	c.try(d)
	return c
}

// advance moves the capture's time on, and with it every deadline.
func (a *Assembler) advance(now int64) {
	a.now = now
	if len(a.undecided) > 0 {
		a.decideOverdue(func(b *backlog) bool { return apart(now, b.began) > GapWait })
	}
	if len(a.waiting) > 0 {
		a.skipGaps(func(h *heldCommand) bool { return apart(now, h.envelope.UnixNano) > GapWait })
	}
	if apart(now, a.swept) >= sweepEvery {
		a.sweep()
	}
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
	a.decideOverdue(func(b *backlog) bool { return now.Sub(b.since) > liveGapWait })
	a.skipGaps(func(h *heldCommand) bool { return now.Sub(h.since) > liveGapWait })
}

func (a *Assembler) skipGaps(overdue func(*heldCommand) bool) {
	a.waiting = slices.DeleteFunc(a.waiting, func(s *reliableStream) bool {
		s.skipGaps(overdue)
		return len(s.held) == 0
	})
}

// Close ends every connection, at the end of the input.
func (a *Assembler) Close() {
	a.decideOverdue(func(*backlog) bool { return true })
	a.closeWhere(func(*Conn) bool { return true })
}

func (a *Assembler) closeWhere(ended func(*Conn) bool) {
	for i := 0; i < len(a.open); {
		c := a.open[i]
		if !ended(c) {
			i++
			continue
		}
		if c.admit(); c.backlog != nil {
			a.decideOnCopy(c)
		}
		if c.trial == nil && c.original == nil {
			c.finish()
		}
		a.setConns(c.flow, slices.DeleteFunc(a.flows[c.flow.either()], func(other *Conn) bool { return other == c }))
		a.open = slices.Delete(a.open, i, i+1)
	}
}
