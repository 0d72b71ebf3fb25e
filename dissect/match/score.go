package match

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

// Scores follows all that [Model.Score], [Model.Inventory] and [Model.Winner] need.
var Scores = NewPart(func(m *Model) { m.Use(Stats, Levels, Gold, Deaths, Combat, Items, Skills, Outcome, champions) })

// A Stat is one of a champion's tallies as well as the capture tells it.
type Stat struct {
	Field *tables.Field
	// Reading is for a number, and its At says how old that is. Text is for the name and the win.
	Reading Reading
	Text    string
}

// Known is false if the capture cannot tell.
func (s Stat) Known() bool { return s.Reading.Known() || s.Text != "" }

// A Score is a champion's tallies in wire order: those of its ChampionStats, and any others that are known.
type Score []Stat

// Reading finds a numeric tally.
func (s Score) Reading(field *tables.Field) Reading {
	if i := slices.IndexFunc(s, func(stat Stat) bool { return stat.Field == field }); i >= 0 {
		return s[i].Reading
	}
	return Reading{}
}

// Score gives each tally from the first of these that has it: the packets up to the moment shown, the last
// ChampionStats if the server fills the tally in, and, once the match has ended, the replay's own result.
func (m *Model) Score(u *Entity) (score Score) {
	stated, inventory, result := m.ScoreOf(u.Tallies()), m.Inventory(u), m.resultOf(u)
	for _, field := range tables.AllTallies {
		stat := Stat{Field: field}
		i := slices.IndexFunc(stated, func(s Stat) bool { return s.Field == field })
		if i >= 0 {
			stat = stated[i]
		}
		final, inResult := result.Tallies[field.Name]
		if number, known := m.current(u, field, &inventory); known {
			stat.Reading = m.readingNow(field, number)
		} else if !stat.Known() && inResult {
			stat.Reading = m.readingNow(field, final)
		} else if !stat.Known() {
			stat = m.standIn(u, field)
		}
		if stat.Known() || i >= 0 {
			score = append(score, stat)
		}
	}
	return score
}

// Tally is one numeric tally of [Model.Score] as the packets tell it, and is cheap enough to ask for every second.
func (m *Model) Tally(u *Entity, field *tables.Field) Reading {
	if number, known := m.counted(u, field); known {
		return m.readingNow(field, number)
	}
	return m.stated(u.Tallies(), field)
}

// ScoreOf is a ChampionStats by itself, in which the tallies that the server does not fill in are not Known. It may be nil.
func (m *Model) ScoreOf(t *Tallies) (score Score) {
	if t == nil {
		return nil
	}
	for _, v := range t.Values {
		if v.Type == tables.Text {
			score = append(score, Stat{Field: v.Field, Text: string(v.Text())})
		} else {
			score = append(score, Stat{Field: v.Field, Reading: m.stated(t, v.Field)})
		}
	}
	return score
}

// current is a tally that other messages keep up to date.
func (m *Model) current(u *Entity, field *tables.Field, inventory *Inventory) (number float64, known bool) {
	if digit, isItem := strings.CutPrefix(field.Name, "item"); isItem && len(digit) == 1 {
		slot := inventory.Slots[digit[0]-'0']
		// A build without trinkets has no item6.
		return float64(slot.ID), inventory.Known && (slot.ID != 0 || field != trinketTally || u.Tally(field).Known())
	}
	if field == levelTally {
		return u.Level().Number(), u.Level().Known()
	}
	return m.counted(u, field)
}

// standIn is what the model knows of a tally that neither the server nor the replay states.
func (m *Model) standIn(u *Entity, field *tables.Field) Stat {
	stat, from := Stat{Field: field}, Reading{}
	switch field.Name {
	case "name":
		stat.Text = u.Player
	case "win":
		if winner := m.Winner(); winner != 0 && u.Side != 0 {
			stat.Text = map[bool]string{true: "Win", false: "Fail"}[winner == u.Side]
		}
	case "side":
		if u.Side != 0 {
			from = m.readingNow(field, float64(u.Side))
		}
	case "timePlayed":
		if end := cmp.Or(outcomes.Of(m).endedAt, m.now); end.Known {
			from = m.readingNow(field, end.Seconds)
		}
	case "experience":
		from = u.Replicated(tables.Experience)
	case "goldEarned":
		from = u.Replicated(tables.TotalGold)
	}
	if from.Known() {
		stat.Reading = m.readingNow(field, from.Number())
	}
	return stat
}

var levelTally, trinketTally = tables.Tally("level"), tables.Tally("item6")

func (m *Model) readingNow(field *tables.Field, number float64) Reading {
	if field.Type == tables.Float {
		return Reading{field, math.Float32bits(float32(number)), m.now}
	}
	return Reading{field, uint32(int64(number)), m.now}
}

// resultOf is a champion's line in the replay's own result, once the match has ended. Otherwise it is empty.
func (m *Model) resultOf(u *Entity) replay.PlayerResult {
	result := m.result()
	if result == nil || !m.Ended() {
		return replay.PlayerResult{}
	}
	lines := slices.DeleteFunc(slices.Clone(result.Players), func(p replay.PlayerResult) bool {
		return p.Side != u.Side || !strings.EqualFold(p.Champion, u.Name)
	})
	if len(lines) != 1 {
		lines = slices.DeleteFunc(slices.Clone(result.Players), func(p replay.PlayerResult) bool { return p.Name != u.Player })
	}
	if len(lines) != 1 {
		return replay.PlayerResult{}
	}
	return lines[0]
}

// filled are the tallies that the match's server has sent as something other than 0.
type filled map[*tables.Field]bool

var filledTallies = NewPerMatch[filled]()

func (f *filled) note(t *Tallies) {
	if *f == nil {
		*f = filled{}
	}
	for _, v := range t.Values {
		if v.Bits != 0 {
			(*f)[v.Field] = true
		}
	}
}

// stated is a tally of a ChampionStats, unless it is a 0 that only means that the server does not fill it in.
func (m *Model) stated(t *Tallies, field *tables.Field) Reading {
	seen := *filledTallies.Of(m)
	// Riot's servers fill in the side, and LeagueSandbox does not.
	if seen[field] || slices.Contains(tables.TalliesAllFill, field.Name) || seen[sideTally] && !slices.Contains(tables.TalliesRiotLeavesEmpty, field.Name) {
		return t.Reading(field)
	}
	return Reading{}
}
