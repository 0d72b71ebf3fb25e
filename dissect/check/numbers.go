package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var badNumber = &Rule{
	Name: "bad-number", Severity: Error,
	When:     "A float is NaN or infinite, or a champion's level is above its cap. Health that stays above its maximum is a warning.",
	Effect:   "The client shows the number as it is, and whatever it works out from it is wrong too.",
	Fix:      "Send finite numbers, lower health along with its maximum, and send LevelCap before any level above 18.",
	messages: these(slices.Concat(builds.ValueMessages, timeMessages)...), byCommand: true,
	start: func(w *watch) hooks {
		levels := levelCaps{watch: w}
		health := healthBars{watch: w, overfull: suspicions[*dissect.Unit, healthBar]{}}
		return hooks{
			message: func(e *match.Event) {
				if e.Err != nil || e.Type == builds.Replication || e.OtherTallies() {
					return
				}
				w.reportNonFinite(placeOf(e), e.Nodes)
				switch e.Type {
				case builds.LevelCap:
					levels.set(e.Unit, e.Field("cap").Int())
				case builds.LevelUp:
					levels.judge(placeOf(e), e.Field("level").Node)
				}
			},
			entry: func(e *entry) {
				w.reportNonFinite(e.place(), e.Values)
				health.take(e)
				if e.Unit.Kind != tables.Champion {
					return
				}
				if level := e.find(tables.Level); level != nil && !level.Repeated {
					levels.judge(e.place(), level)
				}
			},
			tick:  func() { health.settle(w.played - healthGrace) },
			close: func() { health.settle(w.played) },
		}
	},
}

func (e *entry) find(field *tables.Field) *layout.Node {
	for i := range e.Values {
		if e.Values[i].Field == field {
			return &e.Values[i]
		}
	}
	return nil
}

func (w *watch) reportNonFinite(at Place, values []layout.Node) {
	const exponent = 0x7F800000
	for i := range values {
		if v := &values[i]; v.Bits&exponent == exponent && v.Type == tables.Float {
			// Nobody knows what a value without a name does.
			w.report(errorIf(v.Named()), at.of(v.Field), func() string { return fmt.Sprintf("%s is %v", v.Name, v.Float32()) })
		}
	}
}

type levelCaps struct {
	*watch
	own perUnit[int64]
	// highest stands in for the other champions' caps, as a client is told only its own.
	highest int64
}

func (l *levelCaps) set(u *dissect.Unit, limit int64) {
	*l.own.of(u) = cmp.Or(limit, builds.UsualLevelCap)
	l.highest = max(l.highest, limit)
}

func (l *levelCaps) judge(at Place, level *layout.Node) {
	own := *l.own.of(at.Unit)
	limit := cmp.Or(own, max(l.highest, builds.UsualLevelCap))
	if kind := at.Unit.Kind; level.Int() <= limit || kind != tables.Champion && kind != tables.Unknown {
		return
	}
	capKnown := !l.gap && (own != 0 || l.fromTheStart() || at.Unit.Created && !l.Resumed)
	l.report(errorIf(capKnown), at.of(level.Field), func() string { return fmt.Sprintf("level %d is above the cap of %d", level.Int(), limit) })
}

// healthGrace is how many seconds a new maximum, or the health that goes with it, may take to follow.
const healthGrace = 2

type healthBars struct {
	*watch
	bars     perUnit[healthBar]
	overfull suspicions[*dissect.Unit, healthBar]
}

type healthBar struct {
	// Each is zero until it has been sent.
	health, maximum float32
	// together says that one entry held both, so that no loss can have made either stale.
	together bool
}

func (h *healthBars) take(e *entry) {
	const rounding = 1
	health, maximum := e.find(tables.Health), e.find(tables.MaxHealth)
	if health == nil && maximum == nil {
		return
	}
	bar := h.bars.of(e.Unit)
	if health != nil {
		bar.health = health.Float32()
	}
	if maximum != nil {
		bar.maximum = maximum.Float32()
	}
	if bar.together = health != nil && maximum != nil; cmp.Or(health, maximum).Dropped == tables.StaleSync {
		// Out of order, it says nothing of what the server holds now.
		*bar = healthBar{}
	}
	if bar.maximum > 0 && bar.health > bar.maximum+rounding && bar.health <= math.MaxFloat32 {
		h.overfull.raise(e.Unit, e.place().of(tables.Health), h.played, *bar)
	} else {
		delete(h.overfull, e.Unit)
	}
}

func (h *healthBars) settle(by float64) {
	for _, s := range h.overfull.settle(by) {
		if s.about.together || !h.loss {
			h.report(Warning, s.Place, func() string {
				return fmt.Sprintf("health %v stays above its maximum of %v", s.about.health, s.about.maximum)
			})
		}
	}
}
