package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var statsLayout = &Rule{
	Name: "stats-layout", Severity: Error,
	When:     "ChampionStats does not hold the tallies of the match's mode and build. Spare bytes after them are a warning.",
	Effect:   "The client reads by its own list, so the scoreboard shows other tallies' numbers.",
	Fix:      "Send the mode's list; `riftcap tables` has each.",
	messages: these(builds.ChampionStats), byCommand: true,
	start: func(w *watch) hooks {
		return hooks{message: func(e *match.Event) {
			unfit := errors.Is(e.Err, dissect.ErrTallies) || e.OtherTallies()
			if !unfit && e.Surplus() == 0 {
				return
			}
			expected := w.Build.Tallies(w.Mode)
			if len(expected) == 0 || w.Mode == "" && !w.Build.Shows(builds.EveryModeFact) {
				// The mode may be one whose list nobody has recorded.
				return
			}
			w.report(errorIf(unfit && w.Build.Shows(builds.TallyListFact)), placeOf(e), func() string {
				var names []string
				for _, list := range expected {
					names = append(names, list.Name)
				}
				wanted := fmt.Sprintf("build %s reads the %s list", w.Build, strings.Join(names, " or "))
				switch {
				case !unfit:
					return fmt.Sprintf("%s, and has bytes left over (%d)", wanted, e.Surplus())
				case e.TallyList != nil:
					return fmt.Sprintf("it holds the %s list, but in this mode %s", e.TallyList.Name, wanted)
				}
				return fmt.Sprintf("its %d bytes of tallies fit no list; %s", len(e.Body)-int(e.Field("size").End), wanted)
			})
		}}
	},
}

var statsNoChampion = &Rule{
	Name: "stats-no-champion", Severity: Error,
	When:     "The header of ChampionStats holds 0, or an id that is no champion's.",
	Effect:   "The client cannot tell whose tallies they are, so the scoreboard does not get them.",
	Fix:      "Put the champion's net id in the header.",
	messages: these(builds.ChampionStats), byCommand: true,
	start: func(w *watch) hooks {
		// An id that nothing has created gets this many seconds to become a champion's.
		const patience = 10
		uncreated := suspicions[int, struct{}]{}
		settle := func(by float64) {
			for _, s := range uncreated.settle(by) {
				if s.Unit.Kind != tables.Champion && w.complete() {
					w.report(Error, s.Place, func() string { return "no message creates a champion with the header's id" })
				}
			}
		}
		return hooks{
			message: func(e *match.Event) {
				switch {
				case e.Unit.Kind == tables.Champion:
				case e.NetID == 0:
					w.report(Error, placeOf(e), func() string { return "the header's net id is 0" })
				case e.Unit.Created:
					w.report(errorIf(!w.guessed()), placeOf(e), func() string { return "the header names a unit of kind " + e.Unit.Kind.String() })
				case w.count(builds.SpawnStart) > 0 || w.count(builds.CreateChampion) > 0:
					uncreated.raise(e.Frame, placeOf(e), w.played, struct{}{})
				}
			},
			tick:  func() { settle(w.played - patience) },
			close: func() { settle(w.played) },
		}
	},
}

var statsSize = &Rule{
	Name: "stats-size", Severity: Warning,
	When:     "The size that opens ChampionStats is not the length of its body.",
	Effect:   "The client ignores the size, but other readers rely on it.",
	Fix:      "Count the tallies' bytes and the size's own four.",
	messages: these(builds.ChampionStats), byCommand: true,
	start: func(w *watch) hooks {
		return hooks{message: func(e *match.Event) {
			if size := e.Field("size"); size.Exists() && size.Int() != int64(len(e.Body)) {
				w.report(Warning, placeOf(e).of(size.Field), func() string {
					return fmt.Sprintf("size is %d, and the body has %d bytes", size.Int(), len(e.Body))
				})
			}
		}}
	},
}

var statsText = &Rule{
	Name: "stats-text", Severity: Error,
	When:     "A text of ChampionStats, such as the name, has over 63 bytes (254 up to 4.17).",
	Effect:   "The client allows for no more, so that text and the tallies after it cannot be relied on.",
	Fix:      "Cut the text short, or leave it empty as Riot's servers do.",
	messages: these(builds.ChampionStats), byCommand: true,
	start: func(w *watch) hooks {
		return hooks{message: func(e *match.Event) {
			limit := w.Build.LongestTallyText()
			for v := range e.Tallies().Items() {
				if limit > 0 && v.Type == tables.Text && len(v.Text()) > limit {
					w.report(Error, placeOf(e).of(v.Field), func() string {
						return fmt.Sprintf("%s has %d bytes, over the limit of %d", v.Name, len(v.Text()), limit)
					})
				}
			}
		}}
	},
}
