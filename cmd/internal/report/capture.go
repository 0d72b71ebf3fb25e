package report

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/cmd/internal/view"
)

// capture describes the connections as riftcap summary does.
func capture(connections []*view.Connection) g.Node {
	messages := view.MessageGrid(connections)
	return card("capture", g.Text("Capture"),
		h.Div(h.Class("connections"), g.Map(connections, func(c *view.Connection) g.Node {
			return h.Div(h.H3(g.Textf("Connection %d", c.Number())), h.Dl(g.Map(c.Facts(), func(f view.Fact) g.Node {
				return g.Group{h.Dt(g.Text(f.Name)), h.Dd(g.If(f.Trouble, h.Class("trouble")), g.Text(f.Text))}
			})))
		})),
		g.If(len(messages.Rows) > 0, h.Details(h.Summary(g.Text("Messages")), scrolling(gridTable(messages)))),
	)
}

func gridTable(grid *render.Grid) g.Node {
	aligned := func(c render.Column) g.Node { return g.If(c.Right, h.Class("right")) }
	return h.Table(
		h.THead(h.Tr(g.Map(grid.Columns, func(c render.Column) g.Node { return h.Th(aligned(c), g.Text(c.Title)) }))),
		h.TBody(g.Map(grid.Rows, func(row []string) g.Node {
			var cells g.Group
			for i, cell := range row {
				cells = append(cells, h.Td(aligned(grid.Columns[i]), g.Text(cell)))
			}
			return h.Tr(cells)
		})),
	)
}
