package report

import (
	"cmp"
	"math"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func card(class string, title g.Node, children ...g.Node) g.Node {
	return h.Section(h.Class(class), h.H2(title), g.Group(children))
}

func note(text string) g.Node { return h.P(h.Class("note"), g.Text(text)) }

func span(class, text string) g.Node { return h.Span(h.Class(class), g.Text(text)) }

// isolated keeps a name that is written from right to left from reordering what is around it.
func isolated(class, text string) g.Node {
	return g.El("bdi", g.If(class != "", h.Class(class)), g.Text(text))
}

func figure(text string) g.Node { return h.Td(h.Class("right"), g.Text(text)) }

func sideClass(side int) string { return cmp.Or(tables.SideName(side), "neutral") }

// championName has the champion in its side's colour, and then the player.
func championName(u *dissect.Unit) g.Node {
	return g.Group{isolated("name "+sideClass(u.Side), view.Character(u)), g.Text(" "), isolated("player", encode.Plain(u.Player))}
}

// picks marks an element as a champion's for the script.
func picks(place int) g.Node { return g.If(place >= 0, h.Data("champion", strconv.Itoa(place))) }

// timeButton moves the slider to a moment.
func timeButton(at match.Moment) g.Node {
	if !at.Known {
		return span("time", "-")
	}
	return h.Button(h.Class("time"), h.Data("second", strconv.Itoa(int(secondOf(at.Seconds)))), g.Text(view.Minutes(at.Seconds)))
}

// bar stacks amounts as shares of a total. Each has the class of its place, such as source0.
func bar(class string, total float64, amounts ...float64) g.Node {
	percent := func(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }
	parts, x := g.Group{h.Class("bar"), h.Aria("hidden", "true")}, 0.0
	for i, amount := range amounts {
		if share := min(amount/total, 1-x); share > 0 && !math.IsNaN(share) {
			parts = append(parts, g.El("rect", h.Class(class+strconv.Itoa(i)), g.Attr("x", percent(x)), h.Width(percent(share)), h.Height("100%")))
			x += share
		}
	}
	return h.SVG(parts)
}

// swatch is the key to the part of a bar at a place.
func swatch(class string, place int) g.Node { return h.I(h.Class(class + strconv.Itoa(place))) }

// scrolling lets a table be wider than a phone.
func scrolling(table g.Node) g.Node { return h.Div(h.Class("scrolls"), table) }
