package match

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
)

// Snapshots are events that another goroutine can read, as [dissect.Snapshotter] describes. The zero value is ready.
type Snapshots struct {
	Events []Event

	store  dissect.SnapshotStore
	limits []keptLimit
}

// A keptLimit is what Limit gave for a node when the snapshot was taken.
type keptLimit struct {
	of    *layout.Node
	limit layout.Node
}

// Reset makes the memory free for other events.
func (s *Snapshots) Reset() {
	clear(s.Events)
	s.Events, s.limits = s.Events[:0], s.limits[:0]
	s.store.Reset()
}

// Add appends a snapshot of an event. Its Limit knows nothing unless withLimits is set.
func (s *Snapshots) Add(e *Event, by *dissect.Snapshotter, withLimits bool) {
	m, first := by.Take(e.Message, &s.store), len(s.limits)
	if withLimits && e.Type == builds.Replication {
		s.keepLimits(e, m)
	}
	s.Events = append(s.Events, Event{Message: m, Clock: e.Clock, Shown: e.Shown, HasHistory: e.HasHistory, limits: s.limits[first:]})
}

func (s *Snapshots) keepLimits(e *Event, copied *dissect.Message) {
	var unit *dissect.Unit
	for place := 0; place < len(e.Nodes); place++ {
		switch v := e.At(place); {
		case v.Hidden:
			place += int(v.Span)
		case v.Entry:
			unit = v.EntryUnit()
		case v.Max != nil:
			if limit, known := e.Limit(unit, v); known {
				s.limits = append(s.limits, keptLimit{&copied.Nodes[place], limit})
			}
		}
	}
}

func (e *Event) keptLimit(of *layout.Node) (limit layout.Node, known bool) {
	for i := range e.limits {
		if e.limits[i].of == of {
			return e.limits[i].limit, true
		}
	}
	return limit, false
}
