package view

import (
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// draw writes one measure of a match for a terminal.
func (t *Timeline) draw(m Match, measure *match.Measure, all *curves) {
	curves := all.of(measure, t.From)
	stretch, timed := spanOf(m, t.From, max(t.Width/12, 2))
	if len(curves) == 0 || t.From > m.Now().Seconds || t.Every > 0 && !m.Now().Known {
		t.sayEmpty(m, measure.Name)
		return
	}
	if all.crowded[measure] {
		t.sayCrowded(m, measure.Name)
	}
	if timed {
		t.heading("%s: %s from %s to %s", t.name(m), measure.Name, Minutes(stretch.from), Minutes(stretch.to))
	} else {
		t.heading("%s: %s", t.title(m), measure.Name)
	}
	if t.Every > 0 {
		units := unitsOf(curves, func(c *match.Curve) *dissect.Unit { return c.Unit.Unit })
		t.grid(t.sampleGrid(m, stretch, units, func(i int, seconds float64) string {
			if value := curves[i].At(seconds); !math.IsNaN(value) {
				return rounded(value, 2)
			}
			return nothing
		}))
		return
	}
	if timed {
		t.plot(stretch, curves)
	}
	t.grid(t.legend(curves))
}

func (t *Timeline) plot(stretch span, curves []*match.Curve) {
	const labelRoom, tallRows, shortRows = 12, 20, 10
	samples := make([][]float64, len(curves))
	for i, c := range curves {
		samples[i] = stretch.outline(c, max((t.Width-labelRoom)/stretch.axis.steps, 1))
	}
	// Without colour, lines that cross cannot be told apart, so each has a chart of its own on a common scale.
	apart, rows := !t.colored && len(curves) > 1, tallRows
	if apart {
		rows = shortRows
	}
	values, drawable := valueScale(rows, samples...)
	if !drawable {
		return
	}
	for i := range samples {
		samples[i] = values.inSteps(samples[i], math.NaN())
	}
	options := []asciigraph.Option{
		asciigraph.Height(values.steps), asciigraph.LowerBound(0), asciigraph.UpperBound(float64(values.steps)),
		asciigraph.YAxisValueFormatter(func(steps float64) string { return rounded(values.at(steps), 4) }),
		asciigraph.XAxisRange(stretch.axis.low, stretch.axis.high()), asciigraph.XAxisTickCount(stretch.axis.steps + 1),
		asciigraph.XAxisValueFormatter(func(seconds float64) string { return Minutes(math.Round(seconds)) }),
	}
	if !apart {
		if t.block(); t.colored {
			options = append(options, asciigraph.SeriesColors(shades(terminalShades, curves)...))
		}
		t.line(asciigraph.PlotMany(samples, options...))
		return
	}
	for i, c := range curves {
		t.heading("%s", seriesLabel(c.Unit.Unit))
		t.line(asciigraph.Plot(samples[i], options...))
	}
}

// terminalShades are cold colours for the blue side and warm ones for the others.
var terminalShades = [2][]asciigraph.AnsiColor{
	{asciigraph.DodgerBlue, asciigraph.Cyan, asciigraph.LimeGreen, asciigraph.SlateBlue, asciigraph.Teal, asciigraph.LightSteelBlue},
	{asciigraph.Magenta, asciigraph.Red, asciigraph.DarkOrange, asciigraph.Gold, asciigraph.LightPink, asciigraph.Sienna},
}

// shades gives each curve the next of its side's colours, and when those run out the other side's.
func shades[Color any](bySide [2][]Color, curves []*match.Curve) (chosen []Color) {
	for _, c := range curves {
		side := 1
		if c.Unit.Side == tables.Blue && len(bySide[0]) > 0 || len(bySide[1]) == 0 {
			side = 0
		}
		chosen, bySide[side] = append(chosen, bySide[side][0]), bySide[side][1:]
	}
	return chosen
}

func (t *Timeline) legend(curves []*match.Curve) *render.Grid {
	g := &render.Grid{Columns: []render.Column{left("UNIT"), right("FIRST"), right("LOWEST"), right("HIGHEST"), right("LAST"), {}}}
	colors := shades(terminalShades, curves)
	for i, c := range curves {
		label, e, remarks := seriesLabel(c.Unit.Unit), c.Extent(t.From), standing(c.Unit)
		if t.colored {
			label = colors[i].String() + "■" + asciigraph.Default.String() + " " + label
		}
		if c.IsSum() && !c.Last.Known() {
			remarks = "not known at the end"
		}
		if c.Inferred() {
			remarks = strings.TrimSuffix("inferred, "+remarks, ", ")
		}
		g.Add(label, rounded(e.First, 2), rounded(e.Lowest, 2), rounded(e.Highest, 2), rounded(e.Last, 2), remarks)
	}
	return g
}

// seriesLabel names a unit, or the stand-in for a side.
func seriesLabel(u *dissect.Unit) string {
	if u.ID == 0 {
		return tables.SideName(u.Side) + " side"
	}
	return render.Label(u)
}

func shortTitle(u *dissect.Unit, all []*dissect.Unit) string {
	if u.Kind == tables.Champion {
		return columnTitle(u, all)
	}
	return seriesLabel(u)
}

// sampleGrid has a row for each sample and a column for each unit.
func (t *Timeline) sampleGrid(m Match, stretch span, units []*dissect.Unit, cell func(column int, seconds float64) string) *render.Grid {
	const mostRows = 2000
	g := &render.Grid{Columns: []render.Column{right("CLOCK")}}
	for _, u := range units {
		g.Columns = append(g.Columns, right(t.palette.Side(u.Side).Paint(shortTitle(u, units))))
	}
	for sample := math.Ceil(stretch.from / t.Every); ; sample++ {
		at := match.SampleAt(sample, t.Every)
		if at.Seconds > stretch.to {
			return g
		}
		if len(g.Rows) == mostRows {
			t.Say("match %d: the table ends after %d samples; raise --every, or write -o csv", m.Number, mostRows)
			return g
		}
		row := []string{clock(at)}
		for column := range units {
			row = append(row, cell(column, at.Seconds))
		}
		g.Add(row...)
	}
}
