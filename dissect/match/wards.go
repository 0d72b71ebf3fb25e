package match

import (
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// A Ward is the placing of a ward, of the Kind "ward", or its destruction, of the Kind "wardKill".
// A ward that runs out makes no event. Builds before 3.12 do not say who placed it.
type Ward struct {
	Occasion
	Ward *dissect.Unit
	// Type is what players call it, such as "vision ward".
	Type string
}

// Wards emits [Ward].
var Wards = NewPart(func(m *Model) {
	// placed has nil for a ward that is gone. A player is sent the creation again whenever a ward comes into sight.
	placed := map[uint32]*Ward{}

	spawned := m.On("SpawnUnit").WithCopies()
	owner, at := spawned.Field("owner"), spawned.Field("at")
	spawned.Do(func(e *Event) {
		if !e.Creates() || tables.WardName(e.Unit.Name) == "" {
			return
		}
		if _, known := placed[e.Unit.ID]; known {
			return
		}
		w := &Ward{m.occasion("ward", e.Field(owner).Unit()), e.Unit, tables.WardName(e.Unit.Name)}
		if w.Unit != nil && w.Unit.ID == e.Unit.ID {
			w.Unit = nil
		}
		if w.At, placed[e.Unit.ID] = positionIn(e.Field(at)), w; !e.KeyFrame {
			m.Emit(w)
		}
	})

	died := m.On("UnitDied", "UnitDiedOnMap").WithCopies()
	killer := died.Field("killer")
	died.Do(func(e *Event) {
		w := placed[e.NetID]
		if w == nil {
			return
		}
		if placed[e.NetID] = nil; killedByAnother(w.Ward, e.Field(killer).Unit()) {
			destroyed := &Ward{m.occasion("wardKill", e.Field(killer).Unit()), w.Ward, w.Type}
			destroyed.At = w.At
			m.Emit(destroyed)
		}
	})
})
