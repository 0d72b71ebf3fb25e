package report

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func (s *section) championCards() g.Node {
	if len(s.champions) == 0 {
		return nil
	}
	part := func(title string, children ...g.Node) g.Node { return h.Div(h.H3(g.Text(title)), g.Group(children)) }
	var cards g.Group
	for i, u := range s.champions {
		cards = append(cards, h.Details(h.Data("card", strconv.Itoa(i)), g.If(i == 0, g.Attr("open")),
			h.Summary(championName(u.Unit), span("remark", strings.Join(view.SummonerNames(u.SummonerSpells()), " and "))),
			h.Div(h.Class("parts"),
				part("Build", s.build(u), h.H3(g.Text("Skill order")), s.skillOrder(u)),
				part("Damage", s.damage(u)),
				g.If(s.field.Bounds != nil && s.timed(), part("Time spent", h.Class("scripted"),
					h.Canvas(h.Role("img"), h.Aria("label", "Where the champion spent the match")),
					note("The stronger the colour, the longer the champion was seen alive there."))),
			)))
	}
	return card("champions", g.Text("Champions"+s.wholeSpan()), cards)
}

// build has a line for each visit to the shop.
func (s *section) build(u *match.Entity) g.Node {
	const oneVisit = 20
	var (
		visits [][]*match.ItemEvent
		last   float64
	)
	for _, event := range s.events {
		e, is := event.(*match.ItemEvent)
		if !is || e.Kind == "use" || e.Unit == nil || e.Unit.ID != u.ID {
			continue
		}
		if visits == nil || e.Clock.Seconds-last > oneVisit {
			visits = append(visits, nil)
		}
		visits[len(visits)-1], last = append(visits[len(visits)-1], e), e.Clock.Seconds
	}
	if visits == nil {
		return note("The capture shows no purchase.")
	}
	return g.Group{
		h.Ol(h.Class("build"), g.Map(visits, visitLine)),
		g.If(s.Inventory(u).Partial || s.beganLate(), note("Partial: the capture may lack some of this champion's purchases.")),
	}
}

// visitLine gives the same trade several times in a row as one, with a count.
func visitLine(visit []*match.ItemEvent) g.Node {
	var trades g.Group
	for rest := visit; len(rest) > 0; {
		e, count := rest[0], 1
		for count < len(rest) && rest[count].Kind == e.Kind && rest[count].Undone == e.Undone && rest[count].Item == e.Item {
			count++
		}
		words := map[string]string{"sale": "sold ", "undo": "undid the " + e.Undone + " of "}[e.Kind] + view.ItemName(e.Item)
		if count > 1 {
			words += " x" + strconv.Itoa(count)
		}
		trades, rest = append(trades, span("item "+e.Kind, words)), rest[count:]
	}
	return h.Li(timeButton(visit[0].Clock), h.P(trades))
}

// skillOrder has a row for each ability and a column for each point, with the rank that the point gave.
func (s *section) skillOrder(u *match.Entity) g.Node {
	order := u.SkillOrder()
	if len(order) == 0 {
		return note("The capture shows no skill point.")
	}
	_, known := s.SpellRanks(u)
	var rows g.Group
	for _, slot := range tables.AbilitySlots[:len(known)] {
		rows = append(rows, h.Tr(h.Th(g.Text(slot)), g.Map(order, func(skill *match.Skill) g.Node {
			if skill.Slot != slot {
				return h.Td()
			}
			return h.Td(h.Class("spent"), g.If(skill.Clock.Known, h.Title(view.Minutes(skill.Clock.Seconds))), g.Text(strconv.Itoa(skill.Rank)))
		})))
	}
	partial := slices.Contains(known[:], false) || s.beganLate()
	return g.Group{
		scrolling(h.Table(h.Class("skills"), h.TBody(rows))),
		g.If(partial, note("Partial: the capture may lack some of this champion's skill points.")),
	}
}
