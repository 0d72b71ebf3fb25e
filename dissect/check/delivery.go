package check

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var unitUnknown = &Rule{
	Name: "unit-unknown", Severity: Note,
	When:     "Values come for a unit that no message has created yet, and do not come again once it exists.",
	Effect:   "The client skips them, and does not acknowledge the batch.",
	Fix:      "Send a unit's full state after its creation, or repeat what was not acknowledged.",
	messages: these(builds.Creations...), byCommand: true,
	start: func(w *watch) hooks {
		var created perUnit[bool]
		skipped := suspicions[*dissect.Unit, groupMasks]{}
		return hooks{
			message: func(e *match.Event) {
				if e.Creates() {
					*created.of(e.Unit) = true
				}
			},
			entry: func(e *entry) {
				held := *created.of(e.Unit) || tables.FromMap(e.Unit.ID)
				if !held && w.complete() {
					skipped.raise(e.Unit, e.place(), w.played, groupMasks{})
				}
				if s, open := skipped[e.Unit]; open {
					s.about.set(e.Runs, !held)
					if skipped[e.Unit] = s; s.about.count() == 0 {
						delete(skipped, e.Unit)
					}
				}
			},
			close: func() {
				if w.loss {
					return
				}
				for _, s := range skipped.settle(w.played) {
					w.report(Note, s.Place, func() string {
						if *created.of(s.Unit) {
							return fmt.Sprintf("%d of its values came only before its creation", s.about.count())
						}
						return fmt.Sprintf("no message creates it, so the client skips its values (%d)", s.about.count())
					})
				}
			},
		}
	},
}

// groupMasks has a bit for each of a unit's values.
type groupMasks [tables.Groups]uint32

func (g *groupMasks) set(runs []dissect.Run, on bool) {
	for i := range runs {
		if g[runs[i].Group] &^= runs[i].Mask; on {
			g[runs[i].Group] |= runs[i].Mask
		}
	}
}

func (g *groupMasks) count() (values int) {
	for _, mask := range g {
		values += bits.OnesCount32(mask)
	}
	return values
}

// latestAcks has the syncIds of the last TransientAcks that were added, and how many there were in all.
type latestAcks struct {
	syncIDs [64]uint32
	count   int
}

func (a *latestAcks) add(syncID uint32) {
	a.syncIDs[a.count%len(a.syncIDs)] = syncID
	a.count++
}

func (a *latestAcks) has(syncID uint32) bool { return slices.Contains(a.syncIDs[:], syncID) }

var unacknowledged = &Rule{
	Name: "unacknowledged", Severity: Note,
	When:     "A client that answers other batches with TransientAck never answers this one.",
	Effect:   "The client either lacks one of the batch's units, or never got the batch.",
	Fix:      "Keep sending a changed value until a batch that holds it is acknowledged.",
	messages: these(builds.Replication, builds.TransientAck), byCommand: true,
	start: func(w *watch) hooks {
		// The answers to the last batches may have been under way when the capture ended.
		const roundTrip = 2
		var (
			waiting = suspicions[uint32, uint32]{}
			// early has the latest answers that matched no batch, as a capture may hold an answer first.
			early           latestAcks
			highestAnswered uint32
		)
		return hooks{
			message: func(e *match.Event) {
				_, open := waiting[e.SyncID]
				switch {
				case e.Err != nil:
				case e.Type == builds.TransientAck:
					delete(waiting, e.SyncID)
					if highestAnswered = max(highestAnswered, e.SyncID); !open {
						early.add(e.SyncID)
					}
				case e.Late:
					// The client's transport drops what the network delivers late.
				case !early.has(e.SyncID):
					waiting.raise(e.SyncID, placeOf(e), w.played, e.SyncID)
				}
			},
			close: func() {
				if highestAnswered == 0 || w.loss {
					return
				}
				for _, s := range waiting.settle(w.played) {
					if s.about < highestAnswered || w.played-s.since > roundTrip {
						w.report(Note, s.Place, func() string { return fmt.Sprintf("no TransientAck names syncId %d", s.about) })
					}
				}
			},
		}
	},
}
