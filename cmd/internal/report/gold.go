package report

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
)

func sum(amounts []float64) (total float64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}

func (s *section) goldBySource() g.Node {
	heads, rows, richest := g.Group{h.Th(g.Text("Champion")), h.Th()}, g.Group{}, 1.0
	for source := range match.GoldSources {
		heads = append(heads, h.Th(h.Class("right"), swatch("source", int(source)), g.Text(source.String())))
	}
	for _, u := range s.champions {
		gold, _ := u.GoldBySource()
		richest = max(richest, sum(gold[:]))
	}
	anyEstimated := false
	for i, u := range s.champions {
		gold, itemised := u.GoldBySource()
		earned, estimated := u.GoldEarned()
		if !earned.Known() && !itemised {
			continue
		}
		amounts := g.Map(gold[:], func(amount float64) g.Node { return figure(view.Whole(amount)) })
		shares := bar("source", richest, gold[:]...)
		if !itemised {
			amounts = g.Group{h.Td(h.Class("right faint"), h.ColSpan("5"), g.Text("no GoldGained for this champion in the capture"))}
			shares = bar("unsourced", richest, sum(gold[:]))
		}
		total := view.Whole(sum(gold[:]))
		if estimated {
			total, anyEstimated = "~"+total, true
		}
		rows = append(rows, h.Tr(picks(i), h.Td(championName(u.Unit)), h.Td(h.Class("bars"), shares), amounts, figure(total)))
	}
	if len(rows) == 0 {
		return nil
	}
	late := slices.ContainsFunc(s.champions, func(u *match.Entity) bool { return !u.FromSpawn })
	return card("sources", g.Text("Gold by source"+s.wholeSpan()),
		scrolling(h.Table(h.THead(h.Tr(heads, h.Th(h.Class("right"), g.Text("Total")))), h.TBody(rows))),
		note("The first four come from GoldGained. Passive and other is the rest of the gold earned, starting gold included."),
		g.If(anyEstimated, note(view.EstimatedNote)),
		g.If(late, note("The capture begins mid-match, so passive and other also holds all gold from before that, and from units whose creation was missed.")),
	)
}
