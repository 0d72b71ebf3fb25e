package view

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// A Timeline writes measures over a match: as JSON or CSV while it is read, and as a chart or a table at its end.
type Timeline struct {
	*Output
	Measures []*match.Measure
	// Every and From are as in match.Timeline.
	Every, From float64
	// Width is the terminal's.
	Width int
}

// Begin writes a CSV's header.
func (t *Timeline) Begin() {
	t.header(slices.Concat([]string{"match", "clock"}, unitColumns, []string{"field", "value", "inferred"})...)
}

// Follow begins a match, and gives what ends it.
func (t *Timeline) Follow(m Match) (end func()) {
	if t.Format == render.Table {
		curves := recordCurves(m, t.Measures...)
		return func() {
			for _, measure := range t.Measures {
				t.draw(m, measure, curves)
			}
		}
	}
	rows := pointWriter{Output: t.Output, match: m.Number, labels: map[*match.Series]*seriesLabel{}}
	timeline := match.Timeline{Measures: t.Measures, Every: t.Every, From: t.From, OnPoint: rows.add}
	timeline.Follow(m.Model)
	return func() {
		timeline.Finish()
		for _, measure := range t.Measures {
			if !slices.Contains(rows.written, measure) {
				t.sayEmpty(m, measure)
			}
		}
	}
}

func (t *Timeline) sayEmpty(m Match, measure *match.Measure) {
	if t.Every > 0 && !m.Now().Known {
		t.Say("match %d has no ClockSync, so it cannot be sampled; leave out --every", m.Number)
	} else {
		t.Say("match %d has no %s for the chosen units and time", m.Number, measure.Name)
	}
}

// A pointWriter writes a row for each point, and allocates nothing for it.
type pointWriter struct {
	*Output
	match   int
	labels  map[*match.Series]*seriesLabel
	written []*match.Measure
	row     []byte
}

// A seriesLabel is the part of a row between the clock and the value.
type seriesLabel struct {
	unit     *dissect.Unit
	revision int32
	text     []byte
}

func (w *pointWriter) add(s *match.Series, at match.Moment) {
	value := dissect.Value{Field: s.Last.Field, Bits: uint64(s.Last.Bits)}
	if w.Format == render.JSON {
		o := object{append(w.row[:0], '{')}
		o.integer("match", w.match).seconds("clock", at)
		if o.b = append(o.b, w.label(s)...); s.Last.Known() {
			o.value("value", &value)
		} else {
			o.null("value").mark("dead", s.Unit.Dead).mark("outOfSight", !s.Unit.Dead && s.Unit.OutOfSight())
		}
		w.row = o.mark("inferred", s.Inferred()).line()
	} else {
		b := append(strconv.AppendInt(w.row[:0], int64(w.match), 10), ',')
		if b = append(render.AppendSeconds(b, at, ""), w.label(s)...); s.Last.Known() {
			b = render.AppendNumber(b, &value)
		}
		w.row = append(append(append(b, ','), truth(s.Inferred())...), '\n')
	}
	if w.write(w.row); s.Unit.Dead {
		delete(w.labels, s)
	}
}

func (w *pointWriter) label(s *match.Series) []byte {
	u := s.Unit.Unit
	if known := w.labels[s]; known != nil && known.unit == u && known.revision == u.Revision {
		return known.text
	}
	label := &seriesLabel{unit: u, revision: u.Revision}
	if w.Format == render.JSON {
		label.text = newObject().unit("unit", u).text("field", s.Measure.Name).b
		label.text[0] = ','
	} else {
		var row bytes.Buffer
		w.keep(csv.NewWriter(&row).WriteAll([][]string{slices.Concat([]string{""}, unitCells(u), []string{s.Measure.Name, ""})}))
		label.text = bytes.TrimSuffix(row.Bytes(), []byte("\n"))
	}
	if w.labels[s] = label; !slices.Contains(w.written, s.Measure) {
		w.written = append(w.written, s.Measure)
	}
	return label.text
}
