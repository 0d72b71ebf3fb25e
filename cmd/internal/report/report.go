// Package report writes matches as one HTML page that needs no other file.
//
// The scoreboard, the feed and the tables are HTML. The script in assets adds the map and the charts from the data
// that each match embeds. All text goes through gomponents or the JSON encoder, which escape it.
package report

import (
	"bufio"
	"cmp"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
)

// Parts are the parts of a model that a report reads.
var Parts = []*match.Part{match.Story, match.Scores, minorMovers, structureFalls, championHistories}

// A Report writes one page, with a section for each match.
type Report struct {
	*view.Output
	// From is the first second of the charts.
	From float64
	// Unattributed adds the tallies that could not be matched with a champion.
	Unattributed bool

	begun bool
}

// Begin writes the top of the page, once.
func (r *Report) Begin() {
	if !r.begun {
		r.begun = true
		r.write(g.Raw("<!doctype html>\n<html lang=\"en\">"), head(), g.Raw("<body>\n"))
	}
}

// End writes the bottom of the page.
func (r *Report) End() {
	r.Begin()
	r.write(h.Footer(g.Text("Made by riftcap.")), h.Script(h.Type("module"), g.Raw(script())), g.Raw("</body></html>\n"))
}

func (r *Report) write(nodes ...g.Node) {
	// gomponents would copy each string for a writer that takes only bytes.
	out := bufio.NewWriter(r.Writer)
	r.Keep(cmp.Or(g.Group(nodes).Render(out), out.Flush()))
}

// Follow begins a match, and gives what writes its section once its connections have closed.
func (r *Report) Follow(m view.Match) (end func([]*view.Connection)) {
	var events []match.GameEvent
	match.OnEvent(m.Model, func(event match.GameEvent) { events = append(events, event) })
	r.SayOfOrigin(m)
	return func(connections []*view.Connection) {
		s := newSection(m, events, r.From)
		r.write(h.Article(
			s.heading(connections), s.controls(),
			h.Div(h.Class("cards"),
				s.mapCard(), s.feed(), s.scoreboard(r.Unattributed), s.charts(), s.goldBySource(), s.championCards(), capture(connections)),
			h.Script(h.Type("application/json"), g.NodeFunc(s.writeData)),
		), g.Raw("\n"))
	}
}
