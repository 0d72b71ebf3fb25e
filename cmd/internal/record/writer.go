// Package record writes the JSON lines and CSV rows of every command but the message stream.
// A record is described once, by name and value, and comes out in either format:
//
//	w.Header("match", "clock", "event", "at.x", "at.z")
//	w.Record().Int("match", 1).Seconds("clock", at).Text("event", "ward").Open("at").Float("x", x).Float("z", z).Close().End()
//
// JSON has the members in the order given. CSV puts each in the column of its name, leaves
// out those that have no column, and leaves the other columns empty. Text is always made safe.
package record

import (
	"bufio"
	"io"
	"slices"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
)

// A Writer buffers a command's output: its records, or the text of its tables. It keeps the first error.
type Writer struct {
	Format render.Format

	out     *bufio.Writer
	err     error
	leading []member
	record  Record
}

type member struct{ name, text string }

// NewWriter writes nothing yet.
func NewWriter(out io.Writer, format render.Format) *Writer {
	w := &Writer{Format: format, out: bufio.NewWriterSize(out, 64<<10)}
	w.record = Record{writer: w, json: format == render.JSON}
	return w
}

// Lead puts a member at the front of every record from now on, or changes its
// text, as for the name of the input. The first call must come before Header.
func (w *Writer) Lead(name, text string) {
	if i := slices.IndexFunc(w.leading, func(m member) bool { return m.name == name }); i >= 0 {
		w.leading[i].text = text
	} else {
		w.leading = append(w.leading, member{name, text})
	}
}

// Header writes a CSV's columns. It does nothing in other formats, or after the first time.
func (w *Writer) Header(columns ...string) {
	row := &w.record.row
	if w.Format != render.CSV || row.columns != nil {
		return
	}
	for _, m := range w.leading {
		row.columns = append(row.columns, m.name)
	}
	row.columns = append(row.columns, columns...)
	row.cells = make([]span, len(row.columns))
	r := w.Record()
	for i, column := range row.columns {
		row.begin(i, len(r.text))
		r.set(encode.AppendCSVText(r.text, column))
	}
	r.End()
}

// Record begins a record, which End writes. A Writer has one Record, which it uses again.
func (w *Writer) Record() *Record {
	r := &w.record
	r.reset()
	for _, m := range w.leading {
		r.Text(m.name, m.text)
	}
	return r
}

// Write adds text as it is. A caller may leave the error for Flush to give.
func (w *Writer) Write(text []byte) (int, error) {
	n, err := w.out.Write(text)
	w.Keep(err)
	return n, err
}

// Keep notes an error in making the output, unless there has been one before.
func (w *Writer) Keep(err error) {
	if w.err == nil {
		w.err = err
	}
}

// Err is the first error.
func (w *Writer) Err() error { return w.err }

// Flush writes out what is buffered, and gives the first error.
func (w *Writer) Flush() error {
	w.Keep(w.out.Flush())
	return w.err
}
