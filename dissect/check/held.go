package check

import (
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var (
	missileState = builds.MustMessage("MissileState")
	// objectCreations make what is not a unit, but may stand in a header as one does.
	objectCreations = []*builds.Message{missileState, builds.MustMessage("ParticlesCreated"), builds.MustMessage("RegionAdded")}
)

// crossing is how many seconds a message on one channel may be ahead of one that was sent before it on another.
// While a connection goes on, a rule can afford to wait for longer.
const crossing, longCrossing = 2, 30

var unitNotHeld = &Rule{
	Name: "unit-not-held", Severity: Error,
	When: "SpawnPet or CreateFollower belongs to a unit that nothing has created. A path or an EnterSight for such a unit is a warning, " +
		"and any other message with one in its header is a note.",
	Effect: "The client loses the message without a sign, so the pet, buff or animation never shows. In 1.0.0.126 it misreads the rest of a WaypointGroup.",
	Fix:    "Send a unit's creation to each client before anything that names it, or carry the creation in its first EnterSight.",
	messages: func() []*builds.Message {
		named := slices.DeleteFunc(slices.Clone(builds.Messages()), func(m *builds.Message) bool {
			// ChampionStats has a rule of its own.
			return m.About != layout.AboutHeader || m == builds.ChampionStats
		})
		return slices.Concat(named, builds.Creations, objectCreations, pathGroups)
	},
	byCommand: true,
	start: func(w *watch) hooks {
		h := &heldUnits{watch: w, held: idSet{}, ahead: suspicions[uint32, Severity]{}}
		return hooks{
			message: h.take,
			tick:    func() { h.settle(w.eventsHeard - longCrossing) },
			close:   func() { h.settle(w.eventsHeard - crossing) },
		}
	},
}

// An idSet is a set of net ids. Servers count them up, so that neighbours share a word.
type idSet map[uint32]uint64

func (s idSet) add(id uint32)      { s[id/64] |= 1 << (id % 64) }
func (s idSet) has(id uint32) bool { return s[id/64]>>(id%64)&1 != 0 }

type heldUnits struct {
	*watch
	held idSet
	// units is a quicker way to most of held.
	units perUnit[bool]
	// ahead has the units that were named on another channel than their creation would take.
	ahead suspicions[uint32, Severity]
}

func (h *heldUnits) take(e *match.Event) {
	if e.Sender != builds.Server {
		return
	}
	switch {
	case e.Type == builds.SpawnPet:
		h.need(e, e.Field("owner").Unit(), Error)
	case e.Type == builds.CreateFollower:
		h.need(e, h.Unit(e.NetID), Error)
	case e.Type.Creates:
	case slices.Contains(objectCreations, e.Type):
		h.addObjects(e)
	case !h.judges():
	case slices.Contains(pathGroups, e.Type):
		for move := range e.Field("movements").Items() {
			h.need(e, move.EntryUnit(), errorIf(h.Build.Shows(builds.StrictGroupFact)))
		}
	default:
		// Riot's servers turn and animate units that they have not created.
		h.need(e, e.Unit, noteUnless(e.Type == builds.EnterSight, Warning))
	}
	if e.Creates() {
		*h.units.of(e.Unit) = true
		h.add(e.Unit.ID)
	}
}

// judges says that every creation that the client got has been seen.
func (h *heldUnits) judges() bool { return h.complete() && h.ofPlayer() }

func (h *heldUnits) addObjects(e *match.Event) {
	if e.Type == missileState {
		h.add(e.NetID)
	}
	for i := range e.Nodes {
		if v := &e.Nodes[i]; v.Type == tables.ObjectID {
			h.add(uint32(v.Bits))
		}
	}
}

func (h *heldUnits) add(id uint32) {
	if len(h.held) < dissect.MaxUnits {
		h.held.add(id)
	}
	delete(h.ahead, id)
}

func (h *heldUnits) need(e *match.Event, u *dissect.Unit, severity Severity) {
	if u == nil || h.units.peek(u) || u.ID == 0 || tables.FromMap(u.ID) || h.held.has(u.ID) || !h.judges() {
		return
	}
	at := placeOf(e)
	if at.Unit = u; onEvents(e) {
		h.reportNotHeld(severity, at)
	} else {
		h.ahead.raise(u.ID, at, h.played, severity)
	}
}

func (h *heldUnits) settle(by float64) {
	for _, s := range h.ahead.settle(by) {
		if h.complete() {
			h.reportNotHeld(s.about, s.Place)
		}
	}
}

func (h *heldUnits) reportNotHeld(severity Severity, at Place) {
	h.report(severity, at, func() string { return fmt.Sprintf("the client was still waiting for the creation of %#x", at.Unit.ID) })
}
