package record

import (
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/encode"
)

// A Record is a JSON line or a CSV row in the making. Its members' names are the
// project's own, and need no escaping. In an array, the name is "".
type Record struct {
	writer *Writer
	json   bool
	// text is the JSON line, or the CSV cells in the order that they were given.
	text []byte
	row  row
	open []level
	// number holds a Reading while it is written, as a node of its own would be allocated.
	number layout.Node
}

// A level is an object or an array that has not been closed.
type level struct {
	closing byte
	// prefix is the length of the row's prefix outside it.
	prefix int
}

// Open begins a member that is an object. In CSV, the x of an object called at has the column at.x.
func (r *Record) Open(name string) *Record { return r.nest(name, '{', '}', ".") }

// Array begins a member that is an array, which only JSON has. Texts and Units make lists for both formats.
func (r *Record) Array(name string) *Record { return r.nest(name, '[', ']', "[]") }

func (r *Record) nest(name string, opening, closing byte, mark string) *Record {
	r.open = append(r.open, level{closing, len(r.row.prefix)})
	if r.json {
		return r.set(append(r.key(name), opening))
	}
	r.row.prefix = append(append(r.row.prefix, name...), mark...)
	return r
}

// Close ends the last Open or Array.
func (r *Record) Close() *Record {
	last := r.open[len(r.open)-1]
	r.open, r.row.prefix = r.open[:len(r.open)-1], r.row.prefix[:last.prefix]
	if r.json {
		r.text = append(r.text, last.closing)
	}
	return r
}

// End closes what is open and writes the record.
func (r *Record) End() {
	for len(r.open) > 0 {
		r.Close()
	}
	start := 0
	if r.json {
		r.text = append(r.text, "}\n"...)
	} else {
		start, r.text = len(r.text), r.row.appendLine(r.text)
	}
	// The Writer keeps the error.
	_, _ = r.writer.Write(r.text[start:])
}

func (r *Record) reset() {
	r.text, r.open = r.text[:0], r.open[:0]
	if r.row.reset(); r.json {
		r.text = append(r.text, '{')
	}
}

// key begins a member. Its value is appended to the result, which is then given to set.
func (r *Record) key(name string) []byte {
	if !r.json {
		r.row.begin(r.row.find(name), len(r.text))
		return r.text
	}
	if last := r.text[len(r.text)-1]; last != '{' && last != '[' {
		r.text = append(r.text, ',')
	}
	if name == "" {
		return r.text
	}
	return encode.AppendJSONKey(r.text, name)
}

func (r *Record) set(text []byte) *Record {
	if r.text = text; !r.json {
		r.row.end(len(text))
	}
	return r
}
