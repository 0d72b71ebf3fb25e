// Package lookahead finds the ClockSync that follows a silence of the server. The match clock may have
// stood still in the silence, as it does at a breakpoint, and only that message tells. So
// all events are kept back until it is found, and are then passed on as if they had just come.
package lookahead

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/handover"
)

// A NextSync is the ClockSync that ends a stretch in which the server fell silent.
type NextSync struct {
	// Seconds is what it states, and UnixNano when it was captured.
	Seconds  float64
	UnixNano int64
	// Silences are in order. There are none if no such ClockSync is known.
	Silences []Silence
}

// A Silence is a time in which a server sent no message.
type Silence struct {
	// End is a capture time.
	End    int64
	Length time.Duration
}

const (
	// MinSilence is the longest pause between a server's payloads that is not a silence.
	MinSilence = time.Second
	// Every recorded server sends a ClockSync every 10 s.
	maxWait   = 15 * time.Second
	maxBytes  = 2 << 20
	maxEvents = 16384
)

// A Search keeps events back, from the end of a silence to its connection's next ClockSync.
type Search struct {
	// Slot and Build are the connection's.
	Slot  handover.Slot
	Build *builds.Build
	// Last is the capture time of the server's latest payload.
	Last int64

	// Kept has the events of all connections, and Found the ClockSync or nil.
	Kept  handover.Batch
	Found *NextSync

	silences []Silence
	// waited is the time since the search began, without the silences.
	waited time.Duration
}

// Keep adds an event, and says whether the search is over.
func (s *Search) Keep(from *handover.Batch, e *handover.Event) (over bool) {
	e = s.Kept.Append(from, e)
	over = e.Kind == handover.Closed && e.Slot == s.Slot || s.Kept.Size() > maxBytes || len(s.Kept.Events) > maxEvents
	if e.Kind != handover.Payload || e.Slot != s.Slot || e.Sender != builds.Server {
		return over
	}
	step := max(time.Duration(e.UnixNano-s.Last), 0)
	if step > MinSilence {
		s.silences = append(s.silences, Silence{e.UnixNano, step})
	}
	s.Last, s.waited = max(s.Last, e.UnixNano), s.waited+min(step, MinSilence)
	return builds.IsGameChannel(e.Channel) && s.endsIn(e) || over || s.waited > maxWait
}

// endsIn looks through a payload for a ClockSync, or for a change of the clock's pace, after which none would tell.
func (s *Search) endsIn(e *handover.Event) bool {
	for m := range framing.Messages(s.Build, s.Kept.Payload(e).Bytes) {
		if m.Broken {
			break
		}
		switch s.Build.Lookup(builds.Game, builds.Server, m.Command) {
		case builds.GameSpeed, builds.Paused, builds.Resumed:
			return true
		case builds.ClockSync:
			s.Kept.Clear(e)
			if t := new(layout.Tree); m.Decode(s.Build.Layouts(builds.ClockSync), t) == nil {
				s.Found = &NextSync{t.Get(layout.Root, "elapsed").Number(), e.UnixNano, s.silences}
			}
			return true
		}
	}
	return false
}
