package match

import (
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
)

// An Event is a message in its place in the match. Like the message, it is
// valid only during the call that receives it, which may change it.
type Event struct {
	*dissect.Message
	// Clock is the match clock, and Shown the game timer that the client shows for it.
	Clock, Shown Moment
	// HasHistory says that the message's values are of a sort that earlier ones have a say in: replicated values and tallies.
	HasHistory bool

	// client is what the connection has been told. A snapshot has none, and keeps its limits instead.
	client *client
	limits []keptLimit

	// stood is how many of Clock's seconds the server is known to have stood still for.
	stood float64
}

// serverClock is Clock as the next ClockSync will correct it.
func (e *Event) serverClock() Moment {
	if e.stood == 0 {
		return e.Clock
	}
	return Moment{toMillisecond(e.Clock.Seconds - e.stood), e.Clock.Known}
}

// Limit is the last value sent for the field that v is shown out of, such as maximum health.
func (e *Event) Limit(u *dissect.Unit, v dissect.Value) (limit layout.Node, known bool) {
	if v.Max == nil {
		return limit, false
	}
	if e.client == nil {
		return e.keptLimit(v.Node)
	}
	last := e.client.stateOf(u).groups[v.Group]
	if last == nil {
		return limit, false
	}
	limit = layout.Node{Field: v.Max, Group: v.Group}
	build := e.Conn.Build
	for bit, field := range &build.First(last.tables).Rows[v.Group] {
		if field == v.Max {
			limit.Bit, known = uint8(bit), true
			break
		}
	}
	for _, t := range build.Each(last.tables) {
		known = known && t.Rows[v.Group][limit.Bit] == v.Max
	}
	if !known || last.sent>>limit.Bit&1 == 0 {
		return limit, false
	}
	limit.Bits = uint64(last.values[limit.Bit])
	return limit, true
}
