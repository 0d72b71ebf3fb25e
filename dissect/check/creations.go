package check

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var idReused = &Rule{
	Name: "id-reused", Severity: Error,
	When:     "A unit is created with net id 0, or with the id of another unit. Creating the same unit again outside EnterSight is a warning.",
	Effect:   "The client gives the id's messages to the old unit, and once that is gone, to neither.",
	Fix:      "Take every net id from one counter that starts at 0x40000001 and never goes back.",
	messages: these(builds.Creations...), byCommand: true,
	start: func(w *watch) hooks {
		var units perUnit[creation]
		return hooks{message: func(e *match.Event) {
			if e.Err != nil || e.Unit == nil || e.KeyFrame || w.guessed() || w.count(builds.SoftReconnect) > 0 {
				return
			}
			if e.Unit.ID == 0 {
				w.report(Error, placeOf(e), func() string { return "the new unit's net id is 0" })
				return
			}
			now := creation{e.Type, crc32.ChecksumIEEE(e.Find("asset").Text()), e.Frame, e.Carrier() != builds.EnterSight && e.Carrier() != builds.EnterLocalSight}
			switch first := units.of(e.Unit); {
			case first.message == nil:
				*first = now
			case first.message == now.message && first.asset != now.asset, first.message.Kind != now.message.Kind:
				w.report(Error, placeOf(e), func() string {
					return fmt.Sprintf("%s gave %#x to another unit in frame %d", first.message, e.Unit.ID, first.frame)
				})
				*first = now
			case first.alone && now.alone && w.ofPlayer():
				// Riot's servers place some props anew during play.
				w.report(noteUnless(e.Type != builds.MapProp, Warning), placeOf(e), func() string {
					return fmt.Sprintf("%s has created %#x before, in frame %d", first.message, e.Unit.ID, first.frame)
				})
			case now.alone:
				*first = now
			}
		}}
	},
}

// A creation is what tells one unit from another with the same id.
type creation struct {
	message *builds.Message
	// asset is a checksum of the character's name.
	asset uint32
	frame int
	// alone says that no EnterSight carried it.
	alone bool
}

var valuesMissing = &Rule{
	Name: "values-missing", Severity: Warning,
	When:   "A champion, turret or minion is created and stays in sight, and no Replication names it afterwards. Values that are neither acknowledged nor sent again are a note.",
	Effect: "The client has no health, speed or other values for the unit.",
	Fix:    "After a creation, send the unit's values reliably, or repeat them until a TransientAck answers a batch that names it.",
	messages: these(slices.Concat(builds.Creations, []*builds.Message{
		builds.EnterSight, builds.LeaveSight, builds.UnitDied, builds.UnitDiedOnMap, builds.TransientAck,
	})...),
	byCommand: true,
	start: func(w *watch) hooks {
		// patience is long, since a server may send only what changes.
		const patience = 10
		v := &awaitedValues{watch: w, waiting: suspicions[*dissect.Unit, uint32]{}}
		return hooks{message: v.take, entry: v.takeEntry, close: func() { v.settle(w.eventsHeard - patience) }}
	},
}

type awaitedValues struct {
	*watch
	units perUnit[valueState]
	// waiting has the units in sight whose values the client is not known to have, each with the syncId of its latest batch or 0.
	waiting      suspicions[*dissect.Unit, uint32]
	acknowledged latestAcks
}

type valueState struct {
	created, settled bool
	// syncID numbers the latest batch that named the unit since its creation.
	syncID uint32
}

func (v *awaitedValues) take(e *match.Event) {
	if e.Type == builds.TransientAck {
		v.acknowledged.add(e.SyncID)
		for u, s := range v.waiting {
			if s.about == e.SyncID {
				v.stopWaiting(u).settled = true
			}
		}
		return
	}
	if e.Unit == nil || e.Unit.Index < 0 {
		return
	}
	switch state := v.units.of(e.Unit); {
	case e.Creates():
		state.created = slices.Contains([]tables.Kind{tables.Champion, tables.Turret, tables.Minion}, e.Type.Kind)
	case e.Type != builds.EnterSight:
		v.stopWaiting(e.Unit)
	case state.created && !state.settled:
		v.waiting.raise(e.Unit, placeOf(e), v.played, state.syncID)
	}
}

func (v *awaitedValues) takeEntry(e *entry) {
	state := v.units.of(e.Unit)
	if state.settled {
		return
	}
	// A server that repeats the values does all that it can. Values before the creation are left to unit-unknown.
	repeated := state.syncID != 0
	state.syncID = e.batch.SyncID
	if repeated || !state.created || e.batch.Delivery == enet.Reliable || v.acknowledged.has(state.syncID) {
		v.stopWaiting(e.Unit).settled = true
	} else if s, open := v.waiting[e.Unit]; open {
		s.about = state.syncID
		v.waiting[e.Unit] = s
	}
}

func (v *awaitedValues) stopWaiting(u *dissect.Unit) *valueState {
	delete(v.waiting, u)
	return v.units.of(u)
}

func (v *awaitedValues) settle(by float64) {
	if !v.complete() || !v.ofPlayer() || v.loss || !v.started {
		return
	}
	for _, s := range v.waiting.settle(by) {
		s.Message = builds.Replication
		switch {
		case s.about == 0:
			v.report(Warning, s.Place, func() string { return "it came into sight, and the client was still waiting for its values" })
		case v.acknowledged.count > 0:
			v.report(Note, s.Place, func() string {
				return fmt.Sprintf("its values came once, under syncId %d, which no TransientAck names", s.about)
			})
		}
	}
}
