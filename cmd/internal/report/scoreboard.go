package report

import (
	"fmt"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
)

// scoreColumns are the score sheet's figures that the page has, in the order that the script fills them in.
var scoreColumns = []string{"Level", "K/D/A", "Minions", "Monsters", "Gold", "Damage"}

func (s *section) scoreboard(unattributed bool) g.Node {
	title := g.Group{g.Text("Scoreboard"), g.If(s.Now().Known, g.Group{g.Text(" at "), span("clock", view.Minutes(s.Now().Seconds))})}
	sheet := view.ScoreSheetOf(s.Match, unattributed)
	if len(sheet.Lines) == 0 {
		return card("", title, note("The capture shows no champion."))
	}
	return card("scores", title,
		h.Table(
			h.THead(h.Tr(h.Th(g.Text("Champion")),
				g.Map(scoreColumns, func(title string) g.Node { return h.Th(h.Class("right"), g.Text(title)) }), h.Th(h.Class("items"), g.Text("Items")))),
			h.TBody(g.Map(sheet.Lines, func(line view.ScoreLine) g.Node { return s.scoreRow(sheet, line) }))),
		note("Damage is to champions. Minions and monsters come from ChampionStats, and may be as old as the last one."),
		g.Map(s.scoreNotes(sheet), note),
	)
}

// scoreNotes explain the marks of the last moment, and those that only earlier moments have.
func (s *section) scoreNotes(sheet *view.ScoreSheet) []string {
	notes := sheet.Notes
	for _, u := range s.champions {
		past := histories.Of(u)
		for i := 1; i < len(past.Marks); i += 2 {
			if past.Marks[i]&goldEstimated != 0 {
				notes = append(notes, view.EstimatedNote)
			}
			if past.Marks[i]&(killsBehind|damageBehind) != 0 {
				notes = append(notes, view.BehindNote)
			}
		}
		if slices.ContainsFunc(past.inventories, func(held match.Inventory) bool { return held.Known && held.Partial }) {
			notes = append(notes, view.LastSeenNote)
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

func (s *section) scoreRow(sheet *view.ScoreSheet, line view.ScoreLine) g.Node {
	cell := func(title string) string {
		return line.Cells[slices.IndexFunc(sheet.Columns, func(c render.Column) bool { return strings.EqualFold(c.Title, title) })]
	}
	figures := g.Map(scoreColumns, func(title string) g.Node { return h.Td(h.Class("right"), h.Data("title", title), g.Text(cell(title))) })
	if line.Total {
		return h.Tr(h.Class("total"), h.Data("side", fmt.Sprint(line.Side)),
			h.Td(span("name "+sideClass(line.Side), sideClass(line.Side)+" total")), figures, h.Td(h.Class("items")))
	}
	place := s.placeOf(line.Unit)
	if place < 0 {
		return h.Tr(h.Td(span("faint", cell("Champion")+", as of "+cell("As of"))), figures, h.Td(h.Class("items")))
	}
	inventory := s.Inventory(s.champions[place])
	return h.Tr(picks(place),
		h.Td(championName(line.Unit), span("remark", cell(""))), figures, h.Td(h.Class("items"), itemsOf(&inventory).node()))
}

// heldItems are an inventory in words.
type heldItems struct {
	Names []string `json:"names"`
	// Remark qualifies the names, or stands in for them.
	Remark string `json:"remark,omitempty"`
}

func itemsOf(inventory *match.Inventory) heldItems {
	switch {
	case !inventory.Known:
		return heldItems{Remark: "not known"}
	case inventory.Partial:
		return heldItems{view.HeldNames(inventory), "last seen"}
	}
	return heldItems{Names: view.HeldNames(inventory)}
}

func (held heldItems) node() g.Node {
	return g.Group{g.Map(held.Names, func(name string) g.Node { return span("item", name) }), g.If(held.Remark != "", span("remark", held.Remark))}
}
