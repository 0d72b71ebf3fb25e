package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A topic is some kinds of event that the feed shows or hides together.
type topic struct {
	name  string
	kinds []string
	shown bool
}

// topics ends with the one for every other kind.
var topics = []topic{
	{"Kills", []string{"kill"}, true},
	{"Objectives", []string{"turret", "inhibitor", "nexus", "monster"}, true},
	{"Items", []string{"purchase", "sale", "use", "undo"}, false},
	{"Levels", []string{"level", "skill"}, false},
	{"Wards", []string{"ward", "wardKill"}, false},
	{"Pings", []string{"ping"}, false},
	{"Respawns", []string{"revive"}, false},
	{"Chat", []string{"chat"}, true},
	{"Match", nil, true},
}

// topicStyle hides the lines of each topic whose box is not ticked, so that the boxes need no script. A search looks through every topic.
func topicStyle() (style string) {
	for _, t := range topics {
		style += fmt.Sprintf(".feed:not(.searching):has([value=%s]:not(:checked)) [data-topic=%[1]s] { display: none; }\n", t.name)
	}
	return style
}

func topicOf(kind string) string {
	return topics[slices.IndexFunc(topics, func(t topic) bool { return t.kinds == nil || slices.Contains(t.kinds, kind) })].name
}

func (s *section) feed() g.Node {
	// A short feed is shown whole from the start.
	const few = 150
	var lines g.Group
	counts := map[string]int{}
	for _, event := range s.events {
		if line := s.feedLine(event); line != nil {
			lines = append(lines, line)
			counts[topicOf(event.Common().Kind)]++
		}
	}
	if len(lines) == 0 {
		return card("", g.Text("Feed"), note("The capture shows no event."))
	}
	return card("feed", g.Text("Feed"),
		h.Div(h.Class("filters"),
			g.Map(topics, func(t topic) g.Node {
				return g.If(counts[t.name] > 0, h.Label(h.Input(h.Type("checkbox"), h.Value(t.name), g.If(t.shown || len(lines) <= few, h.Checked())),
					g.Text(t.name+" "), span("faint", strconv.Itoa(counts[t.name]))))
			}),
			h.Input(h.Class("scripted"), h.Type("search"), h.Placeholder("Search"), h.Aria("label", "Search the feed"))),
		h.Ol(lines),
		h.P(h.Class("note none"), g.Attr("hidden"), g.Text("No event passes these filters.")),
	)
}

// feedLine is nil for an event that concerns only champions that the page leaves out.
func (s *section) feedLine(event match.GameEvent) g.Node {
	var (
		places []string
		others bool
	)
	for _, u := range view.EventUnits(event) {
		if place := s.placeOf(u); place >= 0 {
			places = append(places, strconv.Itoa(place))
		} else if u.Kind == tables.Champion {
			others = true
		}
	}
	if others && places == nil {
		return nil
	}
	o := event.Common()
	return h.Li(h.Data("topic", topicOf(o.Kind)), g.If(places != nil, h.Data("champions", strings.Join(places, " "))),
		timeButton(o.Clock), h.P(g.Map(view.EventWords(event), phrase)))
}

func phrase(p view.Phrase) g.Node {
	switch {
	case p.Stressed:
		return h.Strong(g.Text(p.Text))
	case p.Side != 0:
		return isolated(sideClass(p.Side), p.Text)
	}
	return g.Text(p.Text)
}
