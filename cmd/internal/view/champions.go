package view

import (
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// partialMark follows what the capture may lack changes to.
const partialMark = "?"

// writeChampions has a line for each champion, and then a table for each topic with a list.
func (s *State) writeChampions(m Match, champions []*match.Entity) {
	overview, marked := &render.Grid{Columns: []render.Column{left("CHAMPION")}}, false
	grids, units := []*render.Grid{overview}, unitsOf(champions, func(u *match.Entity) *dissect.Unit { return u.Unit })
	named := func(u *match.Entity) []string {
		return []string{s.palette.Side(u.Side).Paint(columnTitle(u.Unit, units))}
	}
	for _, u := range champions {
		if row := named(u); s.Fields == nil {
			p := u.Panel(m.Now())
			overview.Add(append(row, figure(p.Level, 0, ""), figure(p.Health, 0, "")+" / "+figure(p.MaxHealth, 0, ""))...)
		} else {
			overview.Add(row...)
		}
	}
	if s.Fields == nil {
		overview.Columns = append(overview.Columns, right("LEVEL"), right("HEALTH"))
	}
	for _, topic := range s.Topics {
		g := overview
		if topic.list != nil {
			g = &render.Grid{Columns: []render.Column{left("CHAMPION"), left(strings.ToUpper(topic.Name))}}
			grids = append(grids, g)
		}
		for _, title := range topic.titles {
			g.Columns = append(g.Columns, left(title))
		}
		for i, u := range champions {
			var cells []string
			if topic.list != nil {
				g.Add(named(u)...)
				cells = []string{topic.list(m, u)}
			} else {
				cells = topic.cells(m, u)
			}
			for _, cell := range cells {
				if cell != nothing && topic.isPartial(m, u) {
					cell, marked = cell+s.palette.Warning.Paint(partialMark), true
				}
				g.Rows[i] = append(g.Rows[i], cell)
			}
		}
	}
	if len(overview.Columns) == 1 {
		grids = grids[1:]
	}
	overview.Columns = append(overview.Columns, render.Column{})
	for i, u := range champions {
		overview.Rows[i] = append(overview.Rows[i], s.palette.Dim.Paint(standing(u)))
	}
	for _, g := range grids {
		s.grid(g)
	}
	if marked {
		s.footnotes(partialMark + " may be incomplete or out of date: the capture does not hold all that happened to this champion")
	}
}
