package view

import (
	_ "embed"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

//go:embed report.html
var reportText string

// A Report writes one HTML page, with a section for each match.
type Report struct {
	*Output
	// From is the first second of the charts.
	From float64
	// Unattributed adds the tallies that are nobody's for certain.
	Unattributed bool

	page *template.Template
}

var (
	totalGold  = match.MeasureOf(tables.TotalGold)
	experience = match.MeasureOf(tables.Experience)
)

// reportSection is what the template shows of a match.
type reportSection struct {
	Number                 int
	Setting, Clock         string
	Scores                 *ScoreSheet
	Gold, Lead, Experience *chart
	Sources                *goldSheet
	Connections            []reportConnection
	Messages               *render.Grid
}

type reportConnection struct {
	Number int
	Facts  []Fact
}

// Begin writes the top of the page.
func (r *Report) Begin() {
	if r.page == nil {
		r.page = template.Must(template.New("").Funcs(template.FuncMap{"side": tables.SideName}).Parse(reportText))
		r.Keep(r.page.ExecuteTemplate(r.Writer, "top", nil))
	}
}

// End writes the bottom of the page.
func (r *Report) End() { r.Keep(r.page.ExecuteTemplate(r.Writer, "bottom", nil)) }

// Follow begins a match, and gives what writes its section once its connections have closed.
func (r *Report) Follow(m Match) (end func([]*Connection)) {
	all := recordCurves(m, totalGold, match.GoldRises, experience)
	return func(connections []*Connection) {
		section := reportSection{
			Number: m.Number, Setting: strings.Join(Setting(connections), " · "), Scores: newScoreSheet(scores(m, r.Unattributed)),
			Sources: newGoldSheet(m), Messages: messageGrid(messageCounts(nil, connections...)),
		}
		for _, c := range connections {
			section.Connections = append(section.Connections, reportConnection{c.number, c.Facts()})
		}
		if stretch, timed := spanOf(m, r.From, reportTicks); timed {
			section.Clock = Minutes(stretch.to)
			r.addCharts(&section, m, stretch, all)
		}
		r.Keep(r.page.ExecuteTemplate(r.Writer, "match", section))
	}
}

func (r *Report) addCharts(section *reportSection, m Match, stretch span, all *curves) {
	gold, title, note := all.of(totalGold, r.From), "Gold earned", ""
	if len(gold) == 0 {
		gold, title = all.of(match.GoldRises, r.From), "Gold earned, estimated"
		note = "totalGold is never sent, so this is the sum of the rises in gold in hand."
	}
	section.Gold = r.unitChart(title, note, stretch, gold)
	section.Experience = r.unitChart("Experience", "", stretch, all.of(experience, r.From))

	champions := slices.DeleteFunc(m.Units(), func(u *match.Entity) bool { return u.Kind != tables.Champion })
	if len(gold) == len(champions) {
		section.Lead = r.leadChart(stretch, gold)
	}
}

// lead is the blue side's sum less the purple side's, or nil unless both have a curve and every curve has a side.
func lead(stretch span, gold []*match.Curve) []float64 {
	signs, met := map[int]float64{tables.Blue: 1, tables.Purple: -1}, map[int]bool{}
	difference := make([]float64, stretch.axis.steps*reportSamples+1)
	for _, c := range gold {
		if met[c.Unit.Side] = true; signs[c.Unit.Side] == 0 {
			return nil
		}
		// A champion that joins the match late has no gold before that.
		absent := c.Unit.FromSpawn && c.Unit.CreatedAt.Seconds > 0
		for i, sample := range stretch.sample(c, reportSamples) {
			if absent = absent && math.IsNaN(sample); !absent {
				difference[i] += signs[c.Unit.Side] * sample
			}
		}
	}
	if len(met) < len(signs) {
		return nil
	}
	return difference
}

// A goldSheet is each champion's gold by source.
type goldSheet struct {
	Sources []string
	// Late says that the capture lacks the start of the match.
	Late  bool
	Lines []goldLine
}

type goldLine struct {
	Champion, Player string
	Side             int
	Itemised         bool
	Parts            []goldPart
	Total            string
}

type goldPart struct {
	Amount string
	// Percent is of the richest champion's gold.
	Percent float64
}

func newGoldSheet(m Match) *goldSheet {
	sheet, richest := new(goldSheet), 1.0
	for source := range match.GoldSources {
		sheet.Sources = append(sheet.Sources, source.String())
	}
	for _, u := range m.Units() {
		gold, itemised := u.GoldBySource()
		if earned, _ := u.GoldEarned(); u.Kind != tables.Champion || !earned.Known() && !itemised {
			continue
		}
		line, total := goldLine{Champion: Character(u.Unit), Player: encode.Plain(u.Player), Side: u.Side, Itemised: itemised}, 0.0
		for _, amount := range gold {
			line.Parts, total = append(line.Parts, goldPart{Whole(amount), max(amount, 0)}), total+amount
		}
		sheet.Late = sheet.Late || !u.FromSpawn
		line.Total, richest = Whole(total), max(richest, total)
		sheet.Lines = append(sheet.Lines, line)
	}
	for _, line := range sheet.Lines {
		for i := range line.Parts {
			line.Parts[i].Percent = math.Floor(min(line.Parts[i].Percent/richest, 1)*1000) / 10
		}
	}
	return sheet
}
