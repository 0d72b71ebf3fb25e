package report

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func (s *section) goldChart(past *history) series {
	if s.goldEstimated {
		return past.goldRises
	}
	return past.totalGold
}

// countCharted counts the champions that have a line in a chart.
func (s *section) countCharted(line func(*history) series) (count int) {
	for _, u := range s.champions {
		if line(histories.Of(u)).knownFrom(s.chartsFrom) {
			count++
		}
	}
	return count
}

// hasLead says that both sides have champions, and that each champion has a side and a gold chart.
func (s *section) hasLead() bool {
	on := func(side int) bool {
		return slices.ContainsFunc(s.champions, func(u *match.Entity) bool { return u.Side == side })
	}
	sideless := func(u *match.Entity) bool { return u.Side != tables.Blue && u.Side != tables.Purple }
	return s.countCharted(s.goldChart) == len(s.champions) && on(tables.Blue) && on(tables.Purple) && !slices.ContainsFunc(s.champions, sideless)
}

// charts has a frame for each chart, which the script draws in, or else the reason that there is none.
func (s *section) charts() g.Node {
	if !s.timed() || s.chartsFrom >= s.last {
		return card("", g.Text("Charts"), note("There are no charts, as the match clock does not run in this part of the capture."))
	}
	chart := func(name, title string, drawable bool, otherwise string) g.Node {
		if !drawable {
			return h.Figure(h.Class(name), h.FigCaption(g.Text(title)), note(otherwise))
		}
		return h.Figure(h.Class(name+" scripted"), h.FigCaption(g.Text(title)), h.Div(h.Class("chart"), h.Data("chart", name)))
	}
	var legend g.Group
	for i, u := range s.champions {
		legend = append(legend, h.Button(picks(i), h.I(), isolated(sideClass(u.Side), view.Character(u.Unit))))
	}
	hasGold, goldTitle := s.countCharted(s.goldChart) > 0, "Gold earned"
	if s.goldEstimated && hasGold {
		goldTitle += ", estimated"
	}
	return card("charts", g.Text("Charts"),
		h.NoScript(note("The map and the charts need JavaScript.")),
		h.Div(h.Class("legend scripted"), legend),
		chart("gold", goldTitle, hasGold, "No champion's gold was sent."),
		chart("experience", "Experience", s.countCharted(func(past *history) series { return past.experience }) > 0, "No champion's experience was sent."),
		chart("lead", "Gold difference", s.hasLead(), "The gold difference needs the gold of every champion of both sides at once."),
		g.If(s.goldEstimated && hasGold, note("totalGold is never sent, so gold is the sum of the rises in gold in hand.")),
		h.P(h.Class("note scripted"), g.Text("A break in a line is a stretch in which no client saw the champion.")),
	)
}
