package check

import (
	"fmt"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

var cooldownSign = &Rule{
	Name: "cooldown-sign", Severity: Error,
	When:   "A champion's cooldown modifier is positive.",
	Effect: "The panel shows a reduction, but the client makes every cooldown longer.",
	Fix:    "Send a reduction as a negative fraction: -0.1 for 10%.",
	start: func(w *watch) hooks {
		// Adding and taking away modifiers leaves rounding errors, which the panel rounds to 0%.
		const rounding = 0.005
		return hooks{entry: func(e *entry) {
			if e.Unit.Kind != tables.Champion || !w.Build.Shows(builds.ModifiersFact) {
				return
			}
			if v := e.find(tables.CooldownMod); v != nil && v.Float32() > rounding {
				w.report(Error, e.place().of(v.Field), func() string {
					return fmt.Sprintf("%s is %v, which adds %.0f%% to cooldowns", v.Name, v.Float32(), 100*v.Number())
				})
			}
		}}
	},
}

var passiveMoment = &Rule{
	Name: "passive-moment", Severity: Warning,
	When:   "The end of a passive's cooldown does not look like a moment on the match clock: it is no more than the cooldown's length, or far ahead.",
	Effect: "The client shows the passive as ready, or counts down from a wrong time.",
	Fix:    "Send the match clock's reading, as ClockSync has it, plus the seconds left.",
	start: func(w *watch) hooks {
		// margin covers a clock that has drifted since its last ClockSync.
		const margin, longestCooldown = 60, 3600
		return hooks{entry: func(e *entry) {
			if e.Unit.Kind != tables.Champion || !e.batch.Clock.Known || w.gap {
				return
			}
			end := e.find(tables.PassiveCooldownEnd)
			if end == nil || end.Repeated {
				return
			}
			now, length := e.batch.Clock.Seconds, 0.0
			if total := e.find(tables.PassiveCooldownTotal); total != nil {
				length = total.Number()
			}
			// A full state, told by its attack range, may rightly hold a moment from long ago.
			timeLeft := end.Number() > 0 && end.Number() <= length && end.Number() < now && e.find(tables.AttackRange) == nil
			if ahead := end.Number() - now; timeLeft || ahead > longestCooldown || length > 0 && ahead > length+margin {
				w.report(Warning, e.place().of(end.Field), func() string {
					return fmt.Sprintf("%s is %v when the match clock reads %.0f", end.Name, end.Float32(), now)
				})
			}
		}}
	},
}

var buildingHealth = &Rule{
	Name: "building-health", Severity: Warning,
	When:   "A nexus or an inhibitor starts with a health figure that is not its map's.",
	Effect: "The client keeps a figure that its map does not give the building.",
	Fix:    "Send 5500 for a nexus and 4000 for an inhibitor; on map 10 an inhibitor has 3000, and on map 12 both have 0. After that it may follow the building's health.",
	start: func(w *watch) hooks {
		// No building is harmed before the first minions walk.
		const unharmedUntil = 60
		return hooks{entry: func(e *entry) {
			if e.Unit.Kind != tables.Building || !w.Build.Shows(builds.BuildingHealthFact) {
				return
			}
			object, _ := tables.MapObjectByID(e.Unit.ID)
			usual, stated := object.Health[w.Map]
			v := e.find(tables.Health)
			if !stated || v == nil || v.Float32() == usual {
				return
			}
			if v.HasPrevious || !w.complete() || w.loss || max(e.batch.Clock.Seconds, w.played) >= unharmedUntil {
				// Riot's servers send a building's health as it falls.
				return
			}
			severity := Warning
			if usual == 0 {
				// They would do so on a map that gives no figure, too.
				severity = Note
			}
			w.report(severity, e.place().of(v.Field), func() string {
				return fmt.Sprintf("health is %v, and map %d gives it %v", v.Float32(), w.Map, usual)
			})
		}}
	},
}
