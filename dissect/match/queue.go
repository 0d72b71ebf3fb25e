package match

import (
	"time"

	"github.com/riftcap/riftcap/dissect"
)

// A waitingEvent is one that later messages may still add to or take back, or one that came after such an event.
type waitingEvent struct {
	// event is nil once it has been taken back or passed on.
	event    GameEvent
	unixNano int64
	wait     time.Duration
}

// Emit tells the observers of an event. They get all events in the order that they happened.
func (m *Model) Emit(event GameEvent) {
	m.emitAfter(0, event)
	m.release(false)
}

// emitAfter holds an event back for some capture time.
func (m *Model) emitAfter(wait time.Duration, event GameEvent) *waitingEvent {
	w := &waitingEvent{event, m.appliedAt, wait}
	m.waiting = append(m.waiting, w)
	return w
}

// maxWaiting ends a wait where the capture's time stands still.
const maxWaiting = 1024

func (m *Model) release(all bool) {
	for len(m.waiting) > 0 {
		w := m.waiting[0]
		if !all && w.event != nil && w.wait > 0 && len(m.waiting) < maxWaiting && m.event.Conn.Apart(m.event.UnixNano, w.unixNano) <= w.wait {
			return
		}
		event := w.event
		if m.waiting, w.event = m.waiting[1:], nil; event != nil {
			for _, observe := range m.observers.events {
				observe(event)
			}
		}
	}
}

// occasion begins an event of the present moment.
func (m *Model) occasion(kind string, unit *dissect.Unit) Occasion {
	return Occasion{Kind: kind, Clock: m.now, Unit: m.bestKnown(unit)}
}

// bestKnown is a unit as the client that knows it best has it, or nil for id 0.
func (m *Model) bestKnown(unit *dissect.Unit) *dissect.Unit {
	if unit == nil || unit.ID == 0 {
		return nil
	}
	if u := m.entities.Get(unit.ID); u != nil && !unit.Created {
		return u.Unit
	}
	return unit
}

// positionIn is a field's position, or nil if the body lacks it.
func positionIn(v dissect.Value) *dissect.Position {
	if !v.Exists() {
		return nil
	}
	return new(v.Position())
}
