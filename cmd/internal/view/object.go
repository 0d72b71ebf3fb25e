package view

import (
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// An object builds a line of JSON from package render's forms, so that a value reads the same in a view as in the stream.
type object struct{ b []byte }

func newObject() *object { return &object{[]byte{'{'}} }

// key begins a member, or with no name an element of an array. Names are the project's own, and need no escaping.
func (o *object) key(name string) []byte {
	if last := o.b[len(o.b)-1]; last != '{' && last != '[' {
		o.b = append(o.b, ',')
	}
	if name == "" {
		return o.b
	}
	return append(append(append(o.b, '"'), name...), '"', ':')
}

func (o *object) set(b []byte) *object {
	o.b = b
	return o
}

func (o *object) null(name string) *object { return o.set(append(o.key(name), "null"...)) }

func (o *object) integer(name string, n int) *object {
	return o.set(strconv.AppendInt(o.key(name), int64(n), 10))
}

func (o *object) boolean(name string, truth bool) *object {
	return o.set(strconv.AppendBool(o.key(name), truth))
}

// mark adds a member only if it is true.
func (o *object) mark(name string, truth bool) *object {
	if truth {
		o.boolean(name, true)
	}
	return o
}

// text adds null for an empty text.
func (o *object) text(name, text string) *object {
	if text == "" {
		return o.null(name)
	}
	return o.set(render.AppendJSONText(o.key(name), text))
}

func (o *object) texts(name string, texts []string) *object {
	o.array(name)
	for _, text := range texts {
		o.text("", text)
	}
	return o.endArray()
}

func (o *object) seconds(name string, at match.Moment) *object {
	return o.set(render.AppendSeconds(o.key(name), at, "null"))
}

func (o *object) value(name string, v *dissect.Value) *object {
	return o.set(render.AppendJSONValue(o.key(name), v))
}

func (o *object) reading(name string, r match.Reading) *object {
	if !r.Known() {
		return o.null(name)
	}
	return o.value(name, r.Value())
}

func (o *object) float(name string, number float32) *object {
	return o.reading(name, floatReading(number))
}

func (o *object) unit(name string, u *dissect.Unit) *object {
	return o.set(render.AppendJSONUnit(o.key(name), u))
}

// unitMembers adds a unit's members to the object itself.
func (o *object) unitMembers(u *dissect.Unit) *object {
	whole := render.AppendJSONUnit(nil, u)
	return o.set(append(o.key(""), whole[1:len(whole)-1]...))
}

func (o *object) open(name string) *object  { return o.set(append(o.key(name), '{')) }
func (o *object) end() *object              { return o.set(append(o.b, '}')) }
func (o *object) array(name string) *object { return o.set(append(o.key(name), '[')) }
func (o *object) endArray() *object         { return o.set(append(o.b, ']')) }

// line closes the outermost object.
func (o *object) line() []byte { return append(o.b, "}\n"...) }
