// Package match follows a match through its messages. A [Tracker] stamps each
// with the match clock and says of each value how it changed and whether a
// client takes it.
package match

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// An Event is a message in its place in the match. Like the message, it is
// valid only during the call that receives it, which may change it.
type Event struct {
	*dissect.Message
	// Clock is the match clock, and Shown the game timer that the client shows for it.
	Clock, Shown Moment
	// Updates has one element for each unit of a Replication. Any other message
	// has exactly one, with its tallies or with the fields other than its Unit.
	Updates []Update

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

// An Update is the values that a message gives for one unit.
type Update struct {
	// Unit is nil if the message is about none.
	Unit   *dissect.Unit
	Values []Value
	// Raw are the runs that could not be read to their end.
	Raw []dissect.Run

	state  *unitState
	tables builds.TableSet
}

// A Value is a value with its history.
type Value struct {
	*dissect.Value
	// Previous holds the Bits last sent for the same unit and field, if HasPrevious.
	Previous    uint32
	HasPrevious bool
	// Repeated says that the value is the same as the previous one.
	Repeated bool
	Dropped  Drop
	// Missed says that the value is dropped, and that the client holds another or none.
	Missed bool
}

// Change is how far a number has moved since the previous one.
func (v *Value) Change() float64 {
	previous := dissect.Value{Field: v.Field, Bits: uint64(v.Previous)}
	return v.Number() - previous.Number()
}

// A Drop is why a client ignores a replicated value.
type Drop uint8

const (
	Taken Drop = iota
	// ZeroSync and StaleSync: the batch's syncId is 0, or not above the last taken for the unit and group.
	ZeroSync
	StaleSync
	// NotHeld: no message has created the unit yet.
	NotHeld
	// TooLate: the batch is unreliable, and came after something that was sent later on its channel.
	TooLate
)

func (d Drop) String() string {
	return [...]string{"", "syncId is 0", "syncId is not newer", "unit not created yet", "came too late"}[d]
}

// Limit is the last value sent for the field that v is shown out of, such as maximum health.
func (e *Event) Limit(u *Update, v *Value) (limit dissect.Value, known bool) {
	if v.Max == nil || u.state == nil {
		return limit, false
	}
	limit = dissect.Value{Field: v.Max, Group: v.Group}
	build := e.Conn.Build
	for bit, field := range &build.First(u.tables).Rows[v.Group] {
		if field == v.Max {
			limit.Bit, known = uint8(bit), true
			break
		}
	}
	for _, t := range build.Each(u.tables) {
		known = known && t.Rows[v.Group][limit.Bit] == v.Max
	}
	last := u.state.groups[v.Group]
	if !known || last == nil || last.sent>>limit.Bit&1 == 0 {
		return limit, false
	}
	limit.Bits = uint64(last.values[limit.Bit])
	return limit, true
}
