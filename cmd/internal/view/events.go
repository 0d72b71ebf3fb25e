package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// An eventForm says how the events of one type are written.
type eventForm struct {
	kinds   []string
	words   func(match.GameEvent) Sentence
	members func(*record.Record, match.GameEvent)
	// others are the units that an event concerns besides who did it.
	others func(match.GameEvent) []*dissect.Unit
}

// form takes nil for others where there are none.
func form[T match.GameEvent](kinds string, words func(T) Sentence, members func(*record.Record, T), others func(T) []*dissect.Unit) eventForm {
	return eventForm{
		strings.Fields(kinds),
		func(e match.GameEvent) Sentence { return words(e.(T)) },
		func(r *record.Record, e match.GameEvent) { members(r, e.(T)) },
		func(e match.GameEvent) []*dissect.Unit {
			if others == nil {
				return nil
			}
			return others(e.(T))
		},
	}
}

var eventForms = []eventForm{
	form("kill", killWords, killMembers, func(k *match.Kill) []*dissect.Unit { return append(present(k.Victim), k.Assists...) }),
	form("turret inhibitor nexus monster", objectiveWords, objectiveMembers, func(o *match.Objective) []*dissect.Unit {
		return append(present(o.Victim), o.Assists...)
	}),
	form("purchase sale use undo", itemWords, itemMembers, nil),
	form("skill", skillWords, func(r *record.Record, s *match.Skill) { r.Text("slot", s.Slot).Int("rank", s.Rank) }, nil),
	form("level", levelWords, func(r *record.Record, l *match.LevelUp) { r.Int("level", l.Level) }, nil),
	form("ward wardKill", wardWords, func(r *record.Record, w *match.Ward) {
		addPlace(r.Unit("ward", w.Ward).Text("type", w.Type), w.At)
	}, func(w *match.Ward) []*dissect.Unit { return present(w.Ward) }),
	form("revive disconnect reconnect", presenceWords, func(r *record.Record, p *match.Presence) {
		if p.Kind == "revive" {
			addPlace(r, p.At)
		}
	}, nil),
	form("pause resume", pauseWords, func(*record.Record, *match.Pause) {}, nil),
	form("chat", chatWords, func(r *record.Record, c *match.Chat) { r.Text("audience", c.Audience).TextOrEmpty("text", c.Text) }, nil),
	form("ping", pingWords, func(r *record.Record, p *match.Ping) {
		addPlace(r.Text("type", p.Type).Unit("target", p.Target), p.At)
	}, func(p *match.Ping) []*dissect.Unit { return present(p.Target) }),
	form("surrenderVote surrender", surrenderWords, func(r *record.Record, s *match.Surrender) {
		r.IntUnlessZero("team", s.Side).Bool("agreed", s.Agreed).Int("inFavour", s.InFavour).Int("against", s.Against)
	}, nil),
	form("end", endWords, func(r *record.Record, e *match.End) { r.Int("winner", e.Winner).Bool("surrendered", e.Surrendered) }, nil),
}

// EventKinds lists the kinds of event that a feed has.
func EventKinds() (kinds []string) {
	for i := range eventForms {
		kinds = append(kinds, eventForms[i].kinds...)
	}
	return kinds
}

func formOf(event match.GameEvent) *eventForm {
	return &eventForms[slices.IndexFunc(eventForms, func(f eventForm) bool { return slices.Contains(f.kinds, event.Common().Kind) })]
}

// EventUnits are the units that did an event, suffered it or assisted in it.
func EventUnits(event match.GameEvent) []*dissect.Unit {
	return append(present(event.Common().Unit), formOf(event).others(event)...)
}

func addPlace(r *record.Record, at *dissect.Position) {
	switch {
	case at == nil:
		r.Null("at")
	case at.FromOrigin:
		r.Open("at").Float("dx", at.X).Float("dz", at.Z).Close()
	default:
		r.Open("at").Float("x", at.X).Float("z", at.Z).Close()
	}
}

func addAssists(r *record.Record, assists []*dissect.Unit) {
	if assists == nil {
		r.Null("assists")
	} else {
		r.Units("assists", assists)
	}
}

var multikillNames = []string{2: "double kill", "triple kill", "quadra kill", "pentakill", "legendary kill"}

func killWords(k *match.Kill) Sentence {
	if k.Unit == nil || k.Unit.ID == k.Victim.ID {
		return actor(k.Victim).text(" died")
	}
	s := append(actor(k.Unit).text(" killed "), actor(k.Victim)...).assists(k.Assists)
	if k.Gold.Number() > 0 {
		s = s.text(", %s gold", Whole(k.Gold.Number()))
	}
	if k.FirstBlood {
		s = s.stress("first blood")
	}
	if k.Multikill > 1 {
		s = s.stress(multikillNames[min(k.Multikill, len(multikillNames)-1)])
	}
	if k.Shutdown {
		s = s.stress("shutdown")
	}
	return s
}

func killMembers(r *record.Record, k *match.Kill) {
	addAssists(r.Unit("victim", k.Victim), k.Assists)
	addPlace(r.Reading("gold", k.Gold), k.At)
	if r.Mark("firstBlood", k.FirstBlood).Mark("shutdown", k.Shutdown); k.Multikill > 1 {
		r.Int("multikill", k.Multikill)
	}
}

func objectiveWords(o *match.Objective) Sentence {
	switch {
	case o.Monster != "":
		return actor(o.Unit).text(" killed ").text("the %s", o.Monster).assists(o.Assists)
	case o.Unit == nil:
		return actor(o.Victim).text(" fell")
	}
	return actor(o.Unit).text(" destroyed ").unit(o.Victim).assists(o.Assists)
}

func objectiveMembers(r *record.Record, o *match.Objective) {
	addAssists(r.Unit("victim", o.Victim), o.Assists)
	if addPlace(r, o.At); o.Monster != "" {
		r.Text("monster", o.Monster)
	}
}

var itemVerbs = map[string]string{"purchase": "bought", "sale": "sold", "use": "used"}

func itemWords(e *match.ItemEvent) Sentence {
	s := actor(e.Unit).text(" %s %s", cmp.Or(itemVerbs[e.Kind], "undid the "+e.Undone+" of"), ItemName(e.Item))
	if len(e.Parts) > 0 {
		s = s.text(", built from %s", strings.Join(itemNames(e.Parts), " + "))
	}
	return s
}

func addItem(r *record.Record, name string, item match.Item) {
	if item.ID == 0 {
		r.Null(name)
	} else {
		addNamed(r, name, item.ID, item.Name)
	}
}

// addNamed adds an item or a hash as messages have it.
func addNamed(r *record.Record, member string, id uint32, name string) {
	if r.Open(member).ID("id", id); name != "" {
		r.Text("name", name)
	}
	r.Close()
}

func itemMembers(r *record.Record, e *match.ItemEvent) {
	if addItem(r, "item", e.Item); e.Undone != "" {
		r.Text("undone", e.Undone)
	}
	switch {
	case e.Kind != "purchase" && e.Undone != "purchase":
	case r.Format() == render.CSV:
		r.Texts("parts", itemNames(e.Parts))
	default:
		r.Array("parts")
		for _, part := range e.Parts {
			addItem(r, "", part)
		}
		r.Close()
	}
}

func skillWords(s *match.Skill) Sentence {
	return actor(s.Unit).text(" raised %s to rank %d", s.Slot, s.Rank)
}

func levelWords(l *match.LevelUp) Sentence { return actor(l.Unit).text(" reached level %d", l.Level) }

func wardWords(w *match.Ward) Sentence {
	switch {
	case w.Kind == "wardKill":
		return actor(w.Unit).text(" destroyed a %s", w.Type)
	case w.Unit == nil:
		return Sentence{}.team(w.Ward.Side).text(" placed a %s", w.Type)
	}
	return actor(w.Unit).text(" placed a %s", w.Type)
}

var presenceVerbs = map[string]string{"revive": "respawned", "disconnect": "disconnected", "reconnect": "reconnected"}

func presenceWords(p *match.Presence) Sentence {
	return actor(p.Unit).text(" %s", presenceVerbs[p.Kind])
}

func pauseWords(p *match.Pause) Sentence { return actor(p.Unit).text(" %sd the match", p.Kind) }

var audienceMarks = map[string]string{"everyone": " [all]", "team": " [team]"}

func chatWords(c *match.Chat) Sentence {
	if c.Unit == nil {
		return Sentence{}.text("%s", encode.Plain(c.Text))
	}
	return actor(c.Unit).text("%s: %s", audienceMarks[c.Audience], encode.Plain(c.Text))
}

func pingWords(p *match.Ping) Sentence {
	s := actor(p.Unit).text(" pinged")
	if p.Target != nil {
		s = s.text(" ").unit(p.Target)
	}
	if p.Type != "" {
		s = s.text(": %s", spaced(p.Type))
	}
	return s
}

func surrenderWords(s *match.Surrender) Sentence {
	who, did := Sentence{}.team(s.Side), [2]string{"did not surrender", "surrendered"}
	if s.Kind == "surrenderVote" {
		who, did = actor(s.Unit), [2]string{"voted to play on", "voted to surrender"}
	}
	if s.Agreed {
		did[0] = did[1]
	}
	return who.text(" %s, %d for and %d against", did[0], s.InFavour, s.Against)
}

func endWords(e *match.End) Sentence {
	s := Sentence{}.team(e.Winner).text(" won")
	if e.Surrendered {
		s = s.text(" by surrender")
	}
	return s
}
