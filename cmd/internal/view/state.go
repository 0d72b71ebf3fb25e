package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A State writes each unit's values as a client holds them.
type State struct {
	*Output
	// Fields, if set, chooses the values. The panel is then left out.
	Fields func(*tables.Field) bool
	// Topics are shown besides the values.
	Topics []*Topic
	// Brief gives only the health of units other than champions, in a table.
	Brief bool
	// DeadMinions lists those too.
	DeadMinions bool
}

// Begin writes a CSV's header.
func (s *State) Begin() { s.Header(unitColumns("group", "bit", "field", "value", "age", "note")...) }

// Follow begins a match, and gives what ends it.
func (s *State) Follow(m Match) (end func()) {
	s.SayOfOrigin(m)
	return func() { s.Write(m) }
}

// Text is the tables of a match that is still being read, or "" if there is nothing to show yet.
func (s State) Text(m Match) string {
	var text strings.Builder
	s.Output = NewOutput(&text, render.Table, s.colored)
	m.NoteLosses()
	s.Write(m)
	// A Builder does not fail.
	_ = s.Flush()
	return text.String()
}

// Write writes a match as its model stands.
func (s *State) Write(m Match) {
	units := slices.DeleteFunc(m.Units(), func(u *match.Entity) bool {
		return u.Dead && u.Kind == tables.Minion && !s.DeadMinions || len(s.rows(u)) == 0 && len(s.topics(u)) == 0
	})
	if len(units) > 0 && m.Map() == nil && slices.Contains(s.Topics, positionTopic) {
		s.sayNoMap(m)
	}
	switch {
	case len(units) == 0:
		s.Say("match %d has no values for the chosen units by then", m.Number)
	case s.Format == render.Table:
		s.writeTables(m, units)
	case s.Format == render.JSON:
		for _, u := range units {
			s.writeJSON(m, u)
		}
	default:
		for _, u := range units {
			s.writeCSV(m, u)
		}
	}
}

func (s *State) rows(u *match.Entity) []match.Row {
	return slices.DeleteFunc(u.Values(), func(r match.Row) bool { return s.Fields != nil && !s.Fields(r.Field) })
}

// topics are those that apply to a unit. One that has no values, such as a marker, has them only if they were asked for.
func (s *State) topics(u *match.Entity) []*Topic {
	if s.Fields == nil && len(u.Values()) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Topics), func(t *Topic) bool { return !t.anyUnit && u.Kind != tables.Champion })
}

func (s *State) hasPanel(u *match.Entity) bool { return u.Kind == tables.Champion && s.Fields == nil }

// age is how long ago a value came. What came at the spawn, before any ClockSync, counts as of 0.
func age(m Match, u *match.Entity, r match.Reading) match.Moment {
	return match.Moment{Seconds: m.Now().Seconds - r.At.Seconds, Known: r.Known() && m.Now().Known && (r.At.Known || u.FromSpawn)}
}

// absence says why a value is not held, or what came after it and was dropped.
func absence(u *match.Entity, r *match.Row) string {
	switch {
	case r.Unreadable:
		return "last sent in a run that cannot be read"
	case r.Refused.Known():
		return "the client dropped " + string(render.AppendShown(nil, r.Refused.Value())) + ": " + r.Why.String()
	case r.Known():
		return ""
	case u.Whole():
		return "never sent"
	case u.FromSpawn:
		return "not in the capture, which has losses"
	}
	return "not sent since the capture began"
}

func (s *State) writeJSON(m Match, u *match.Entity) {
	topics, dead := s.topics(u), u.Dead
	if slices.Contains(topics, respawnTopic) {
		dead, _ = m.Respawn(u)
	}
	o := s.matchRecord(m, m.Now()).UnitMembers(u.Unit).Unit("unit", u.Unit).Mark("dead", dead).Mark("outOfSight", u.OutOfSight())
	var neverSent, unreadable, partial []string
	for _, topic := range topics {
		if topic.json(o, m, u); topic.isPartial(m, u) {
			partial = append(partial, topic.Name)
		}
	}
	if partial != nil {
		o.Texts("partial", partial)
	}
	rows := s.rows(u)
	members := func(name string, add func(*match.Row)) {
		o.Open(name)
		for i := range rows {
			add(&rows[i])
		}
		o.Close()
	}
	members("values", func(r *match.Row) {
		if r.Unreadable {
			unreadable = append(unreadable, r.Field.Name)
		}
		if r.Known() {
			o.Reading(r.Field.Name, r.Reading)
		} else if !r.Refused.Known() && !r.Unreadable {
			neverSent = append(neverSent, r.Field.Name)
		}
	})
	members("ages", func(r *match.Row) {
		if r.Known() {
			o.Seconds(r.Field.Name, age(m, u, r.Reading))
		}
	})
	members("lastDropped", func(r *match.Row) {
		if r.Refused.Known() {
			o.Open(r.Field.Name).Reading("value", r.Refused).Seconds("age", age(m, u, r.Refused)).Text("why", r.Why.String()).Close()
		}
	})
	if o.Texts("neverSent", neverSent).Texts("unreadable", unreadable); s.hasPanel(u) {
		addPanel(o, u.Panel(m.Now()))
	} else if u.Shields() != (match.Shields{}) && s.Fields == nil {
		addShields(o, u.Shields())
	}
	o.End()
}

func (s *State) writeCSV(m Match, u *match.Entity) {
	row := func(field string) *record.Record {
		return s.matchRecord(m, m.Now()).Unit("unit", u.Unit).Text("field", field)
	}
	for _, r := range s.rows(u) {
		row(r.Field.Name).Int("group", int(r.Group)).Int("bit", int(r.Bit)).
			Reading("value", r.Reading).Seconds("age", age(m, u, r.Reading)).Text("note", absence(u, &r)).End()
	}
	if s.hasPanel(u) {
		writePanelRows(u.Panel(m.Now()), func(name string) *record.Record { return row("panel." + name) })
	}
	for _, topic := range s.topics(u) {
		note := ""
		if topic.isPartial(m, u) {
			note = "partial"
			// The topic may have no other row to say so.
			row(topic.Name).Text("note", note).End()
		}
		topic.csv(func(field string) *record.Record { return row(field).Text("note", note) }, m, u)
	}
}

func (s *State) writeTables(m Match, units []*match.Entity) {
	s.heading("%s", s.title(m))
	s.writeChampions(m, slices.DeleteFunc(slices.Clone(units), func(u *match.Entity) bool { return u.Kind != tables.Champion || len(s.topics(u)) == 0 }))
	s.writePanels(m, slices.DeleteFunc(slices.Clone(units), func(u *match.Entity) bool { return !s.hasPanel(u) }))
	var list []byte
	shortened := false
	for _, u := range units {
		label := render.Label(u.Unit)
		if u.Kind != tables.Champion && !s.Brief && slices.Contains(s.topics(u), positionTopic) {
			list = appendValueLine(list, [...]string{label, "", positionTopic.Name, positionTopic.cells(m, u)[0], "", s.palette.Dim.Paint(standing(u))},
				[6]render.Ink{0: s.palette.Side(u.Side), 3: s.palette.Value})
		}
		for _, r := range s.rows(u) {
			if s.Brief && u.Kind != tables.Champion && r.Field != tables.Health {
				shortened = true
				continue
			}
			list = s.appendValue(list, m, u, label, &r)
		}
	}
	if heading := s.palette.Heading; len(list) > 0 {
		s.block()
		s.write(appendValueLine(nil, [...]string{"UNIT", "G/B", "FIELD", "VALUE", "AGE", ""}, [6]render.Ink{heading, heading, heading, heading, heading}))
		s.write(list)
	}
	if shortened {
		s.footnotes("Only champions are listed in full. --unit, --kind and --field list any unit's values.")
	}
}

// appendValueLine lays a value out as the main command does. There can be too many for a Grid.
func appendValueLine(b []byte, texts [6]string, inks [6]render.Ink) []byte {
	const ageWidth = 8
	slots := [...]render.Slot{
		{Width: render.UnitWidth}, {Width: render.PlaceWidth}, {Width: render.FieldWidth},
		{Width: render.ValueWidth, Right: true}, {Width: ageWidth, Right: true}, {},
	}
	for i := range slots {
		slots[i].Text, slots[i].Ink = texts[i], inks[i]
	}
	return render.AppendLine(b, slots[:]...)
}

func (s *State) appendValue(b []byte, m Match, u *match.Entity, label string, r *match.Row) []byte {
	value, since, note := nothing, "", []byte(nil)
	if r.Known() {
		value, since = string(render.AppendShown(nil, r.Value())), clock(age(m, u, r.Reading))
		if limit := r.Field.Max; limit != nil && u.Replicated(limit).Known() {
			note = append(note, "of "+exact(u.Replicated(limit))...)
		} else {
			note = render.AppendMeaning(note, r.Value(), u.Conn(), m.Now())
		}
	}
	remark := func(ink render.Ink, text string) {
		if text != "" && len(note) > 0 {
			note = append(note, "  "...)
		}
		if text != "" {
			note = append(note, ink.Paint("["+text+"]")...)
		}
	}
	remark(s.palette.Warning, absence(u, r))
	if r.Field == tables.Health || s.Fields != nil {
		remark(s.palette.Dim, standing(u))
	}
	place := strconv.Itoa(int(r.Group)) + "/" + strconv.Itoa(int(r.Bit))
	return appendValueLine(b, [...]string{label, place, r.Field.Name, value, since, string(note)},
		[6]render.Ink{0: s.palette.Side(u.Side), 1: s.palette.Dim, 3: s.palette.Value})
}

func standing(u *match.Entity) string {
	switch {
	case u.Dead:
		return "dead"
	case u.OutOfSight():
		return "out of sight"
	}
	return ""
}
