package match

import (
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// SideSight follows what each side sees, which only a spectator's stream tells: [Model.HasSideSight], [Entity.SeenBy] and [Entity.SightChanges].
var SideSight = NewPart(func(m *Model) {
	follow := func(message string, seen bool) {
		changed := m.On(message).WithCopies()
		view := changed.Field("view")
		changed.Update(func(e *Event, u *Entity) {
			// LeagueSandbox sends these to players too, but hardly ever the one that undoes a LeaveTeamSight.
			*hasSideSight.Of(m) = *hasSideSight.Of(m) || watching(e.Conn)
			if side := e.Field(view).Bits; side < uint64(len(sidesByView)) {
				if changes := &sightChanges.Of(u)[side]; seen != (len(*changes)%2 == 1) {
					*changes = append(*changes, float32(m.now.Seconds))
				}
			}
		})
	}
	follow("EnterTeamSight", true)
	follow("LeaveTeamSight", false)
})

var (
	sidesByView  = [...]int{tables.Blue, tables.Purple}
	hasSideSight = NewPerMatch[bool]()
	sightChanges = NewPerUnit[[len(sidesByView)][]float32]()
)

// HasSideSight says that the input tells what each side sees. Without it, SeenBy and SightChanges mean nothing.
func (m *Model) HasSideSight() bool { return *hasSideSight.Of(m) }

// SeenBy says whether a side sees the unit now.
func (u *Entity) SeenBy(side int) bool { return len(u.SightChanges(side))%2 == 1 }

// SightChanges are the seconds at which a side gained and lost sight of the unit, in turn. It begins unseen.
func (u *Entity) SightChanges(side int) []float32 {
	if view := slices.Index(sidesByView[:], side); view >= 0 {
		return sightChanges.Of(u)[view]
	}
	return nil
}
