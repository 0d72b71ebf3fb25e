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
	// NamesFiles gives a CSV the last column file, and makes RecordOf fill it. Set it before Header.
	NamesFiles bool

	out    *bufio.Writer
	err    error
	record Record
}

// NewWriter writes nothing yet.
func NewWriter(out io.Writer, format render.Format) *Writer {
	w := &Writer{Format: format, out: bufio.NewWriterSize(out, 64<<10)}
	w.record = Record{writer: w, json: format == render.JSON}
	return w
}

// Header writes a CSV's columns. It does nothing in other formats, or after the first time.
func (w *Writer) Header(columns ...string) {
	row := &w.record.row
	if w.Format != render.CSV || row.columns != nil {
		return
	}
	if row.columns = slices.Clone(columns); w.NamesFiles {
		row.columns = append(row.columns, "file")
	}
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
	return r
}

// RecordOf begins a record of something that was read from a file.
func (w *Writer) RecordOf(file string) *Record {
	if w.NamesFiles {
		return w.Record().Text("file", file)
	}
	return w.Record()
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
