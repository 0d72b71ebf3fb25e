package where

import (
	"encoding/hex"
	"math"
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A line is an event, read as its JSON line would be.
type line struct {
	*match.Event
	// onlyItem stands for all the items of onlyList.
	onlyList, onlyItem int
	// texts holds those that are not in the body.
	texts []byte
	time  encode.TimeText
}

const noPlace = -2

// A form says which of a value's fields mean anything.
type form uint8

const (
	absent form = iota
	// A node is at a place in the tree.
	node
	// dropped is the list of the names of those values, in the record at a place, that a client drops.
	dropped
	unit
	point
	// A leaf has a number, a text or both.
	leaf
)

// A value is a member of a line, or an item of a list.
type value struct {
	form form
	// unset is for false, and for the sender that a line leaves out.
	unset     bool
	hasNumber bool
	// wide says that the text has the digits of a number which a float64 may not hold.
	wide   bool
	place  int
	number float64
	text   []byte
	unit   *dissect.Unit
	at     dissect.Position
}

func number(n float64) value { return value{form: leaf, hasNumber: true, number: n} }

func numberIf[N int | uint16 | uint64](there bool, n N) value {
	if !there {
		return value{}
	}
	return number(float64(n))
}

func boolean(is bool) value {
	if is {
		return number(1)
	}
	return value{form: leaf, hasNumber: true, unset: true}
}

func trueIf(there bool) value { return numberIf(there, 1) }

// keep takes texts with one more appended, and gives that one.
func (l *line) keep(longer []byte) value {
	start := len(l.texts)
	l.texts = longer
	return value{form: leaf, text: longer[start:]}
}

func (l *line) text(text string) value { return l.keep(append(l.texts, text...)) }

func (l *line) textIfAny(text string) value {
	if text == "" {
		return value{}
	}
	return l.text(text)
}

func (l *line) named(n float64, name string) value {
	v := l.text(name)
	v.hasNumber, v.number = true, n
	return v
}

// float gives the number that JSON prints for a float32, so that a number copied from there is equal to it.
func (l *line) float(f float32) value {
	v := l.keep(encode.AppendFloat(l.texts, f))
	v.hasNumber = true
	v.number, _ = strconv.ParseFloat(string(v.text), 64)
	return v
}

func seconds(at match.Moment) value {
	if !at.Known {
		return value{}
	}
	return number(math.RoundToEven(at.Seconds*1000) / 1000)
}

// at is the value of the node at a place.
func (l *line) at(place int) value {
	switch v := l.At(place); {
	case v.Null:
		return value{}
	case v.Type == tables.UnitID:
		return value{form: unit, unit: v.Unit()}
	case v.Type == tables.Vec2 || v.Type == tables.Vec3 || v.Type == tables.PackedPoint:
		return value{form: point, place: place, at: v.Position()}
	case v.Type == tables.Bool:
		return boolean(v.Bool())
	}
	return value{form: node, place: place}
}

// leaf gives what a value is compared by. A unit, a hash, an item and an enumerated value have both a number and a name.
func (l *line) leaf(v *value) value {
	switch v.form {
	case leaf:
		return *v
	case unit:
		return l.named(float64(v.unit.ID), v.unit.Name)
	case node:
		return l.leafOf(l.At(v.place))
	}
	return value{}
}

func (l *line) leafOf(v dissect.Value) value {
	switch v.Type {
	case tables.Record, tables.List, tables.Path, tables.Flags, tables.RawRun:
		return value{}
	case tables.Float:
		return l.float(v.Float32())
	case tables.Double:
		if !encode.Finite(v.Number()) {
			return l.float(float32(v.Number()))
		}
	case tables.Wide, tables.UnsignedWide:
		digits := l.keep(render.AppendNumber(l.texts, v))
		digits.hasNumber, digits.number, digits.wide = true, v.Number(), true
		return digits
	case tables.Enum, tables.Hash, tables.Item:
		return l.named(v.Number(), v.Label())
	case tables.Text:
		return value{form: leaf, text: v.Text()}
	case tables.Bytes:
		return l.keep(hex.AppendEncode(l.texts, v.Bytes()))
	case tables.Secret:
		// A condition must not be a way to find out a key.
		return l.keep(render.AppendShown(l.texts, v))
	}
	return number(v.Number())
}
