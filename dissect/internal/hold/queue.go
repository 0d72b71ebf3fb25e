// Package hold keeps messages back, in order, behind one that later traffic may make
// clearer: one that comes before its unit's creation, or before its connection's match is known.
//
// What a message says must not depend on which other messages are in the queue, since
// that varies with what the subscribers want. The queue and its caller see to that together:
//
//   - Short waits end in the order in which they began, so none prolongs a later one.
//   - Only messages that are decoded whatever is wanted may wait long.
//   - Before any change that a message did not wait for, the caller calls ReleaseOptional. What is
//     still held after that would have been held whatever was wanted.
//   - The limit on memory counts all messages, in the queue or not.
package hold

import (
	"iter"
	"slices"
	"time"

	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/framing"
)

const (
	// Long is how long, in capture time, a message waits for what it cannot be read without.
	Long = 2 * enet.GapWait
	// Short is how long one waits for its units' names. On live input that has paused, it is how long anything waits.
	Short = 50 * time.Millisecond
	// maxVolume is how much traffic may go by while a message waits, as framing.Shared counts it.
	maxVolume = 4 << 20
)

// A Wait is the way in which a message waits.
type Wait uint8

const (
	// Optional is the Short wait of a message that is decoded only because it is wanted.
	Optional Wait = iota
	// ShortWait and LongWait are for the messages that are always decoded.
	ShortWait
	LongWait
)

// A Connection says whether its messages have to go on waiting.
type Connection interface {
	comparable
	// Placed says that the connection's match is known.
	Placed() bool
	// Awaits says that later traffic may make a unit clearer.
	Awaits(id uint32) bool
}

// A Queue holds the messages of all connections.
type Queue[C Connection] struct {
	// Offer receives each message when it is first in the queue. If it mayWait, Offer can keep it there by giving the
	// ids of the units that it waits for, and gets it again later. Calls that would release others meanwhile do nothing.
	Offer func(c C, m *framing.Message, mayWait bool) (awaits []uint32)
	// Wall is the time on the wall clock at which messages are taken to come. Asking for each would be slow.
	Wall time.Time

	entries []entry[C]
	// first is the next entry to leave, and awaits are the units that it waits for.
	first  int
	awaits []uint32
	// bytes is the memory of the entries' bodies.
	bytes []byte
	// latest is the latest capture time. elapsed follows it, but never steps back.
	latest  int64
	elapsed time.Duration
	busy    bool
}

type entry[C Connection] struct {
	framing.Message
	conn C
	wait Wait
	// These say when it came: by the queue's elapsed time, by the volume of traffic, and by the wall clock.
	elapsed time.Duration
	volume  int64
	came    time.Time
}

// Empty says that nothing is held.
func (q *Queue[C]) Empty() bool { return q.first == len(q.entries) }

// SetTime takes note of the capture's time.
func (q *Queue[C]) SetTime(unixNano int64) {
	if step := time.Duration(unixNano - q.latest); step > 0 || step < -Long {
		q.latest, q.elapsed = unixNano, q.elapsed+min(step.Abs(), 2*Long)
	}
}

// Add copies in a message that came at a volume of traffic.
func (q *Queue[C]) Add(c C, m *framing.Message, volume int64, wait Wait) {
	q.bytes = append(q.bytes, m.Body...)
	if len(q.entries) == cap(q.entries) {
		// append would grow them by only a quarter, and leave much more garbage.
		q.entries = slices.Grow(q.entries, len(q.entries))
	}
	q.entries = append(q.entries, entry[C]{})
	e := &q.entries[len(q.entries)-1]
	e.Message, e.conn, e.wait, e.elapsed, e.volume, e.came = *m, c, wait, q.elapsed, volume, q.Wall
	e.Body = q.bytes[len(q.bytes)-len(m.Body):]
	q.release(func(*entry[C]) bool { return false })
}

// ReleaseOverdue ends the waits that have had their time.
func (q *Queue[C]) ReleaseOverdue() {
	q.release(func(e *entry[C]) bool {
		waited := q.elapsed - e.elapsed
		return waited > Long || waited > Short && e.wait != LongWait
	})
}

// ReleaseIdle is ReleaseOverdue by the wall clock, for live input that has paused.
func (q *Queue[C]) ReleaseIdle(now time.Time) {
	q.release(func(e *entry[C]) bool { return now.Sub(e.came) > Short })
}

// ReleaseOptional releases the messages up to the first that still waits and is always decoded.
func (q *Queue[C]) ReleaseOptional() { q.release(func(e *entry[C]) bool { return e.wait == Optional }) }

// ReleaseThrough releases the messages that had come by a volume of traffic.
func (q *Queue[C]) ReleaseThrough(volume int64) {
	q.release(func(e *entry[C]) bool { return e.volume <= volume })
}

// Limit ends the waits during which too much traffic has gone by.
func (q *Queue[C]) Limit(volume int64) { q.ReleaseThrough(volume - maxVolume) }

// ReleaseAll empties the queue.
func (q *Queue[C]) ReleaseAll() { q.release(func(*entry[C]) bool { return true }) }

// Backdate makes a connection's messages count their wait from an earlier time on the wall clock.
func (q *Queue[C]) Backdate(c C, came time.Time) {
	for i := q.first; i < len(q.entries); i++ {
		if e := &q.entries[i]; e.conn == c {
			e.came = came
		}
	}
}

// Held yields a connection's messages. Nothing is released meanwhile.
func (q *Queue[C]) Held(c C) iter.Seq[*framing.Message] {
	return func(yield func(*framing.Message) bool) {
		defer func(was bool) { q.busy = was }(q.busy)
		q.busy = true
		for i := q.first; i < len(q.entries); i++ {
			if e := &q.entries[i]; e.conn == c && !yield(&e.Message) {
				return
			}
		}
	}
}

// release passes on the messages up to the first that still waits and is not given up on.
func (q *Queue[C]) release(giveUp func(*entry[C]) bool) {
	if q.busy || q.Empty() {
		return
	}
	for q.busy = true; !q.Empty(); q.first++ {
		e := &q.entries[q.first]
		for len(q.awaits) > 0 && !e.conn.Awaits(q.awaits[len(q.awaits)-1]) {
			q.awaits = q.awaits[:len(q.awaits)-1]
		}
		mayWait := !giveUp(e)
		if mayWait && (len(q.awaits) > 0 || !e.conn.Placed()) {
			break
		}
		if q.awaits = append(q.awaits[:0], q.Offer(e.conn, &e.Message, mayWait)...); len(q.awaits) > 0 {
			break
		}
	}
	if q.busy = false; q.first > len(q.entries)/2 {
		q.compact()
	}
}

// compact moves what is still held to the front, so that a queue which is never empty does not grow.
func (q *Queue[C]) compact() {
	q.entries, q.first, q.bytes = slices.Delete(q.entries, 0, q.first), 0, q.bytes[:0]
	for i := range q.entries {
		e := &q.entries[i]
		q.bytes = append(q.bytes, e.Body...)
		e.Body = q.bytes[len(q.bytes)-len(e.Body):]
	}
}
