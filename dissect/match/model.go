package match

import (
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/internal/byid"
)

// A Model is one match as its clients together know it. Give it parts with Use, then the
// match's events with Apply, and call Finish after the last. The zero value is ready.
type Model struct {
	// Clients and Keep, if set, choose whose view is taken, and of which units.
	Clients func(*dissect.Connection) bool
	Keep    func(*dissect.Unit) bool
	// Until, if Known, is the last moment that is taken.
	Until Moment
	// Locate is set by the part that follows positions. It says where a unit is now.
	Locate func(*Entity) (at dissect.Position, known bool)

	parts     []*Part
	routes    []route
	states    states
	observers observers
	onValue   []valueObserver
	modelClock
	entities byid.Map[Entity]
	viewers  viewers
	waiting  []*waitingEvent
	// applied counts the chosen clients' messages up to Until, and appliedAt is the capture time of the last.
	applied   int
	appliedAt int64
	// event is the one being applied, and from its client.
	event *Event
	from  *viewer
}

// NewModel makes a model with some parts, which takes all units and all clients to the end of the match.
func NewModel(parts ...*Part) *Model {
	m := new(Model)
	m.Use(parts...)
	return m
}

// Seen says whether any of the chosen clients has had a message.
func (m *Model) Seen() bool { return m.viewers.joined > 0 }

// Apply takes the next event of any of the match's connections.
func (m *Model) Apply(e *Event) {
	if m.parts == nil {
		m.Use()
	}
	r := &m.routes[e.Type.Index]
	if e.Err != nil && !m.passed {
		r.faultyAt = m.applied + 1
	}
	if len(r.handlers) == 0 || e.Err != nil && !r.headerOnly {
		return
	}
	if m.event = e; len(m.waiting) > 0 {
		m.release(false)
	}
	for _, observe := range m.observers.before {
		observe(e)
	}
	for i := range r.handlers {
		if h := &r.handlers[i]; h.anyClient && (e.Err == nil || h.headerOnly) {
			h.call(e)
		}
	}
	if r.chosen && (m.Clients == nil || m.Clients(e.Conn)) {
		m.applyChosen(e, r)
	}
}

func (m *Model) applyChosen(e *Event, r *route) {
	m.from = m.viewers.of(e.Conn)
	if m.advance(e); m.passed {
		m.from.outlasted = true
	} else {
		m.applied, m.appliedAt = m.applied+1, e.UnixNano
		m.from.follow(e, m.applied)
	}
	isCopy := r.once && r.copies.seen(e, e.Body, m.from, m.viewers.joined)
	for i := range r.handlers {
		if h := &r.handlers[i]; !h.anyClient && (e.Err == nil || h.headerOnly) && (!isCopy || h.copies) && (!m.passed || h.afterUntil) {
			h.call(e)
		}
	}
}

// Finish settles what was waiting for more evidence.
func (m *Model) Finish() {
	m.release(true)
	for _, observe := range m.observers.finish {
		observe()
	}
	m.NoteLosses()
}

// NoteLosses brings [Entity.Whole] up to date, for a model that is read before its Finish.
func (m *Model) NoteLosses() {
	lossy := m.viewers.lossy()
	for u := range m.entities.Values() {
		u.lossy = lossy
	}
}
