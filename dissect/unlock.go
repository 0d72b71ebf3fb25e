package dissect

import (
	"net/netip"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
)

// An unlocker finds each connection's key, and passes its payloads on with that
// key's cipher. It is an enet.Handler.
type unlocker struct {
	line     *conveyor
	keyring  keyring
	saver    *capture.Writer
	links    map[*enet.Conn]*link
	latest   *link
	numbered int
	// describe, if set, tells a new connection about the input that is being read.
	describe func(*Connection)
	// lastKeys has the key that each recent client's connection had.
	lastKeys map[netip.AddrPort]candidateKey
	// waitingBytes is over all links. ignored counts the datagrams of what was taken for another program's ENet.
	waitingBytes, ignored int
}

// A link is the first stage's side of a Connection.
type link struct {
	transport *enet.Conn
	conn      *Connection
	number    int
	// search is set until the key is settled and the connection announced.
	search  *keySearch
	waiting []waitingPayload
	// large are the server's large datagrams that wait for the connection to be announced.
	large []enet.Envelope
	key   candidateKey
	// told is when the second stage last heard of the server, and toldClock says that it knows the server's clock.
	told      int64
	toldClock bool
	// heard is the capture time of the server's latest datagram.
	heard int64
}

type waitingPayload struct {
	enet.Envelope
	bytes []byte
}

const (
	// maxWaitingForKey is how many payloads may fail to show a key before none is taken to fit.
	maxWaitingForKey = 256
	// minUnreadPayloads is how many payloads make a game of traffic that has no handshake and no key.
	minUnreadPayloads = 16
	heardEvery        = int64(250 * time.Millisecond)
)

func newUnlocker(d *Dissector, line *conveyor) *unlocker {
	u := &unlocker{line: line, keyring: newKeyring(d.Keys), links: map[*enet.Conn]*link{}, lastKeys: map[netip.AddrPort]candidateKey{}}
	if d.Save != nil {
		u.saver = capture.NewWriter(d.Save)
	}
	return u
}

func (u *unlocker) linkOf(transport *enet.Conn) *link {
	if u.latest == nil || u.latest.transport != transport {
		if u.latest = u.links[transport]; u.latest == nil {
			u.latest = &link{transport: transport, search: u.keyring.search(u.lastKeys[transport.Client])}
			u.links[transport] = u.latest
		}
	}
	return u.latest
}

func (u *unlocker) nextNumber() int {
	u.numbered++
	return u.numbered
}

func (u *unlocker) Datagram(transport *enet.Conn, d *capture.Datagram) {
	if u.saver != nil {
		u.saver.Write(d)
	}
	l := u.linkOf(transport)
	// Numbering at the handshake keeps connections in the order in which they began.
	if l.number == 0 && transport.Handshake && !transport.Header.Stock {
		l.number = u.nextNumber()
	}
	fromServer := d.Src != transport.Client
	if fromServer {
		l.heard = d.Time.UnixNano()
		if l.conn != nil && (l.heard-l.told > heardEvery || !l.toldClock && transport.ServerClock().Known) {
			u.tellHeard(l)
		}
	}
	if len(d.Payload) > builds.SafeDatagram && fromServer && len(l.large) < maxWaitingForKey {
		l.large = append(l.large, enet.Envelope{Frame: d.Frame, UnixNano: d.Time.UnixNano(), DatagramSize: uint16(len(d.Payload))})
	}
	u.passLarge(l)
}

// tellHeard passes on that the server is there. The record's Sent is the lead of the server's clock, or -1.
func (u *unlocker) tellHeard(l *link) {
	e, clock := enet.Envelope{UnixNano: l.heard, Sent: -1}, l.transport.ServerClock()
	if clock.Known {
		e.Sent = int64(clock.Lead)
	}
	l.told, l.toldClock = l.heard, clock.Known
	u.line.add(connectionHeard, l.conn, &e, nil, nil)
}

func (u *unlocker) passLarge(l *link) {
	if l.conn == nil {
		return
	}
	for i := range l.large {
		u.line.add(largeDatagramCame, l.conn, &l.large[i], nil, nil)
	}
	l.large = l.large[:0]
}

func (u *unlocker) Payload(transport *enet.Conn, e *enet.Envelope, payload []byte) {
	l := u.linkOf(transport)
	if l.search == nil {
		u.pass(l, e, payload)
		return
	}
	l.waiting = append(l.waiting, waitingPayload{*e, slices.Clone(payload)})
	u.waitingBytes += len(payload)
	if key, settled := l.search.try(e, payload); settled {
		u.announce(l, key)
	} else if len(l.waiting) == maxWaitingForKey || u.waitingBytes > enet.MaxHeld {
		u.giveUp(l)
	}
}

func (u *unlocker) pass(l *link, e *enet.Envelope, payload []byte) {
	if l.key.state == NoKeyFits {
		return
	}
	cipher := l.key.cipher
	if r, isRegister := readRegister(e, payload); isRegister {
		// Register is clear but for its proof.
		payload, cipher = r.withProofDeciphered(cipher), nil
	}
	u.line.add(payloadCame, l.conn, e, payload, cipher)
}

func (u *unlocker) announce(l *link, key candidateKey) {
	if l.number == 0 {
		l.number = u.nextNumber()
	}
	l.conn = &Connection{Number: l.number, Transport: l.transport.Transport, Key: key.state}
	// The network may have put Register ahead of the handshake.
	l.conn.Handshake = l.conn.Handshake || l.search.registered
	if key.state == NoKeyFits {
		l.conn.Version = l.search.version
	}
	l.key, l.conn.member.Key = key, slices.Index(u.keyring, key)+1
	if u.describe != nil {
		u.describe(l.conn)
	}
	u.line.tell(connectionOpened, l.conn, l.transport.Stats.First.UnixNano())
	if l.heard != 0 {
		u.tellHeard(l)
	}
	for i := range l.waiting {
		u.pass(l, &l.waiting[i].Envelope, l.waiting[i].bytes)
	}
	u.endSearch(l)
	if len(u.lastKeys) > enet.MaxConnections {
		clear(u.lastKeys)
	}
	u.lastKeys[l.transport.Client] = key
}

func (u *unlocker) endSearch(l *link) {
	for _, p := range l.waiting {
		u.waitingBytes -= len(p.bytes)
	}
	l.search, l.waiting = nil, nil
}

// giveUp settles for a likely key, or else for none. Without a key the traffic has to show in other ways that it is the game's.
func (u *unlocker) giveUp(l *link) {
	stats := &l.transport.Stats
	steady := len(l.waiting) >= minUnreadPayloads && stats.Malformed <= stats.Datagrams/minUnreadPayloads
	if key, likely := l.search.best(likelyBits); likely || l.number > 0 || l.search.registered || !l.transport.Handshake && steady {
		u.announce(l, key)
	} else {
		u.endSearch(l)
	}
}

func (u *unlocker) Disconnected(transport *enet.Conn) {
	if l := u.linkOf(transport); l.conn != nil {
		u.line.tell(connectionDisconnected, l.conn, transport.Stats.Last.UnixNano())
	}
}

func (u *unlocker) Closed(transport *enet.Conn) {
	l := u.linkOf(transport)
	if l.search != nil {
		u.giveUp(l)
	}
	if l.conn != nil {
		u.passLarge(l)
		u.line.tellClosed(l.conn, transport.Stats, transport.Stats.Last.UnixNano())
	} else if transport.Stats.Payloads > 0 {
		u.ignored += transport.Stats.Datagrams
	}
	delete(u.links, transport)
	u.latest = nil
}

func (u *unlocker) flush() error {
	if u.saver == nil {
		return nil
	}
	return u.saver.Flush()
}
