package match

import "github.com/riftcap/riftcap/tables"

// Respawns follows [Model.Respawn].
var Respawns = NewPart(func(m *Model) {
	died := m.On("ChampionDied", "DeathTimer", "ForceDeath")
	stayDown := died.Field("stayDown")
	died.Update(func(e *Event, u *Entity) {
		if seconds := e.Find(stayDown).Number(); seconds > 0 && u.Kind == tables.Champion {
			*deathTimers.Of(u) = deathTimer{m.countdownOf(seconds), true}
		}
	})
	m.On("Revived", "Respawned").HeaderOnly().Update(func(_ *Event, u *Entity) { *deathTimers.Of(u) = deathTimer{} })
	m.OnValue(tables.Health, func(u *Entity, health Reading) {
		// The capture may lack the Revived.
		if u.Kind == tables.Champion && health.Number() > 0 {
			if d := deathTimers.Of(u); d.running && m.left(d.countdown) <= 0 {
				*d = deathTimer{}
			}
		}
	})
})

type deathTimer struct {
	countdown
	running bool
}

var deathTimers = NewPerUnit[deathTimer]()

// Respawn says whether a champion is dead, and the seconds until it returns. Those are not Known
// if the capture lacks the death. A champion that is due back and out of sight is not said to be dead.
func (m *Model) Respawn(u *Entity) (dead bool, in Moment) {
	if d := deathTimers.Of(u); d.running {
		left := m.left(d.countdown)
		dead = left > 0 || !u.OutOfSight()
		return dead, Moment{max(left, 0), dead}
	}
	health := u.Replicated(tables.Health)
	return u.Kind == tables.Champion && !u.FromSpawn && !u.OutOfSight() && health.Known() && health.Number() <= 0, Moment{}
}
