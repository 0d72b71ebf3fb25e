package view

import (
	"html/template"
	"math"
	"slices"

	"github.com/go-analyze/charts"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
)

// A chart is a figure of the report. Its legend is HTML, so that no text from the wire goes into the SVG.
type chart struct {
	Title, Note string
	SVG         template.HTML
	Legend      []legendEntry
}

type legendEntry struct{ Color, Label string }

const (
	// The time axis has at most reportTicks steps, each of reportSamples samples.
	reportTicks, reportSamples = 9, 30
	chartWidth, chartHeight    = 560, 320
	blueColor, purpleColor     = "#2563eb", "#a21caf"
)

// reportShades are cold colours for the blue side and warm ones for the others.
var reportShades = [2][]string{
	{blueColor, "#06b6d4", "#16a34a", "#1e3a8a", "#84cc16", "#94a3b8"},
	{purpleColor, "#dc2626", "#f97316", "#f472b6", "#eab308", "#78350f"},
}

func (r *Report) unitChart(title, note string, stretch span, curves []*match.Curve) *chart {
	c := &chart{Title: title, Note: note}
	var samples [][]float64
	for i, color := range shades(reportShades, curves) {
		samples = append(samples, stretch.sample(curves[i], reportSamples))
		c.Legend = append(c.Legend, legendEntry{color, render.Label(curves[i].Unit.Unit)})
	}
	return r.paint(c, stretch, samples, chartWidth, chartHeight)
}

// leadChart has the difference in the colour of the side that leads.
func (r *Report) leadChart(stretch span, gold []*match.Curve) *chart {
	difference := lead(stretch, gold)
	// Where the lead changes, the sample nearer to 0 is moved there, so that the two lines meet.
	for i := 1; i < len(difference); i++ {
		switch before, after := difference[i-1], difference[i]; {
		case before*after < 0 && math.Abs(before) < math.Abs(after):
			difference[i-1] = 0
		case before*after < 0:
			difference[i] = 0
		}
	}
	blue, purple := slices.Clone(difference), slices.Clone(difference)
	for i, amount := range difference {
		if amount < 0 {
			blue[i] = math.NaN()
		} else if amount > 0 {
			purple[i] = math.NaN()
		}
	}
	c := &chart{
		Title: "Gold difference", Note: "The blue side's gold less the purple side's.",
		Legend: []legendEntry{{blueColor, "blue leads"}, {purpleColor, "purple leads"}},
	}
	return r.paint(c, stretch, [][]float64{blue, purple}, 2*chartWidth, chartHeight*3/4)
}

// paint draws a line for each of the chart's legend entries. It gives nil if there is nothing to draw.
func (r *Report) paint(c *chart, stretch span, samples [][]float64, width, height int) *chart {
	const pixelsPerTick = 30
	if _, drawable := valueScale(1, samples...); !drawable {
		return nil
	}
	values, _ := valueScale(height/pixelsPerTick, append(slices.Clip(samples), []float64{0})...)
	var (
		colors []charts.Color
		lines  [][]float64
		times  = make([]string, len(samples[0]))
	)
	for i, entry := range c.Legend {
		colors, lines = append(colors, charts.ParseColor(entry.Color)), append(lines, values.inSteps(samples[i], charts.GetNullValue()))
	}
	// Labels begin at their ticks, so the last has no room.
	for tick := range stretch.axis.steps {
		times[tick*reportSamples] = Minutes(stretch.axis.at(float64(tick)))
	}
	font := charts.FontStyle{FontSize: 9, FontColor: charts.ParseColor("#64748b")}
	options := charts.NewLineChartOptionWithData(lines)
	options.Theme = charts.GetTheme(charts.ThemeLight).WithSeriesColors(colors).WithXAxisColor(charts.ParseColor("#cbd5e1"))
	options.Padding, options.Symbol, options.LineStrokeWidth = charts.NewBox(4, 12, 20, 4), charts.Symbol{Shape: charts.SymbolNone}, 1.75
	options.XAxis = charts.XAxisOption{Labels: times, LabelCount: stretch.axis.steps + 1, BoundaryGap: new(false), LabelFontStyle: font}
	options.YAxis = []charts.YAxisOption{{
		Min: new(0.0), Max: new(float64(values.steps)), LabelCount: values.steps + 1, LabelFontStyle: font,
		ValueFormatter: func(steps float64) string { return axisNumber(values.at(math.Round(steps))) },
	}}
	painter := charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputSVG, Width: width, Height: height})
	r.Keep(painter.LineChart(options))
	svg, err := painter.Bytes()
	r.Keep(err)
	c.SVG = template.HTML(svg)
	return c
}

func axisNumber(number float64) string {
	if number == math.Trunc(number) {
		return Whole(number)
	}
	return rounded(number, 4)
}
