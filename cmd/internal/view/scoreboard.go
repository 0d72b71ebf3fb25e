package view

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var (
	levelTally = tables.Tally("level")
	kills      = tables.Tally("championKills")
	deaths     = tables.Tally("deaths")
	assists    = tables.Tally("assists")
	minions    = tables.Tally("minionsKilled")
	monsters   = tables.Tally("monsterKills")
	damage     = tables.Tally("totalDamageToChampions")
	// usualTallies are a CSV's columns unless others are chosen.
	usualTallies = []*tables.Field{levelTally, kills, deaths, assists, minions, monsters, tables.Tally("goldEarned"), damage}
)

// A Scoreboard writes the champions' tallies.
type Scoreboard struct {
	*Output
	// Tallies, if any, are written in place of the usual ones.
	Tallies []*tables.Field
	// Unattributed adds the tallies that are nobody's for certain.
	Unattributed bool
}

func (b *Scoreboard) columns() []*tables.Field {
	if len(b.Tallies) > 0 {
		return b.Tallies
	}
	return usualTallies
}

var scoreColumns = []string{"inferred", "asOf", "gold", "goldEstimated"}

// tallyColumn sets a tally apart from another column of its name.
func tallyColumn(tally *tables.Field) string {
	if slices.Contains(unitColumns(scoreColumns...), tally.Name) {
		return "tallies." + tally.Name
	}
	return tally.Name
}

// Begin writes a CSV's header.
func (b *Scoreboard) Begin() {
	columns := unitColumns(scoreColumns...)
	for _, tally := range b.columns() {
		columns = append(columns, tallyColumn(tally))
	}
	b.Header(append(columns, "won", "items", "trinket", "itemsPartial", "summonerSpells", "killsAsOf", "damageAsOf")...)
}

// Follow begins a match, and gives what ends it.
func (b *Scoreboard) Follow(m Match) (end func()) {
	match.OnWarning(m.Model, func(w match.Warning) { b.Say("match %d: %s", m.Number, w.Warning()) })
	return func() { b.Write(m) }
}

// Write writes a match as its model stands.
func (b *Scoreboard) Write(m Match) {
	all := scores(m, b.Unattributed)
	switch {
	case len(all) == 0:
		b.Say("match %d has no champion to show by then", m.Number)
	case b.Format == render.Table:
		b.writeTables(m, all)
	default:
		for i := range all {
			b.writeRecord(m, &all[i])
		}
	}
}

func (b *Scoreboard) writeRecord(m Match, s *score) {
	r := b.matchRecord(m, m.Now()).Unit("unit", s.unit).Mark("inferred", s.inferred()).Mark("unattributed", !s.attributed())
	// In CSV, the level is one of the tallies, and they are not nested.
	inJSON := b.Format == render.JSON
	if inJSON {
		r.Reading("level", s.level)
	}
	r.Reading("gold", s.gold).Mark("goldEstimated", s.estimated).Seconds("asOf", s.asOf())
	if r.Seconds("killsAsOf", s.stats.Reading(kills).At).Seconds("damageAsOf", s.stats.Reading(damage).At); m.Winner() == 0 || s.unit.Side == 0 {
		r.Null("won")
	} else {
		r.Bool("won", m.Winner() == s.unit.Side)
	}
	if addLoadout(r, s); inJSON {
		r.Open("tallies")
	}
	for _, stat := range s.stats {
		name := stat.Field.Name
		if !inJSON {
			name = tallyColumn(stat.Field)
		} else if len(b.Tallies) > 0 && !slices.Contains(b.Tallies, stat.Field) {
			continue
		}
		if stat.Field.Type == tables.Text {
			r.Text(name, stat.Text)
		} else {
			r.Reading(name, stat.Reading)
		}
	}
	r.End()
}

// tallyCells gives a cell for each tally, which is empty if the champion lacks it.
func tallyCells(s *score, tallies []*tables.Field) []string {
	cells := make([]string, len(tallies))
	for _, stat := range s.stats {
		if i := slices.Index(tallies, stat.Field); i >= 0 && stat.Reading.Known() {
			cells[i] = string(render.AppendShown(nil, stat.Reading.Value()))
		} else if i >= 0 {
			cells[i] = encode.Plain(stat.Text)
		}
	}
	return cells
}

func (b *Scoreboard) writeTables(m Match, all []score) {
	if winner := m.Winner(); winner != 0 {
		b.heading("%s, won by %s", b.title(m), tables.SideName(winner))
	} else {
		b.heading("%s", b.title(m))
	}
	sheet := newScoreSheet(all)
	g := render.Grid{Columns: sheet.Columns}
	for _, line := range sheet.Lines {
		for i, cell := range line.Cells {
			if line.Total {
				cell = b.palette.Heading.Paint(cell)
			}
			if i < 2 {
				cell = b.palette.Side(line.Side).Paint(cell)
			}
			line.Cells[i] = cell
		}
		g.Add(line.Cells...)
	}
	b.grid(&g)
	if b.grid(b.loadoutGrid(all, sheet)); len(b.Tallies) > 0 {
		units := unitsOf(all, func(s score) *dissect.Unit { return s.unit })
		for some := range slices.Chunk(all, perGrid) {
			b.grid(b.tallyGrid(some, units))
		}
	}
	for _, limit := range m.Limits() {
		sheet.note("partial: " + limit.Warning() + ".")
	}
	b.footnotes(sheet.Notes...)
}

// tallyGrid has a row for each chosen tally that any of the champions has.
func (b *Scoreboard) tallyGrid(some []score, units []*dissect.Unit) *render.Grid {
	g := &render.Grid{Columns: []render.Column{left("TALLY")}}
	for _, tally := range b.Tallies {
		g.Add(tally.Name)
	}
	for i := range some {
		s := &some[i]
		title := s.name()
		if s.attributed() {
			title = columnTitle(s.unit, units)
		}
		g.Columns = append(g.Columns, right(b.palette.Side(s.unit.Side).Paint(title)))
		for row, cell := range tallyCells(s, b.Tallies) {
			g.Rows[row] = append(g.Rows[row], cmp.Or(cell, nothing))
		}
	}
	g.Rows = slices.DeleteFunc(g.Rows, func(row []string) bool {
		return !slices.ContainsFunc(row[1:], func(cell string) bool { return cell != nothing })
	})
	return g
}
