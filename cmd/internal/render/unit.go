package render

import (
	"cmp"
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Label is a unit as a table names it, safe for a terminal. Units that share
// their name end in the last hex digits of their id.
func Label(u *dissect.Unit) string {
	switch {
	case u.ID == 0:
		return "(no unit)"
	case u.Player != "":
		return encode.Plain(u.Name) + " (" + encode.Plain(u.Player) + ")"
	case u.Name != "" && tables.FromMap(u.ID), u.Kind == tables.Turret && len(u.Name)+len(u.ShortID()) >= UnitWidth:
		// These names are whole in themselves, and a turret's longest would not fit with its id.
		return encode.Plain(u.Name)
	}
	name := u.Kind.String()
	if u.Inferred {
		name += "?"
	}
	return cmp.Or(encode.Plain(u.Name), name) + " " + u.ShortID()
}

// AppendJSONUnit appends a unit as a JSON object.
func AppendJSONUnit(b []byte, u *dissect.Unit) []byte { return append(appendUnitMembers(b, u), '}') }

// appendUnitMembers leaves the object open.
func appendUnitMembers(b []byte, u *dissect.Unit) []byte {
	b = strconv.AppendUint(append(b, `{"id":`...), uint64(u.ID), 10)
	b = encode.AppendJSONText(append(b, `,"kind":`...), u.Kind.String())
	if u.Inferred {
		b = append(b, `,"inferred":true`...)
	}
	if u.Name != "" {
		b = encode.AppendJSONText(append(b, `,"name":`...), u.Name)
	}
	if u.Player != "" {
		b = encode.AppendJSONText(append(b, `,"player":`...), u.Player)
	}
	if u.Side != 0 {
		b = strconv.AppendInt(append(b, `,"side":`...), int64(u.Side), 10)
	}
	return b
}

// A unitTexts keeps the text of the units in play, so that each is rendered about once.
type unitTexts struct {
	render func(*unitText, *dissect.Unit)
	slots  [2048]unitText
}

type unitText struct {
	unit     *dissect.Unit
	revision int32
	text     []byte
	width    int
}

func (c *unitTexts) of(conn *dissect.Connection, u *dissect.Unit) *unitText {
	slot := &c.slots[conn.UnitKey(u)%uint(len(c.slots))]
	if slot.unit != u || slot.revision != u.Revision {
		slot.unit, slot.revision, slot.text = u, u.Revision, slot.text[:0]
		c.render(slot, u)
	}
	return slot
}
