package record

import (
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
)

// subject is the member for the unit that a record is about. Its columns have no prefix.
const subject = "unit"

// UnitColumns are the columns that Unit fills: unit, kind, name, player and side
// for the member called unit, and victim, victim.kind and so on for any other.
func UnitColumns(name string) []string {
	prefix := name + "."
	if name == subject {
		prefix = ""
	}
	return []string{name, prefix + "kind", prefix + "name", prefix + "player", prefix + "side"}
}

// Unit adds a unit as an object or in its UnitColumns, or Null for nil.
func (r *Record) Unit(name string, u *dissect.Unit) *Record {
	switch {
	case u == nil:
		return r.Null(name)
	case r.json:
		return r.set(render.AppendJSONUnit(r.key(name), u))
	}
	if r.ID(name, u.ID); name != subject {
		defer r.Open(name).Close()
	}
	return r.Text("kind", u.Kind.String()).Text("name", u.Name).Text("player", u.Player).IntUnlessZero("side", u.Side)
}

// UnitMembers adds the members of a unit's object to the record itself. CSV has none of them.
func (r *Record) UnitMembers(u *dissect.Unit) *Record {
	if !r.json {
		return r
	}
	text := r.key("")
	object := render.AppendJSONUnit(text, u)
	return r.set(append(object[:len(text)], object[len(text)+1:len(object)-1]...))
}

// Units adds an array of units, or one cell that names them as a table does.
func (r *Record) Units(name string, units []*dissect.Unit) *Record {
	if !r.json {
		labels := make([]string, len(units))
		for i, u := range units {
			labels[i] = render.Label(u)
		}
		return r.Texts(name, labels)
	}
	r.Array(name)
	for _, u := range units {
		r.Unit("", u)
	}
	return r.Close()
}
