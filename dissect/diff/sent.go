package diff

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// compareMessagesSent finds the messages that only one side sends.
func compareMessagesSent(c *comparison) {
	for _, m := range builds.Messages() {
		for side, p := range c.sides {
			other, d := c.sides[1-side], Difference{Aspect: Sent, Message: m, weight: messageLacking}
			switch s := p.server[m.Index]; {
			case s != nil && other.server[m.Index] == nil:
				d.Habits[0] = s.all.habit("sent", counter{})
				d.Habits[1], d.Apart = lack(m, s.all, p, other)
				d.Apart = cmp.Or(c.excuse(1-side, m), d.Apart)
			case p.client[m.Index].count > 0 && other.sent(m).count == 0:
				d.Habits, d.Apart = [2]Habit{p.client[m.Index].habit("sent", counter{}), {Does: "never sent"}}, Client
			default:
				continue
			}
			c.add(side, d)
		}
	}
}

// lack judges whether the silent side had enough occasions for a message that the sender sent.
func lack(m *builds.Message, sent counter, sender, silent *Profile) (Habit, Reason) {
	if silent.unselected[m.Index] {
		return Habit{Does: "not among those selected"}, Chance
	}
	reason := Chance
	for _, o := range known().occasions[m.Index] {
		had, senderHad := o.in(silent), o.in(sender)
		// Where the sender's input does not show the occasion, as without the client's side, each is taken to bring one.
		expected := float64(had.count)
		if senderHad.count > 0 {
			expected *= sent.share(senderHad)
		}
		switch {
		case had.count < o.least && o.least == 1 && !silent.start && sent.count > sender.server[m.Index].inPlay.count:
			reason = Incomplete
		case had.count < o.least, o.crowd && had.spread() < crowd:
		case o.least > few && (min(expected, float64(sent.count)) < many || sent.clock > silent.lastClock):
			// Too few were due, or the match ended before the other had its first.
		case silent.gaps && expected < few:
			reason = Incomplete
		default:
			return Habit{Does: "never sent in " + o.times(had.count), Frame: had.frame}, ""
		}
	}
	return Habit{Does: "never sent"}, reason
}

// compareValuesSent finds the replicated values that only one side sends for a kind of unit.
func compareValuesSent(c *comparison) {
	for m, both := range c.inBoth {
		for side, p := range c.sides {
			both[side].fields.pair(&both[1-side].fields, "", func(path string, mine, theirs *field) {
				for kind := range knownSorts {
					if v := mine.of(kind); mine.replicated && v != nil && theirs.of(kind) == nil {
						d := Difference{Aspect: Sent, Message: m, Field: path, Kind: kind, weight: mine.weight(kind, v, valueLacking)}
						if d.Habits[0] = v.all.habit("sent", counter{}); v.filled().count == 0 {
							d.Habits[0].Does = "sent as 0"
						}
						d.Habits[1], d.Apart = lackOfValue(mine, kind, p, c.sides[1-side])
						c.add(side, d)
					}
				}
			})
		}
	}
}

// lackOfValue judges whether the silent side should have sent a replicated value.
func lackOfValue(f *field, kind tables.Kind, sender, silent *Profile) (Habit, Reason) {
	v, others := f.of(kind), silent.valuesOf(kind)
	never := Habit{Does: "never sent", Of: others.count, Frame: others.frame}
	// Some groups go to a unit's owner only, so the units that could have had the value are those that got its group.
	could := sender.replicated[kind][v.group]
	forAll := func(c counter) bool { return c.reach(could) >= asARule }
	switch {
	case !silent.replicates(kindOf(kind), f.definition):
		return never, Build
	case others.count == 0 || !forAll(v.all):
		return never, Chance
	case silent.start && !silent.gaps && (sender.start || !f.chosen()):
		// Every unit's whole state is due when it appears.
		return never, ""
	case !f.chosen() && forAll(v.changed) && v.changed.count >= many && v.changed.share(sender.valuesOf(kind))*float64(others.count) >= plenty:
		// Changes come in bursts, so a quiet stretch needs many to have been due.
		return never, ""
	}
	return never, Incomplete
}

// valuesOf counts the replicated values of a kind of unit.
func (p *Profile) valuesOf(kind tables.Kind) (all counter) {
	for _, group := range p.replicated[kind] {
		all = all.plus(group)
	}
	return all
}

// replicates says that every table which the input's builds use for a kind has a field.
func (p *Profile) replicates(kind tables.Kind, f *tables.Field) bool {
	for _, b := range p.builds {
		set := b.TablesOf(kind)
		if kind == tables.Champion {
			set = b.ChampionTables
		}
		for _, t := range b.Each(set) {
			if !slices.ContainsFunc(t.Rows[:], func(group [32]*tables.Field) bool { return slices.Contains(group[:], f) }) {
				return false
			}
		}
	}
	return true
}
