// Package connections keeps each connection's payloads back until its key is settled. It then
// announces the connection, and hands its payloads over with that key's cipher. ENet traffic
// that nothing shows to be the game's goes no further.
package connections

import (
	"iter"
	"net/netip"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/keys"
)

// A Handler is the enet.Handler that fills a hand-over queue.
type Handler struct {
	// Save, if set, receives every datagram of a connection.
	Save *capture.Writer
	// Describe, if set, adds to a new connection's description what its input says.
	Describe func(*handover.Opening)
	// Ignored counts the datagrams of what was taken for another program's ENet.
	Ignored int

	queue *handover.Queue
	ring  keys.Ring
	links map[*enet.Conn]*link
	// recent has the latest links to be used, by their ID.
	recent [16]*link
	// lastKeys has the key that each recent client's connection had.
	lastKeys map[netip.AddrPort]keys.Candidate
	// waitingBytes is over all links.
	waitingBytes int
}

// NewHandler makes a Handler that tries the given keys first.
func NewHandler(given []keys.Key, queue *handover.Queue) *Handler {
	return &Handler{queue: queue, ring: keys.NewRing(given), links: map[*enet.Conn]*link{}, lastKeys: map[netip.AddrPort]keys.Candidate{}}
}

// A link is what the Handler knows of one connection.
type link struct {
	transport *enet.Conn
	number    int
	// search is set until the key is settled. The payloads wait for that.
	search  *keys.Search
	waiting []waitingPayload
	key     keys.Candidate
	// announced says that the connection has been handed over, under slot.
	announced bool
	slot      handover.Slot
	// large are the server's large datagrams that wait for the connection to be announced.
	large []enet.Envelope
	// heard is the capture time of the server's latest datagram, and told that of the latest which was passed on.
	heard, told int64
	// toldClock says that the server's clock has been passed on.
	toldClock bool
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

func (h *Handler) linkOf(transport *enet.Conn) *link {
	recent := &h.recent[uint(transport.ID)%uint(len(h.recent))]
	if *recent == nil || (*recent).transport != transport {
		if h.links[transport] == nil {
			h.links[transport] = &link{transport: transport, search: h.ring.Search(h.lastKeys[transport.Client])}
		}
		*recent = h.links[transport]
	}
	return *recent
}

func (h *Handler) Datagram(transport *enet.Conn, d *capture.Datagram) {
	if h.Save != nil {
		h.Save.Write(d)
	}
	l := h.linkOf(transport)
	// Numbering at the handshake keeps connections in the order in which they began.
	if l.number == 0 && transport.Handshake && !transport.Header.Stock {
		l.number = h.queue.NextNumber()
	}
	fromServer := d.Src != transport.Client
	if fromServer {
		l.heard = d.Time.UnixNano()
		if l.announced && (l.heard-l.told > heardEvery || !l.toldClock && transport.ServerClock().Known) {
			h.tellHeard(l)
		}
	}
	if len(d.Payload) > builds.SafeDatagram && fromServer && len(l.large) < maxWaitingForKey {
		l.large = append(l.large, enet.Envelope{Frame: d.Frame, UnixNano: d.Time.UnixNano(), DatagramSize: uint16(len(d.Payload))})
	}
	h.passLarge(l)
}

// tellHeard passes on that the server is there.
func (h *Handler) tellHeard(l *link) {
	clock := l.transport.ServerClock()
	l.told, l.toldClock = l.heard, clock.Known
	h.queue.Heard(l.slot, l.heard, clock)
}

func (h *Handler) passLarge(l *link) {
	if !l.announced {
		return
	}
	for i := range l.large {
		h.queue.LargeDatagram(l.slot, &l.large[i])
	}
	l.large = l.large[:0]
}

func (h *Handler) Payload(transport *enet.Conn, e *enet.Envelope, payload []byte) {
	l := h.linkOf(transport)
	if l.search == nil {
		h.pass(l, e, payload)
		return
	}
	l.waiting = append(l.waiting, waitingPayload{*e, slices.Clone(payload)})
	h.waitingBytes += len(payload)
	if key, settled := l.search.Try(e, payload); settled {
		h.announce(l, key)
	} else if len(l.waiting) == maxWaitingForKey || h.waitingBytes > enet.MaxHeld {
		h.giveUp(l)
	}
}

func (h *Handler) pass(l *link, e *enet.Envelope, payload []byte) {
	if l.key.State == keys.NoneFits {
		return
	}
	cipher := l.key.Cipher
	if r, isRegister := keys.ReadRegister(e, payload); isRegister {
		payload, cipher = r.WithProofDeciphered(cipher), nil
	}
	h.queue.Payload(l.slot, e, payload, cipher)
}

func (h *Handler) announce(l *link, key keys.Candidate) {
	if l.number == 0 {
		l.number = h.queue.NextNumber()
	}
	o := handover.Opening{Number: l.number, Transport: l.transport.Transport, Key: key.State, KeyNumber: slices.Index(h.ring, key) + 1}
	// The network may have put Register ahead of the handshake.
	o.Handshake = o.Handshake || l.search.Registered
	if key.State == keys.NoneFits {
		o.Version = l.search.Version
	}
	if h.Describe != nil {
		h.Describe(&o)
	}
	l.key, l.slot, l.announced = key, h.queue.Open(o, l.transport.Stats.First.UnixNano()), true
	if l.heard != 0 {
		h.tellHeard(l)
	}
	for i := range l.waiting {
		h.pass(l, &l.waiting[i].Envelope, l.waiting[i].bytes)
	}
	h.endSearch(l)
	if len(h.lastKeys) > enet.MaxConnections {
		clear(h.lastKeys)
	}
	h.lastKeys[l.transport.Client] = key
}

func (h *Handler) endSearch(l *link) {
	for _, p := range l.waiting {
		h.waitingBytes -= len(p.bytes)
	}
	l.search, l.waiting = nil, nil
}

// giveUp settles for a likely key, or else for none. Without a key the traffic has to show in other ways that it is the game's.
func (h *Handler) giveUp(l *link) {
	stats := &l.transport.Stats
	steady := len(l.waiting) >= minUnreadPayloads && stats.Malformed <= stats.Datagrams/minUnreadPayloads
	if key, likely := l.search.Likely(); likely || l.number > 0 || l.search.Registered || !l.transport.Handshake && steady {
		h.announce(l, key)
	} else {
		h.endSearch(l)
	}
}

// Disowns makes the Handler an enet.Witness. A connection keeps its key, so payloads under another are another match's.
func (h *Handler) Disowns(transport *enet.Conn, payloads iter.Seq2[*enet.Envelope, []byte]) bool {
	l := h.linkOf(transport)
	if !l.announced || l.key.State == keys.NoneFits {
		return false
	}
	search := h.ring.Search(l.key)
	for e, payload := range payloads {
		if key, settled := search.Try(e, payload); settled {
			return key != l.key && key.State != keys.NoneFits
		}
	}
	return false
}

func (h *Handler) Disconnected(transport *enet.Conn) {
	if l := h.linkOf(transport); l.announced {
		h.queue.Disconnected(l.slot)
	}
}

func (h *Handler) Closed(transport *enet.Conn) {
	l := h.linkOf(transport)
	if l.search != nil {
		h.giveUp(l)
	}
	if l.announced {
		h.passLarge(l)
		h.queue.Closed(l.slot, transport.Stats)
	} else if transport.Stats.Payloads > 0 {
		h.Ignored += transport.Stats.Datagrams
	}
	delete(h.links, transport)
	clear(h.recent[:])
}
