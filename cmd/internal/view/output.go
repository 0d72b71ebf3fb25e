// Package view writes what riftcap's views say of a match: as tables, charts, JSON lines, CSV or an HTML page.
package view

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
)

// An Output is where and how a view writes. It keeps the first error for Flush to give.
type Output struct {
	Format render.Format
	// Say passes a notice to the user.
	Say func(format string, args ...any)

	colored bool
	palette render.Palette
	out     *bufio.Writer
	csv     *csv.Writer
	// begun says that something has been written, which the next block is set apart from.
	begun bool
	err   error
}

// NewOutput makes an Output that says nothing until Say is set.
func NewOutput(w io.Writer, format render.Format, colored bool) *Output {
	// A csv.Writer that is given a bufio.Writer writes straight into it, so the two keep their order.
	out := bufio.NewWriterSize(w, 64<<10)
	return &Output{
		Format: format, Say: func(string, ...any) {},
		colored: colored, palette: render.NewPalette(colored), out: out, csv: csv.NewWriter(out),
	}
}

// Flush writes out what is buffered.
func (o *Output) Flush() error {
	o.keep(o.out.Flush())
	return o.err
}

// Err is the first error in writing.
func (o *Output) Err() error { return o.err }

func (o *Output) keep(err error) {
	if o.err == nil {
		o.err = err
	}
}

func (o *Output) write(text []byte) {
	_, err := o.out.Write(text)
	o.keep(err)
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
		o.keep(g.Write(o.out, &o.palette))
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

// header writes a CSV's header, once.
func (o *Output) header(columns ...string) {
	if o.Format == render.CSV && !o.begun {
		o.begun = true
		o.record(columns...)
	}
}

func (o *Output) record(cells ...string) { o.keep(o.csv.Write(cells)) }

// A Match is a model with its number in the input.
type Match struct {
	Number int
	*match.Model
}

// title names the match and the moment that it is shown at.
func (m Match) title() string {
	if !m.Now().Known {
		return fmt.Sprintf("Match %d, with no clock", m.Number)
	}
	return fmt.Sprintf("Match %d at %s", m.Number, clock(m.Now()))
}

// object opens a JSON object about the match at a moment.
func (m Match) object(at match.Moment) *object {
	return newObject().integer("match", m.Number).seconds("clock", at)
}
