package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A Topic is something that state shows of a unit besides its replicated values.
type Topic struct {
	// Name is its member in JSON, and what --field calls it.
	Name string
	Part *match.Part
	// anyUnit says that it is not only for champions.
	anyUnit bool
	// partial, if set, says whether the capture may lack changes to it.
	partial func(Match, *match.Entity) bool
	json    func(*record.Record, Match, *match.Entity)
	// csv writes rows, each of which row begins with a field's name.
	csv func(row func(field string) *record.Record, m Match, u *match.Entity)
	// titles and cells are its columns in the table of champions. A topic with a list has a table of its own instead.
	titles []string
	cells  func(Match, *match.Entity) []string
	list   func(Match, *match.Entity) string
}

// Topics are in the order that they are written.
var Topics = []*Topic{positionTopic, spellsTopic, respawnTopic, itemsTopic, buffsTopic}

var positionTopic = &Topic{
	Name: "position", Part: match.Positions, anyUnit: true, titles: []string{"POSITION"},
	json: func(r *record.Record, m Match, u *match.Entity) {
		at, known := m.Position(u)
		addPoint(r, "position", groundPoint(at), known)
	},
	csv: func(row func(string) *record.Record, m Match, u *match.Entity) {
		at, known := m.Position(u)
		addIfKnown(row("position.x"), "value", tenths(at.X), known).End()
		addIfKnown(row("position.z"), "value", tenths(at.Z), known).End()
	},
	cells: func(m Match, u *match.Entity) []string {
		at, known := m.Position(u)
		return []string{pointCell(groundPoint(at), known)}
	},
}

func groundPoint(at dissect.Position) tables.Point { return tables.Point{X: at.X, Z: at.Z} }

// tenths drops the digits that a worked-out position cannot vouch for.
func tenths(coordinate float32) float64 { return math.Round(float64(coordinate)*10)/10 + 0 }

func addPoint(r *record.Record, name string, at tables.Point, known bool) *record.Record {
	if !known {
		return r.Null(name)
	}
	return r.Open(name).Float("x", float32(tenths(at.X))).Float("z", float32(tenths(at.Z))).Close()
}

func pointCell(at tables.Point, known bool) string {
	if !known {
		return nothing
	}
	return rounded(float64(at.X), 0) + "," + rounded(float64(at.Z), 0)
}

func addIfKnown(r *record.Record, name string, number float64, known bool) *record.Record {
	if !known {
		return r.Null(name)
	}
	return r.Float(name, float32(number))
}

// timeCell is the seconds that something still takes, rounded up as the game does.
func timeCell(seconds float64) string { return rounded(math.Ceil(seconds), 0) + "s" }

// SayOfOrigin passes on the warning of a server that packs paths from an origin of its own.
func (o *Output) SayOfOrigin(m Match) {
	match.OnWarning(m.Model, func(w match.OtherOrigin) { o.Say("match %d: %s", m.Number, w.Warning()) })
}

func (o *Output) sayNoMap(m Match) {
	o.Say("match %d has no positions, because the capture does not tell its map; give it with --map, such as --map 1 for the old Summoner's Rift", m.Number)
}

var respawnTopic = &Topic{
	Name: "returnsIn", Part: match.Respawns, titles: []string{"RETURNS IN"},
	json: func(r *record.Record, m Match, u *match.Entity) {
		if dead, in := m.Respawn(u); dead {
			r.Seconds("returnsIn", in)
		}
	},
	csv: func(row func(string) *record.Record, m Match, u *match.Entity) {
		if dead, in := m.Respawn(u); dead {
			row("returnsIn").Seconds("value", in).End()
		}
	},
	cells: func(m Match, u *match.Entity) []string {
		switch dead, in := m.Respawn(u); {
		case in.Known:
			return []string{timeCell(in.Seconds)}
		case dead:
			return []string{nothing}
		}
		return []string{""}
	},
}

var spellsTopic = &Topic{
	Name: "spells", Part: match.Cooldowns, titles: []string{"Q", "W", "E", "R", "D", "F"},
	partial: func(m Match, u *match.Entity) bool { _, partial := m.Spells(u); return partial },
	json: func(r *record.Record, m Match, u *match.Entity) {
		spells, _ := m.Spells(u)
		r.Array("spells")
		for i, s := range spells {
			if r.Open("").Text("slot", s.Key); isAbility(i) {
				addIfKnown(r, "rank", float64(s.Rank), s.RankKnown)
			} else {
				addIDAndName(r, s.Summoner.Hash, s.Summoner.Name)
			}
			addIfKnown(r, "cooldown", s.Cooldown, s.CooldownKnown).Close()
		}
		r.Close()
	},
	csv: func(row func(string) *record.Record, m Match, u *match.Entity) {
		spells, _ := m.Spells(u)
		for i, s := range spells {
			if isAbility(i) {
				addIfKnown(row("spells."+s.Key+".rank"), "value", float64(s.Rank), s.RankKnown).End()
			} else {
				row("spells."+s.Key+".name").Text("value", nameOrHash(s.Summoner.Name, s.Summoner.Hash)).End()
			}
			addIfKnown(row("spells."+s.Key+".cooldown"), "value", s.Cooldown, s.CooldownKnown).End()
		}
	},
	cells: func(m Match, u *match.Entity) (cells []string) {
		spells, _ := m.Spells(u)
		for _, s := range spells {
			cell := ""
			if s.Summoner.Hash != 0 {
				cell = SummonerNames([]match.SummonerSpell{s.Summoner})[0]
			}
			if s.RankKnown {
				cell = strconv.Itoa(s.Rank)
			}
			if cell = cmp.Or(cell, nothing); s.Cooldown > 0 {
				cell += " (" + timeCell(s.Cooldown) + ")"
			}
			cells = append(cells, cell)
		}
		return cells
	},
}

func isAbility(spell int) bool { return spell < len(tables.AbilitySlots) }

func addIDAndName(r *record.Record, id uint32, name string) *record.Record {
	if id == 0 {
		return r.Null("id").Null("name")
	}
	return r.ID("id", id).Text("name", name)
}

// nameOrHash is "" if neither is known.
func nameOrHash(name string, hash uint32) string {
	if name == "" && hash != 0 {
		return fmt.Sprintf("0x%08X", hash)
	}
	return name
}

var itemsTopic = &Topic{
	Name: "items", Part: match.Items,
	partial: func(m Match, u *match.Entity) bool { return m.Inventory(u).Partial },
	json: func(r *record.Record, m Match, u *match.Entity) {
		held := m.Inventory(u)
		if itemsUnknown(&held) {
			r.Null("items")
			return
		}
		r.Array("items")
		for slot, stack := range held.Slots {
			if stack.ID != 0 {
				addIDAndName(r.Open("").Int("slot", slot), stack.ID, stack.Name).Int("count", stack.Count).Close()
			}
		}
		r.Close()
	},
	csv: func(row func(string) *record.Record, m Match, u *match.Entity) {
		for slot, stack := range m.Inventory(u).Slots {
			if path := "items." + strconv.Itoa(slot); stack.ID != 0 {
				row(path+".id").ID("value", stack.ID).End()
				row(path+".name").Text("value", stack.Name).End()
				row(path+".count").Int("value", stack.Count).End()
			}
		}
	},
	list: func(m Match, u *match.Entity) string {
		var names []string
		held := m.Inventory(u)
		for _, stack := range held.Slots {
			if stack.ID != 0 {
				names = append(names, times(ItemName(stack.Item), stack.Count))
			}
		}
		return listCell(names, itemsUnknown(&held))
	},
}

func itemsUnknown(held *match.Inventory) bool {
	return !held.Known && held.Slots == match.Inventory{}.Slots
}

func times(name string, count int) string {
	if count > 1 {
		return name + " x" + strconv.Itoa(count)
	}
	return name
}

func listCell(names []string, unsure bool) string {
	if len(names) == 0 && unsure {
		return nothing
	}
	return cmp.Or(encode.Plain(strings.Join(names, ", ")), "none")
}

var buffsTopic = &Topic{
	Name: "buffs", Part: match.Buffing,
	partial: func(m Match, u *match.Entity) bool { _, partial := m.Buffs(u); return partial },
	json: func(r *record.Record, m Match, u *match.Entity) {
		buffs, _ := m.Buffs(u)
		r.Array("buffs")
		for _, b := range buffs {
			addIDAndName(r.Open("").Int("slot", b.Slot), b.Hash, b.Name).Text("kind", b.Kind).IntUnlessZero("stacks", b.Stacks)
			if addIfKnown(r, "timeLeft", b.TimeLeft, !b.Permanent); b.Counter.Known() {
				r.Reading("counter", b.Counter)
			}
			r.Mark("permanent", b.Permanent).Mark("hidden", b.Hidden).Close()
		}
		r.Close()
	},
	csv: func(row func(string) *record.Record, m Match, u *match.Entity) {
		buffs, _ := m.Buffs(u)
		for _, b := range buffs {
			path := "buffs." + strconv.Itoa(b.Slot)
			row(path+".name").Text("value", nameOrHash(b.Name, b.Hash)).End()
			row(path+".stacks").IntUnlessZero("value", b.Stacks).End()
			addIfKnown(row(path+".timeLeft"), "value", b.TimeLeft, !b.Permanent).End()
		}
	},
	list: func(m Match, u *match.Entity) string {
		var names []string
		buffs, partial := m.Buffs(u)
		shown := slices.DeleteFunc(slices.Clone(buffs), func(b match.Buff) bool { return b.Hidden })
		for _, b := range shown {
			name := times(cmp.Or(nameOrHash(b.Name, b.Hash), "unknown"), b.Stacks)
			if !b.Permanent {
				name += " (" + timeCell(b.TimeLeft) + ")"
			}
			names = append(names, name)
		}
		if hidden := len(buffs) - len(shown); hidden > 0 {
			names = append(names, fmt.Sprint(hidden, " without an icon"))
		}
		return listCell(names, partial)
	},
}

func (t *Topic) isPartial(m Match, u *match.Entity) bool { return t.partial != nil && t.partial(m, u) }
