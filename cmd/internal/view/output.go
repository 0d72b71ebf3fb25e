// Package view writes what riftcap's views say of a match: as tables, charts, JSON lines or CSV.
package view

import (
	"fmt"
	"io"
	"slices"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
)

// An Output is where and how a view writes: records, or the headings, grids and notes of a table.
type Output struct {
	*record.Writer
	// Say passes a notice to the user.
	Say func(format string, args ...any)

	colored bool
	palette render.Palette
	// begun says that something has been written, which the next block is set apart from.
	begun bool
}

// NewOutput makes an Output that says nothing until Say is set.
func NewOutput(w io.Writer, format render.Format, colored bool) *Output {
	return &Output{Writer: record.NewWriter(w, format), Say: func(string, ...any) {}, colored: colored, palette: render.NewPalette(colored)}
}

func (o *Output) write(text []byte) {
	_, err := o.Write(text)
	o.Keep(err)
}

func (o *Output) line(text string) { o.write([]byte(text + "\n")) }

// block sets what follows apart from what went before.
func (o *Output) block() {
	if o.begun {
		o.line("")
	}
	o.begun = true
}

func (o *Output) heading(format string, args ...any) {
	o.block()
	o.line(o.palette.Heading.Paint(fmt.Sprintf(format, args...)))
}

func (o *Output) grid(g *render.Grid) {
	if len(g.Rows) > 0 {
		o.block()
		o.Keep(g.Write(o.Writer, &o.palette))
	}
}

func (o *Output) footnotes(notes ...string) {
	if len(notes) > 0 {
		o.block()
	}
	for _, note := range notes {
		o.line(o.palette.Dim.Paint(note))
	}
}

// A Match is a model with its number in the input.
type Match struct {
	Number int
	// File is the input in which it begins.
	File string
	*match.Model
}

// name is what a heading calls a match.
func (o *Output) name(m Match) string {
	if o.NamesFiles {
		return fmt.Sprintf("Match %d (%s)", m.Number, encode.Plain(m.File))
	}
	return fmt.Sprintf("Match %d", m.Number)
}

// title names the match and the moment that it is shown at.
func (o *Output) title(m Match) string {
	if !m.Now().Known {
		return o.name(m) + ", with no clock"
	}
	return o.name(m) + " at " + clock(m.Now())
}

// matchRecord begins a record about a match at a moment.
func (o *Output) matchRecord(m Match, at match.Moment) *record.Record {
	return o.RecordOf(m.File).Int("match", m.Number).Seconds("clock", at)
}

// unitColumns gives a CSV's columns for a matchRecord with a unit and more.
func unitColumns(more ...string) []string {
	return slices.Concat([]string{"match", "clock"}, record.UnitColumns("unit"), more)
}
