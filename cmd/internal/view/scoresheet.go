package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// The notes that explain a scoreboard's marks.
const (
	EstimatedNote = "~ totalGold is never sent: this is the gold in hand at first plus each rise since."
	BehindNote    = "* as of the last ChampionStats, since the capture lacks some of what has happened since."
	LastSeenNote  = "last seen: the capture may lack later changes to these items."
)

// A ScoreSheet is the scoreboard in words, for a terminal and for the report.
type ScoreSheet struct {
	Columns []render.Column
	Lines   []ScoreLine
	Notes   []string
}

// A ScoreLine is a champion's, a side's total, or that of a ChampionStats which is nobody's for certain.
type ScoreLine struct {
	// Unit is nil for a total.
	Unit  *dissect.Unit
	Side  int
	Total bool
	Cells []string
}

// ScoreSheetOf is a match's scoreboard as its model stands.
func ScoreSheetOf(m Match, unattributed bool) *ScoreSheet {
	return newScoreSheet(scores(m, unattributed))
}

func newScoreSheet(all []score) *ScoreSheet {
	sheet := &ScoreSheet{Columns: []render.Column{
		left("SIDE"), left("CHAMPION"), left("PLAYER"), right("LEVEL"), right("K/D/A"), right("MINIONS"), right("MONSTERS"),
		right("GOLD"), right("DAMAGE"), right("AS OF"), {},
	}}
	for rest := all; len(rest) > 0; {
		side, size := rest[0].unit.Side, 1
		for size < len(rest) && rest[size].unit.Side == side {
			size++
		}
		for i := range size {
			sheet.addChampion(rest[i : i+1])
		}
		if size > 1 && side != 0 {
			cells := slices.Concat([]string{tables.SideName(side), "total", "", ""}, sums(rest[:size]), []string{"", ""})
			sheet.Lines = append(sheet.Lines, ScoreLine{Side: side, Total: true, Cells: cells})
		}
		rest = rest[size:]
	}
	return sheet
}

func (sheet *ScoreSheet) addChampion(one []score) {
	s, remark := &one[0], ""
	if s.estimated {
		sheet.note(EstimatedNote)
	}
	switch {
	case !s.attributed():
		sheet.note("unattributed: one of the last ChampionStats that named no champion and answered no StatsRequest for certain.")
	case s.inferred():
		remark = "inferred"
		sheet.note("inferred: the ChampionStats named no champion, and answered this champion's StatsRequest.")
	case s.tallies == nil:
		remark = "no ChampionStats"
	}
	if s.behind(kills) || s.behind(damage) {
		sheet.note(BehindNote)
	}
	asOf := nothing
	if s.asOf().Known {
		asOf = Minutes(s.asOf().Seconds)
	}
	sheet.Lines = append(sheet.Lines, ScoreLine{Unit: s.unit, Side: s.unit.Side, Cells: slices.Concat(
		[]string{cmp.Or(tables.SideName(s.unit.Side), nothing), s.name(), encode.Plain(s.unit.Player), cmp.Or(exact(s.level), nothing)},
		sums(one), []string{asOf, remark})})
}

func (sheet *ScoreSheet) note(text string) {
	if !slices.Contains(sheet.Notes, text) {
		sheet.Notes = append(sheet.Notes, text)
	}
}

// sums gives the cells from K/D/A to DAMAGE. A sum that lacks a champion's part is not known.
func sums(of []score) []string {
	sum := func(read func(*score) match.Reading) string {
		var total float64
		for i := range of {
			if !read(&of[i]).Known() {
				return nothing
			}
			total += read(&of[i]).Number()
		}
		return Whole(total)
	}
	tally := func(field *tables.Field) string {
		return sum(func(s *score) match.Reading { return s.stats.Reading(field) })
	}
	marked := func(text string, field *tables.Field) string {
		if text != nothing && slices.ContainsFunc(of, func(s score) bool { return s.behind(field) }) {
			return text + "*"
		}
		return text
	}
	kda, gold := nothing, sum(func(s *score) match.Reading { return s.gold })
	if tally(kills) != nothing {
		kda = marked(strings.Join([]string{tally(kills), tally(deaths), tally(assists)}, "/"), kills)
	}
	if gold != nothing && slices.ContainsFunc(of, func(s score) bool { return s.estimated }) {
		gold = "~" + gold
	}
	return []string{kda, tally(minions), tally(monsters), gold, marked(tally(damage), damage)}
}
