package render

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/builds/brief"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// mostTold is how many items of a list, or fields of a message without a brief line, one line tells.
const mostTold = 6

// appendParts tells a record by a brief line. That does not fit if a field is missing or, in an optional part, empty.
func (t *briefTable) appendParts(b []byte, parts []brief.Part, record int, optional bool) (_ []byte, fits bool) {
	for i := range parts {
		p := &parts[i]
		if p.Kind == brief.Words {
			b = append(b, p.Text...)
			continue
		} else if p.Kind == brief.Optional {
			if told, fits := t.appendParts(b, p.Parts, record, true); fits {
				b = told
			}
			continue
		}
		place, found := t.event.Tree.Find(record, p.Field)
		found = found && !t.event.Nodes[place].Hidden
		if p.Kind == brief.If || p.Kind == brief.Unless {
			if holds := found && meets(t.event.At(place), p.Text); holds != (p.Kind == brief.If) {
				return b, false
			}
			continue
		}
		if !found || optional && isBlank(t.event.At(place)) {
			return b, false
		}
		if p.Kind == brief.Number {
			b = AppendNumber(b, t.event.At(place))
		} else if b, fits = t.appendField(b, p.Parts, place); !fits {
			return b, false
		}
	}
	return b, true
}

func meets(v dissect.Value, label string) bool {
	if label != "" {
		return v.Label() == label
	}
	return !isBlank(v)
}

// isBlank says that a value is 0, false, no unit or an empty text or list. A named value, a slot or a position never is.
func isBlank(v dissect.Value) bool {
	switch v.Type {
	case tables.Record, tables.Vec2, tables.Vec3, tables.PackedPoint, tables.Secret, tables.RawRun:
		return false
	case tables.Bytes:
		return v.Start == v.End
	}
	return v.Bits == 0 && v.Node.Label() == "" && v.Style != tables.SpellSlot && v.Style != tables.InventorySlot
}

func (t *briefTable) appendField(b []byte, parts []brief.Part, place int) (_ []byte, fits bool) {
	switch v := t.event.At(place); v.Type {
	case tables.List:
		return t.appendItems(b, parts, place)
	case tables.Record:
		if v.Entry && !sameUnit(v.EntryUnit(), t.unit) {
			b = append(t.appendUnit(b, v.EntryUnit()), ' ')
		}
		return t.appendParts(b, parts, place, false)
	default:
		return t.appendValue(b, v), true
	}
}

func (t *briefTable) appendItems(b []byte, parts []brief.Part, list int) (_ []byte, fits bool) {
	between, count, empty := ", ", 0, t.event.Nodes[list].Empty
	if item := t.event.Nodes[list].Members; len(parts) > 1 || len(parts) > 0 && item[0].Entry {
		between = "; "
	}
	for place := range t.event.Members(list) {
		if n := &t.event.Nodes[place]; n.Hidden || n.Null || t.event.IsEmpty(place, empty) {
			continue
		}
		if count++; count > mostTold {
			continue
		} else if count > 1 {
			b = append(b, between...)
		}
		if b, fits = t.appendField(b, parts, place); !fits {
			return b, false
		}
	}
	if count == 0 {
		b = append(b, "none"...)
	}
	return appendMore(b, count-mostTold), true
}

func appendMore(b []byte, more int) []byte {
	if more <= 0 {
		return b
	}
	return append(strconv.AppendInt(append(b, " and "...), int64(more), 10), " more"...)
}

// appendChiefFields tells the first fields that are not blank, or all that the user named.
func (t *briefTable) appendChiefFields(b []byte) []byte {
	count, unit, r := 0, t.unit, &t.rows
	for r.begin(t.event.Message); r.next(); {
		if !t.isChief(r) {
			continue
		}
		if count++; count > mostTold && !t.NamesFields {
			continue
		}
		between := ", "
		other := !sameUnit(r.unit, unit)
		if other {
			between = "; "
		}
		if count > 1 {
			b = append(b, between...)
		}
		if other && r.unit != nil {
			b = append(t.appendUnit(b, r.unit), ' ')
		}
		if unit = r.unit; r.Type == tables.RawRun {
			b = strconv.AppendInt(append(b, "unread run of group "...), int64(r.Group), 10)
		} else if b = append(b, r.Name...); r.Type != tables.Bool || !r.Bool() {
			b = t.appendValue(append(b, ' '), r.Value)
		}
		if r.Dropped != tables.Taken {
			b = append(b, " (dropped)"...)
		}
	}
	if t.NamesFields {
		return b
	}
	return appendMore(b, count-mostTold)
}

func (t *briefTable) isChief(r *rows) bool {
	if r.Type == tables.List || r.Field == layout.Unread || bytes.HasPrefix(r.path, []byte("answers.")) {
		// Unread bytes and answers are shown by appendRemarks.
		return false
	}
	if r.NamesEntry() && sameUnit(r.Unit(), r.unit) {
		return false
	}
	return t.NamesFields || r.placed || !isBlank(r.Value) && !strings.HasPrefix(r.Name, "unknown")
}

func (t *briefTable) appendUnit(b []byte, u *dissect.Unit) []byte {
	if u == nil || u.ID == 0 {
		return append(b, "nobody"...)
	}
	ink := t.Side(u.Side)
	return append(append(append(b, ink.on...), t.units.of(t.event.Conn, u).text...), ink.off...)
}

// appendValue gives a value's meaning in place of its number, and rounds.
func (t *briefTable) appendValue(b []byte, v dissect.Value) []byte {
	switch v.Type {
	case tables.UnitID:
		return t.appendUnit(b, v.Unit())
	case tables.Vec2, tables.Vec3, tables.PackedPoint:
		return appendSpot(b, v.Position())
	case tables.Path:
		return appendDestination(b, v)
	case tables.Flags:
		return AppendMeaning(b, v, t.event.Conn, t.event.Clock)
	}
	switch number := v.Number(); v.Style {
	case tables.SpellSlot, tables.InventorySlot, tables.TooltipSlot:
		if name := slotName(t.event.Message, v); name != "" {
			return append(b, name...)
		}
		b = append(b, "slot "...)
	case tables.Seconds:
		if number >= permanent {
			return append(b, "permanent"...)
		}
		return append(encode.AppendRounded(b, number, 2), " s"...)
	case tables.Milliseconds:
		return append(AppendNumber(b, v), " ms"...)
	case tables.Moment, tables.TimerStart:
		if encode.Finite(number) {
			return encode.AppendClock(b, match.Moment{Seconds: number, Known: true})
		}
	case tables.SideNumber, tables.YesNo, tables.TargetTeams:
		if told := AppendMeaning(b, v, t.event.Conn, t.event.Clock); len(told) > len(b) {
			return told
		}
	}
	if v.Type == tables.Float {
		return encode.AppendRounded(b, v.Number(), 2)
	}
	return AppendShown(b, v)
}

// appendSpot leaves out the height, and the decimals of all but a direction.
func appendSpot(b []byte, at dissect.Position) []byte {
	x, z, decimals := float64(at.X), float64(at.Z), 0
	if math.Hypot(x, z) < 2 {
		decimals = 2
	}
	if at.FromOrigin {
		b = append(b, "origin+"...)
	}
	b = encode.AppendRounded(append(b, '('), x, decimals)
	return append(encode.AppendRounded(append(b, ", "...), z, decimals), ')')
}

// appendDestination tells a path by its ends. One point alone is where a unit stands.
func appendDestination(b []byte, path dissect.Value) []byte {
	var first, last dissect.Position
	count := 0
	for last = range path.Path() {
		if count++; count == 1 {
			first = last
		}
	}
	switch count {
	case 0:
		return append(b, "no path"...)
	case 1:
		return appendSpot(append(b, "at "...), first)
	}
	return appendSpot(append(appendSpot(b, first), " to "...), last)
}
