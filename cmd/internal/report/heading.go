package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
)

func (s *section) heading(connections []*view.Connection) g.Node {
	// The outcome gives the page's own time, which is not where the connections' clocks end.
	setting, _ := view.Setting(connections)
	facts := slices.Concat([]string{fmt.Sprint("Match ", s.Number)}, setting, origin(connections))
	return h.Header(
		h.H1(s.outcome()),
		h.Ul(h.Class("facts"), g.Map(facts, func(fact string) g.Node { return h.Li(isolated("", fact)) })),
		g.Map(s.Limits(), func(limit match.Limit) g.Node {
			return h.P(h.Class("partial"), h.Strong(g.Text("Partial: ")), g.Text(limit.Warning()+"."))
		}),
	)
}

// outcome says who won and when, or that the page cannot tell.
func (s *section) outcome() g.Node {
	if s.Winner() == 0 {
		if !s.Now().Known {
			return g.Text("No result in the capture")
		}
		return g.Text("No result by " + view.Minutes(s.Now().Seconds))
	}
	side, how := sideClass(s.Winner()), " won"
	for _, event := range s.events {
		if end, is := event.(*match.End); is {
			if end.Surrendered {
				how += " by surrender"
			}
			if end.Clock.Known {
				how += " at " + view.Minutes(end.Clock.Seconds)
			}
		}
	}
	return g.Group{span(side, strings.ToUpper(side[:1])+side[1:]), g.Text(how)}
}

// origin is the build, the game's id, its date and its file, as far as they are known.
func origin(connections []*view.Connection) (facts []string) {
	for _, c := range connections {
		if build := "build " + c.Build(); c.Build() != "" && !slices.Contains(facts, build) {
			facts = append(facts, build)
		}
	}
	if len(connections) == 0 {
		return facts
	}
	file, game := connections[0].Source()
	if game.ID != 0 {
		facts = append(facts, fmt.Sprint("game ", game.ID))
	}
	if game.Platform != "" {
		facts = append(facts, encode.Plain(game.Platform))
	}
	const dateForm = "2 January 2006, 15:04"
	switch {
	case game.Date.IsZero():
		if at := connections[0].Captured(); !at.IsZero() {
			facts = append(facts, "captured "+at.UTC().Format(dateForm+" UTC"))
		}
	case game.Zoneless:
		facts = append(facts, game.Date.Format(dateForm))
	default:
		facts = append(facts, game.Date.UTC().Format(dateForm+" UTC"))
	}
	if file != "" {
		// A page is passed on to others, who need not see its maker's folders.
		facts = append(facts, encode.Plain(filepath.Base(file)))
	}
	return facts
}
