package diff

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

const (
	// together is how close in time two messages must be to belong to one event. It is a little over a server's tick.
	together = int64(50 * time.Millisecond)
	// mostRecent is how many messages are kept, and mostNeighbours how many on either side of an event are looked at.
	mostRecent     = 1 << 12
	mostNeighbours = 32
)

// recent keeps the last messages about units, until all that comes with each is known.
// Messages are numbered from 1, and each is linked to its neighbours about the same unit.
type recent struct {
	ring [mostRecent]recentMessage
	// lastAbout has the number of the last message about a unit, by a hash of the unit.
	lastAbout     [mostRecent]int
	last, settled int
}

type recentMessage struct {
	message *builds.Message
	place
	unixNano       int64
	previous, next int
	// company is set if the message marks an event.
	company *company
}

func (r *recent) at(number int) *recentMessage { return &r.ring[uint(number)%mostRecent] }

func (r *recent) holds(number int) bool { return number > 0 && number > r.last-mostRecent }

func near(a, b int64) bool { return max(a-b, b-a) <= together }

func (r *recent) add(s *sending, e *match.Event) {
	traits := known().traits[e.Type.Index]
	// A unit that nothing has created is a new one in each message, and has no kind to compare by.
	if e.Unit == nil || e.Unit.Index < 0 || traits&periodic != 0 {
		return
	}
	for r.settled < r.last && (r.last-r.settled >= mostRecent/2 || !near(r.at(r.settled+1).unixNano, e.UnixNano)) {
		r.settleNext()
	}
	r.last++
	m := r.at(r.last)
	*m = recentMessage{message: e.Type, place: placeOf(e), unixNano: e.UnixNano}
	last := &r.lastAbout[(uint(e.Unit.Index)+uint(e.Conn.Number)*1021)%mostRecent]
	if r.holds(*last) && r.at(*last).unit == e.Unit {
		m.previous, r.at(*last).next = *last, r.last
	}
	if *last = r.last; traits&marksEvent != 0 {
		m.company = s.companyFor(sortOf(e.Unit))
	}
}

func (r *recent) settleAll() {
	for r.settled < r.last {
		r.settleNext()
	}
}

// settleNext counts the neighbours of the oldest message that is not settled.
func (r *recent) settleNext() {
	r.settled++
	event := r.at(r.settled)
	if event.company == nil {
		return
	}
	event.company.events.add(event.place)
	for when, number := range [2]int{before: event.previous, after: event.next} {
		for range mostNeighbours {
			m := r.at(number)
			if !r.holds(number) || !near(m.unixNano, event.unixNano) {
				break
			}
			if m.message != event.message {
				event.company.take(m.message, when, event)
			}
			number = [2]int{before: m.previous, after: m.next}[when]
		}
	}
}
