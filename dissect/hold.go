package dissect

import (
	"github.com/riftcap/riftcap/tables"
)

// A holdQueue keeps messages, in order, behind one that later traffic may make
// clearer: a Replication can come before the message that creates its unit.
type holdQueue struct {
	messages []heldMessage
	// first is the next to leave.
	first int
	bytes []byte
}

type heldMessage struct {
	framed
	deadline deadline
	// awaits are the units whose kind the message waits for.
	awaits []*Unit
}

// The queue is emptied when it reaches one of these.
const (
	maxHeldBytes    = 2 << 20
	maxHeldMessages = 16384
)

func (q *holdQueue) waiting() bool { return q.first < len(q.messages) }

// settled says that waiting would not change how the message reads.
func (m *Message) settled() bool {
	for i := range m.Entries {
		if m.Entries[i].awaited() {
			return false
		}
	}
	return m.Conn.placed
}

func (e *Entry) awaited() bool { return e.Unit.Kind == tables.Unknown && len(e.Runs) > 0 }

func (s *session) enqueue(f *framed, m *Message) {
	q := &s.hold
	held := heldMessage{framed: *f}
	if !m.settled() {
		held.deadline = s.deadline()
		for i := range m.Entries {
			if e := &m.Entries[i]; e.awaited() {
				held.awaits = append(held.awaits, e.Unit)
			}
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

// release emits the messages up to the first that still waits and is not overdue.
func (s *session) release(overdue func(deadline) bool) {
	q := &s.hold
	for q.waiting() {
		held := &q.messages[q.first]
		for len(held.awaits) > 0 && held.awaits[0].Kind != tables.Unknown {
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
