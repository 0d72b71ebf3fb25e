package record

import (
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// Null adds what is not known: null, or an empty cell.
func (r *Record) Null(name string) *Record {
	if r.json {
		return r.set(append(r.key(name), "null"...))
	}
	return r.set(r.key(name))
}

// Int adds a whole number.
func (r *Record) Int(name string, n int) *Record {
	return r.set(strconv.AppendInt(r.key(name), int64(n), 10))
}

// IntUnlessZero adds Null for a 0 that stands for not known.
func (r *Record) IntUnlessZero(name string, n int) *Record {
	if n == 0 {
		return r.Null(name)
	}
	return r.Int(name, n)
}

// ID adds an id or a hash, which may not fit an int.
func (r *Record) ID(name string, id uint32) *Record {
	return r.set(strconv.AppendUint(r.key(name), uint64(id), 10))
}

// Float adds a number as the wire's floats are written.
func (r *Record) Float(name string, number float32) *Record {
	if r.json {
		return r.set(encode.AppendJSONFloat(r.key(name), number))
	}
	return r.set(encode.AppendFloat(r.key(name), number))
}

// Digits adds a number that the project has already made into decimal text, or Null for "".
func (r *Record) Digits(name, digits string) *Record {
	if digits == "" {
		return r.Null(name)
	}
	return r.set(append(r.key(name), digits...))
}

// Bool adds true or false.
func (r *Record) Bool(name string, is bool) *Record {
	return r.set(strconv.AppendBool(r.key(name), is))
}

// Mark adds a member only if it is true.
func (r *Record) Mark(name string, is bool) *Record {
	if is {
		r.Bool(name, true)
	}
	return r
}

// Text adds a text, or Null for "".
func (r *Record) Text(name, text string) *Record {
	if text == "" {
		return r.Null(name)
	}
	return r.TextOrEmpty(name, text)
}

// TextOrEmpty adds a text that may well be "".
func (r *Record) TextOrEmpty(name, text string) *Record {
	if r.json {
		return r.set(encode.AppendJSONText(r.key(name), text))
	}
	return r.set(encode.AppendCSVText(r.key(name), text))
}

// Texts adds an array, or one cell with commas between the texts.
func (r *Record) Texts(name string, texts []string) *Record {
	if !r.json {
		return r.Text(name, strings.Join(texts, ", "))
	}
	r.Array(name)
	for _, text := range texts {
		r.Text("", text)
	}
	return r.Close()
}

// Seconds adds a moment or a length of time, or Null if it is not known.
func (r *Record) Seconds(name string, at match.Moment) *Record {
	if !at.Known {
		return r.Null(name)
	}
	return r.set(encode.AppendSeconds(r.key(name), at, ""))
}

// Value adds a replicated value or a tally.
func (r *Record) Value(name string, v dissect.Value) *Record {
	switch {
	case r.json:
		return r.set(render.AppendJSONValue(r.key(name), v))
	case v.Type == tables.Text:
		return r.set(encode.AppendCSVText(r.key(name), v.Text()))
	}
	return r.set(render.AppendNumber(r.key(name), v))
}

// Reading adds a value that a client holds, or Null if it is not known.
func (r *Record) Reading(name string, reading match.Reading) *Record {
	if !reading.Known() {
		return r.Null(name)
	}
	r.number = layout.Node{Field: reading.Field, Bits: uint64(reading.Bits)}
	return r.Value(name, dissect.Value{Node: &r.number})
}
