package enet

import (
	"hash/crc32"
	"net/netip"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
)

// A host that forwards a port shows each datagram twice, under different addresses.
// This file finds the pair of addresses that only repeats another, by comparing the
// first datagrams of each. Once it is found, its datagrams are counted and dropped.

// A fingerprint stands for one of a connection's first datagrams.
type fingerprint struct {
	sum       uint32
	from      builds.Sender
	handshake bool
	frame     int
	unixNano  int64
}

const (
	// maxFingerprints is for each end, because a burst from one may come first on either side.
	maxFingerprints = 32
	// burst is how long a run of datagrams may take to be seen on both sides.
	burst = time.Millisecond
	// maxBurst is above the bytes that a forwarder's socket holds by default, and so that it can be behind by.
	maxBurst = 256 << 10
	// forwardWithin is how far apart a datagram and its copy may be.
	forwardWithin = 500 * time.Millisecond
	// These bound the work of comparing.
	maxOriginals, maxCompared = 32, 16
)

func (c *Conn) remember(d *capture.Datagram, from builds.Sender, commands []byte) {
	if end := &c.directions[from]; end.fingerprints < maxFingerprints {
		end.fingerprints++
		c.firsts = append(c.firsts, fingerprint{crc32.ChecksumIEEE(d.Payload), from, shakesHands(commands), d.Frame, d.Time.UnixNano()})
	}
}

// beganWith says whether a datagram is one of the connection's first again.
func (c *Conn) beganWith(d *capture.Datagram) bool {
	sum := crc32.ChecksumIEEE(d.Payload)
	return slices.ContainsFunc(c.firsts, func(f fingerprint) bool { return f.sum == sum && f.frame != d.Frame })
}

func (f fingerprint) sameAs(other fingerprint) bool {
	return f.sum == other.sum && f.from == other.from && apart(f.unixNano, other.unixNano) <= forwardWithin
}

// serverOnWire is the server's address in the connection's own datagrams.
func (c *Conn) serverOnWire() netip.AddrPort {
	if c.flow.src == c.Client {
		return c.flow.dst
	}
	return c.flow.src
}

// possibleOriginals are the connections that a new one may be a copy of.
func (a *Assembler) possibleOriginals(c *Conn) (originals []*Conn) {
	for _, o := range slices.Backward(a.open) {
		// Forwarding changes the server's address or port, and masquerading the client's address.
		if o == c || o.trial != nil || o.original != nil || o.session != c.session || o.serverOnWire() == c.Server && o.Client.Addr() == c.Client.Addr() {
			continue
		}
		// In the middle of a connection, the capture may begin between a datagram and its copy.
		if slices.ContainsFunc(o.firsts, c.firsts[0].sameAs) || !c.firsts[0].handshake && apart(c.began, o.began) <= forwardWithin {
			if originals = append(originals, o); len(originals) == maxOriginals {
				break
			}
		}
	}
	return originals
}

// A likeness is how a new connection's datagrams compare with another's.
type likeness struct {
	// shared counts those that both have, and telling those of them that two connections would not share.
	shared, telling int
	// parted says that one end has sent each something that the other lacks.
	parted bool
}

func (c *Conn) likenessTo(o *Conn) (l likeness) {
	var lacking [2]bool
	start := c.firsts[0].frame
	for _, f := range c.firsts {
		i := slices.IndexFunc(o.firsts, f.sameAs)
		if i < 0 {
			lacking[f.from] = true
			continue
		}
		l.shared++
		start = min(start, o.firsts[i].frame)
		// A server may send two clients the same bytes, but each client names itself by a peer id of its own.
		if !f.handshake && (f.from == builds.Client || c.Server != o.serverOnWire()) {
			l.telling++
		}
	}
	l.parted = slices.ContainsFunc(o.firsts, func(f fingerprint) bool {
		return f.frame >= start && lacking[f.from] && !slices.ContainsFunc(c.firsts, f.sameAs)
	})
	return l
}

func (a *Assembler) compareWithOriginals(c *Conn) {
	b := c.backlog
	enough := len(b.datagrams) >= maxCompared
	if enough && len(b.originals) > 0 && apart(a.now, b.began) <= burst && b.bytes+len(b.datagrams)*heldOverhead <= maxBurst {
		return
	}
	var left []*Conn
	for _, o := range b.originals {
		switch l := c.likenessTo(o); {
		case l.telling > 0 && l.shared == len(c.firsts):
			a.dropAsCopy(c, o)
			return
		case !l.parted || l.telling > 0:
			left = append(left, o)
		}
	}
	if b.originals = left; len(left) == 0 || enough {
		a.decideOnCopy(c)
	}
}

// decideOnCopy settles for the datagrams so far, of which the capture may have missed a copy or two.
func (a *Assembler) decideOnCopy(c *Conn) {
	for _, o := range c.backlog.originals {
		l := c.likenessTo(o)
		related := c.Client.Port() == o.Client.Port() || c.Server != o.serverOnWire()
		if l.telling > 0 && 4*l.shared >= 3*len(c.firsts) || related && l.shared == len(c.firsts) {
			a.dropAsCopy(c, o)
			return
		}
	}
	a.accept(c)
}

func (a *Assembler) dropAsCopy(c, original *Conn) {
	c.original = original
	a.Forwarded += len(a.endBacklog(c))
}

// accept takes a new connection for one in its own right. A forwarded server keeps the address by which it is already known.
func (a *Assembler) accept(c *Conn) {
	if i := slices.IndexFunc(a.open, func(o *Conn) bool { return o.original != nil && o.Server == c.Server }); i >= 0 {
		c.Server = a.open[i].original.Server
	}
	a.goOn(c)
}
