package report

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var damageKinds = []string{"physical", "magic", "true", "other"}

// damage has what a champion dealt and took, by opponent and kind.
func (s *section) damage(u *match.Entity) g.Node {
	exchanges, complete := s.Exchanges(u)
	exchanges = slices.DeleteFunc(exchanges, func(x match.Exchange) bool { return x.Dealt.Total() == 0 && x.Taken.Total() == 0 })
	if len(exchanges) == 0 {
		return note("The capture shows no damage.")
	}
	// Minions take so much more than champions that each has a scale of its own.
	most := map[bool]float64{}
	for _, x := range exchanges {
		most[x.Opponent != nil] = max(most[x.Opponent != nil], x.Dealt.Total(), x.Taken.Total())
	}
	var key g.Group
	for i, kind := range damageKinds {
		key = append(key, swatch("damage", i), g.Text(kind+" "))
	}
	return g.Group{
		h.Table(h.Class("damage"),
			h.THead(h.Tr(h.Th(g.Text("Opponent")), h.Th(h.ColSpan("2"), g.Text("Dealt")), h.Th(h.ColSpan("2"), g.Text("Taken")))),
			h.TBody(g.Map(exchanges, func(x match.Exchange) g.Node {
				return h.Tr(h.Td(opponent(x)), damageCells(x.Dealt, most[x.Opponent != nil]), damageCells(x.Taken, most[x.Opponent != nil]))
			}))),
		h.P(h.Class("note"), key),
		g.If(len(most) > 1, note("The bars for champions are on a scale of their own.")),
		g.If(!complete, note("Partial: the capture lacks some of the hits that this champion dealt or took.")),
	}
}

func opponent(x match.Exchange) g.Node {
	switch {
	case x.Opponent != nil:
		return isolated(sideClass(x.Opponent.Side), view.Character(x.Opponent))
	case x.Kind == tables.Minion:
		return g.Text("minions, monsters")
	case x.Kind == tables.Unknown:
		return g.Text("unknown units")
	}
	return g.Text(x.Kind.String() + "s")
}

func damageCells(d match.Damage, most float64) g.Node {
	amounts := []float64{d.Physical, d.Magical, d.True, d.Other}
	var words []string
	for i, amount := range amounts {
		if amount != 0 {
			words = append(words, view.Whole(amount)+" "+damageKinds[i])
		}
	}
	return g.Group{figure(view.Whole(d.Total())), h.Td(h.Class("bars"), h.Title(strings.Join(words, ", ")), bar("damage", most, amounts...))}
}
