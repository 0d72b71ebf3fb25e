// Package handover carries events from the goroutine that reads to the one that
// decodes, in batches. Only values cross: a connection is described once, by an
// Opening, and is named by its Slot after that.
package handover

import (
	"iter"
	"slices"
	"time"

	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// A batch this large is cheap to hand over and still fits a core's cache.
const (
	batchBytes  = 96 << 10
	batchEvents = 1536
	batches     = 8
	// maxBacklog is how many batches, of about 200 KiB each, may wait for a receiver that is stuck.
	maxBacklog = 1280
	// stuckAfter is far longer than the receiver takes over a batch.
	stuckAfter = 100 * time.Millisecond
)

// A Queue is the sending side of the hand-over.
type Queue struct {
	full         chan<- *Batch
	empty, large <-chan *Batch
	filling      *Batch
	decipherer   decipherer
	grows, stuck bool

	numbered int
	slots    Slot
	free     []Slot
}

// New gives the two sides of a hand-over, each for a goroutine of its own. A batch is valid until the next is
// taken, and all must be taken. A queue that grows lets the sender go on while the receiver is stuck on its output.
func New(grows bool) (*Queue, iter.Seq[*Batch]) {
	full, empty := make(chan *Batch, maxBacklog), make(chan *Batch, batches)
	for range batches - 1 {
		empty <- new(Batch)
	}
	large := make(chan *Batch, 1)
	large <- &Batch{large: true}
	return &Queue{full: full, empty: empty, large: large, filling: new(Batch), grows: grows}, func(yield func(*Batch) bool) {
		var own decipherer
		for b := range full {
			if !b.deciphered {
				own.decipher(b, false)
			}
			if !yield(b) {
				return
			}
			if *b = (Batch{Events: b.Events[:0], bytes: b.bytes[:0], large: b.large}); b.large {
				large <- b
				continue
			}
			select {
			case empty <- b:
			default: // it was part of a backlog
			}
		}
	}
}

// NextNumber gives a connection its number, which may be some time before it is opened.
func (q *Queue) NextNumber() int {
	q.numbered++
	return q.numbered
}

// NumberAfter makes the next connection's number follow one that was given elsewhere.
func (q *Queue) NumberAfter(last int) { q.numbered = last }

// Numbered is the last number that a connection has been given.
func (q *Queue) Numbered() int { return q.numbered }

// Open announces a connection.
func (q *Queue) Open(o Opening, unixNano int64) (slot Slot) {
	if last := len(q.free) - 1; last >= 0 {
		slot, q.free = q.free[last], q.free[:last]
	} else {
		slot = q.slots
		q.slots++
	}
	b := q.filling
	b.openings = append(b.openings, o)
	q.add(Event{Envelope: enet.Envelope{UnixNano: unixNano}, Kind: Opened, Slot: slot, start: uint32(len(b.openings) - 1)})
	return slot
}

// Payload copies in a payload, which is enciphered unless cipher is nil.
func (q *Queue) Payload(slot Slot, e *enet.Envelope, payload []byte, cipher *ecb.Cipher) {
	q.addPayload(Payload, slot, e, payload, cipher)
}

// Restated is Payload for a RestatedPayload.
func (q *Queue) Restated(slot Slot, e *enet.Envelope, payload []byte) {
	q.addPayload(RestatedPayload, slot, e, payload, nil)
}

// Heard passes on that the server is there.
func (q *Queue) Heard(slot Slot, unixNano int64, clock enet.HostClock) {
	e := enet.Envelope{UnixNano: unixNano, Sent: -1}
	if clock.Known {
		e.Sent = int64(clock.Lead)
	}
	q.add(Event{Envelope: e, Kind: Heard, Slot: slot})
}

// LargeDatagram passes on where a large datagram came, and its size.
func (q *Queue) LargeDatagram(slot Slot, e *enet.Envelope) {
	q.add(Event{Envelope: *e, Kind: LargeDatagram, Slot: slot})
}

// Disconnected passes on that a connection was ended. Late payloads may follow.
func (q *Queue) Disconnected(slot Slot) { q.add(Event{Kind: Disconnected, Slot: slot}) }

// Closed is a connection's last event, and frees its slot.
func (q *Queue) Closed(slot Slot, stats enet.Stats) {
	b := q.filling
	b.closings, q.free = append(b.closings, stats), append(q.free, slot)
	q.add(Event{Kind: Closed, Slot: slot, start: uint32(len(b.closings) - 1)})
}

// Idle sends the batch early, unless there is a backlog, which is better packed tight.
func (q *Queue) Idle() {
	if len(q.full) < batches {
		q.add(Event{Kind: Idle})
		q.send()
	}
}

// Close sends what is left, and ends the receiver's batches.
func (q *Queue) Close() {
	q.send()
	close(q.full)
}

func (q *Queue) addPayload(kind Kind, slot Slot, e *enet.Envelope, payload []byte, cipher *ecb.Cipher) {
	if len(payload) > batchBytes && !q.grows {
		q.full <- q.filling
		q.filling = <-q.large
	}
	b := q.filling
	if b.bytes == nil {
		// Growing step by step would leave several times as much garbage.
		b.bytes, b.Events = make([]byte, 0, batchBytes+batchBytes/8), slices.Grow(b.Events, batchEvents)
	}
	start := uint32(len(b.bytes))
	b.bytes = append(b.bytes, payload...)
	if len(payload) < ecb.BlockSize {
		cipher = nil
	}
	// Filling the event in place saves copying it twice.
	b.Events = slices.Grow(b.Events, 1)[:len(b.Events)+1]
	added := &b.Events[len(b.Events)-1]
	added.Envelope, added.Kind, added.Slot, added.start, added.end, added.cipher = *e, kind, slot, start, uint32(len(b.bytes)), cipher
	q.sendIfFull()
}

func (q *Queue) add(e Event) {
	q.filling.Events = append(q.filling.Events, e)
	q.sendIfFull()
}

func (q *Queue) sendIfFull() {
	if b := q.filling; len(b.bytes) >= batchBytes || len(b.Events) >= batchEvents {
		q.send()
	}
}

// send shares out the deciphering so that neither side waits for the other: it does none
// for a receiver that is running out of batches, and all for one that is behind with them.
func (q *Queue) send() {
	if len(q.full) > 1 {
		q.decipherer.decipher(q.filling, len(q.empty) == 0)
	}
	q.full <- q.filling
	q.filling = q.nextEmpty()
}

func (q *Queue) nextEmpty() *Batch {
	if len(q.empty) > 0 || !q.grows {
		q.stuck = false
		return <-q.empty
	}
	if !q.stuck {
		select {
		case b := <-q.empty:
			return b
		case <-time.After(stuckAfter):
			q.stuck = true
		}
	}
	return new(Batch)
}
