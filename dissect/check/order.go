package check

import (
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var syncZero = &Rule{
	Name: "sync-zero", Severity: Error,
	When:   "A batch with values has syncId 0.",
	Effect: "The client drops all of its values, and still acknowledges it.",
	Fix:    "Number batches from 1.",
	start: func(w *watch) hooks {
		return hooks{entry: func(e *entry) {
			if e.batch.SyncID != 0 || e.batch.KeyFrame {
				return
			}
			for i := range e.Runs {
				if at := w.placeOfRun(e, &e.Runs[i]); w.selects(at) {
					w.report(Error, at, func() string { return "syncId is 0" })
					return
				}
			}
		}}
	},
}

var syncOrder = &Rule{
	Name: "sync-order", Severity: Error,
	When:     "In the order of sending, a syncId is not above the last for the same unit and group.",
	Effect:   "The client drops that group's values, and shows the old ones until they change again.",
	Fix:      "Take syncIds from a counter that rises with every batch. A millisecond timer repeats.",
	messages: these(slices.Concat(builds.Creations, []*builds.Message{builds.UnitDied, builds.UnitDiedOnMap})...),
	start: func(w *watch) hooks {
		var units perUnit[syncHistory]
		return hooks{
			message: func(e *match.Event) {
				if e.Unit != nil {
					units.of(e.Unit).follow(e)
				}
			},
			entry: func(e *entry) {
				// A key frame is numbered apart from the chunks around it.
				if e.batch.SyncID == 0 || e.batch.KeyFrame {
					return
				}
				history := units.of(e.Unit)
				for i := range e.Runs {
					arrived := stampOf(e.batch, &e.Runs[i])
					own := history.sameWay(&arrived)
					if conflict, severity := history.conflictOf(&arrived, own); conflict != nil {
						w.reportConflict(severity, e, &e.Runs[i], conflict)
					}
					if own == nil {
						history.highest = append(history.highest, arrived)
					} else if arrived.syncID > own.syncID {
						*own = arrived
					}
				}
			},
		}
	},
}

// reportConflict counts a run whose syncId is in the wrong order with an earlier one's, and the values that this costs the client.
func (w *watch) reportConflict(severity Severity, e *entry, run *dissect.Run, conflict *stamp) {
	at := w.placeOfRun(e, run)
	if !w.counts(at) {
		return
	}
	var dropped, differing int
	for i := range e.Values {
		if v := &e.Values[i]; v.Group == run.Group && v.Dropped == tables.StaleSync {
			if dropped++; v.Missed {
				differing++
			}
		}
	}
	w.finding.Dropped += dropped
	w.finding.Differing += differing
	w.report(severity, at, func() string {
		text := conflict.describeConflict(new(stampOf(e.batch, run)))
		if dropped == 0 {
			return text
		}
		return fmt.Sprintf("%s; dropped values that differ: %d of %d", text, differing, dropped)
	})
}

// A stamp is the syncId that one group of a unit came under, and how it travelled.
type stamp struct {
	sent, unixNano int64
	syncID, frame  uint32
	group, channel uint8
	delivery       enet.Delivery
}

func stampOf(e *match.Event, run *dissect.Run) stamp {
	return stamp{e.Sent, e.UnixNano, e.SyncID, uint32(e.Frame), run.Group, e.Channel, e.Delivery}
}

// A syncHistory is what a client has taken for one unit.
type syncHistory struct {
	// highest has a stamp for each group and way of travelling, since only those that share a way have an order.
	highest []stamp
	// created is cleared by the unit's death, after which its id may go to another.
	created bool
}

// follow forgets what came before a creation, as a client did not take it.
func (h *syncHistory) follow(e *match.Event) {
	switch {
	case !e.Creates():
		h.created = false
	case !h.created:
		*h = syncHistory{created: true}
	}
}

// sameWay finds the stamp that s can be put in the order of sending with, or gives nil.
func (h *syncHistory) sameWay(s *stamp) *stamp {
	for i := range h.highest {
		if old := &h.highest[i]; old.group == s.group && old.channel == s.channel && old.delivery == s.delivery {
			return old
		}
	}
	return nil
}

// conflictOf finds a stamp whose syncId is in the wrong order with that of s, or gives nil.
func (h *syncHistory) conflictOf(s, own *stamp) (conflict *stamp, severity Severity) {
	// No network holds back an unreliable datagram for this long, as a rule.
	const longestDelay = 2 * int64(enet.GapWait)
	late := own != nil && s.sent < own.sent
	for i := range h.highest {
		switch old := &h.highest[i]; {
		case old.group != s.group:
		case old == own && old.sent == s.sent && old.frame != s.frame:
			// The network doubled it too late for the transport to remember.
			return nil, severity
		case old.syncID == s.syncID, old == own && late == (s.syncID > old.syncID):
			return old, Error
		case old != own && !late && s.syncID < old.syncID && s.delivery != enet.Reliable && s.unixNano-old.unixNano > longestDelay:
			conflict, severity = old, Warning
		}
	}
	return conflict, severity
}

func (s *stamp) describeConflict(arrived *stamp) string {
	switch {
	case s.syncID == arrived.syncID:
		return fmt.Sprintf("group %d repeats syncId %d, first seen in frame %d", s.group, s.syncID, s.frame)
	case s.syncID < arrived.syncID:
		return fmt.Sprintf("group %d has syncId %d, and was sent before the %d of frame %d", s.group, arrived.syncID, s.syncID, s.frame)
	}
	return fmt.Sprintf("group %d has syncId %d, after the %d of frame %d", s.group, arrived.syncID, s.syncID, s.frame)
}
