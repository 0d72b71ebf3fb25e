package dissect

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A holdQueue keeps messages, in order, behind one that later traffic may make
// clearer: a message can come before the one that creates its unit.
type holdQueue struct {
	messages []heldMessage
	// first is the next to leave.
	first int
	bytes []byte
}

type heldMessage struct {
	framed
	deadline deadline
	// awaits are the ids of the units that the message waits to know better.
	awaits []uint32
}

// The queue is emptied when it reaches one of these.
const (
	maxHeldBytes    = 2 << 20
	maxHeldMessages = 16384
)

func (q *holdQueue) waiting() bool { return q.first < len(q.messages) }

// settled says that waiting would not change how the message reads.
func (m *Message) settled() bool {
	for range m.awaitedUnits {
		return false
	}
	return m.Conn.placed
}

// awaitedUnits yields the ids of the units that the message names, and that later traffic may make clearer.
func (m *Message) awaitedUnits(yield func(uint32) bool) {
	if m.Entries != nil {
		for i := range m.Entries {
			if id := m.Entries[i].id; m.Conn.awaited(id) && !yield(id) {
				return
			}
		}
		return
	}
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Type == tables.UnitID && m.Conn.awaited(uint32(n.Bits)) && !yield(uint32(n.Bits)) {
			return
		}
	}
	if m.Type.About == layout.AboutHeader && m.Conn.awaited(m.NetID) {
		yield(m.NetID)
	}
}

// awaited says that a unit's kind is open, or that its creation may be on the way.
func (c *Connection) awaited(id uint32) bool {
	if id == 0 {
		return false
	}
	u := c.Unit(id)
	return u.Kind == tables.Unknown && !u.Created || u.Inferred && (c.Handshake || c.Spawned || c.Resumed)
}

func (s *session) enqueue(f *framed, m *Message) {
	q := &s.hold
	held := heldMessage{framed: *f}
	if !m.settled() {
		for id := range m.awaitedUnits {
			held.awaits = append(held.awaits, id)
		}
		held.deadline = s.deadline(briefly)
		// Only a batch cannot be read without its units' kinds, and so is worth a long wait.
		if !m.Conn.placed || slices.ContainsFunc(m.Entries, func(e Entry) bool { return e.Unit.Kind == tables.Unknown }) {
			held.deadline.patience = HoldFor
		}
	}
	q.bytes = append(q.bytes, f.body...)
	held.body = q.bytes[len(q.bytes)-len(f.body):]
	q.messages = append(q.messages, held)
	if len(q.bytes) > maxHeldBytes || len(q.messages) > maxHeldMessages {
		s.releaseAll()
	}
	s.release(func(deadline) bool { return false })
}

// backdate makes a connection's held messages count their wait from an earlier time on the wall clock.
func (q *holdQueue) backdate(c *Connection, began time.Time) {
	for i := q.first; i < len(q.messages); i++ {
		if held := &q.messages[i]; held.conn == c {
			held.deadline.began = began
		}
	}
}

// release emits the messages up to the first that still waits and is not overdue.
func (s *session) release(overdue func(deadline) bool) {
	q := &s.hold
	for q.waiting() {
		held := &q.messages[q.first]
		for len(held.awaits) > 0 && !held.conn.awaited(held.awaits[0]) {
			held.awaits = held.awaits[1:]
		}
		if (len(held.awaits) > 0 || !held.conn.placed) && !overdue(held.deadline) {
			return
		}
		q.first++
		s.emit(s.decoder.decode(&held.framed))
	}
	clear(q.messages)
	*q = holdQueue{messages: q.messages[:0], bytes: q.bytes[:0]}
}

func (s *session) releaseAll() { s.release(func(deadline) bool { return true }) }
