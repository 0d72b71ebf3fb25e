package report

import (
	"fmt"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/view"
)

// controls is the bar that plays the match. It shows only where the script runs.
func (s *section) controls() g.Node {
	if !s.timed() {
		return nil
	}
	option := func(value, text string) g.Node { return h.Option(h.Value(value), g.Text(text)) }
	champions := g.Group{option("-1", "All champions")}
	for i, u := range s.champions {
		champions = append(champions, option(strconv.Itoa(i), view.Character(u.Unit)+", "+sideClass(u.Side)))
	}
	return h.Div(h.Class("controls scripted"),
		h.Button(h.Class("play"), g.Text("Play")),
		h.Span(h.Class("clock")),
		h.Input(h.Class("slider"), h.Type("range"), h.Aria("label", "Match clock"), h.Min(fmt.Sprint(s.first)), h.Max(fmt.Sprint(s.last))),
		h.Select(h.Class("speed"), h.Aria("label", "Speed"), g.Map([]int{1, 2, 4, 8, 16, 32, 64}, func(speed int) g.Node {
			return h.Option(h.Value(strconv.Itoa(speed)), g.If(speed == 8, h.Selected()), g.Textf("%d×", speed))
		})),
		h.Select(h.Class("pick"), h.Aria("label", "Champion"), champions),
		g.If(s.HasSideSight() && s.field.Bounds != nil, h.Select(h.Class("sight"), h.Aria("label", "Sight"),
			option("-1", "Full sight"), option("0", "Blue's sight"), option("1", "Purple's sight"))),
	)
}

func (s *section) mapCard() g.Node {
	switch {
	case s.field.Bounds == nil:
		return card("", g.Text("Map"), note("There is no map, because the capture does not tell which one the match was on."))
	case !s.timed():
		return card("", g.Text("Map"), note("There is no map, as the match clock does not run in this part of the capture."))
	}
	return card("map scripted", g.Text("Map"),
		h.Canvas(h.TabIndex("0"), h.Role("img"), h.Aria("label", "The map at the slider's time")),
		note("■ turret  ● inhibitor  ◆ nexus  ▲ ward  • minion or monster  ✕ dead champion. A ring is a champion's health. The ground is where units walked."),
		h.P(h.Class("note keys"), g.Text("Space plays and pauses, ← and → move by 5 seconds or with Shift by a minute, and + and − change the speed.")),
		g.If(s.beganLate(), note("A structure in outline may or may not be standing: the capture does not tell.")),
		g.If(s.field.crowded(), note("The minions are left out, to keep the page small.")),
	)
}
