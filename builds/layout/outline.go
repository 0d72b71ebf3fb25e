package layout

import (
	"github.com/riftcap/riftcap/tables"
)

// A Placed is a field with its place in a layout.
type Placed struct {
	*tables.Field
	// Path names it from the body's top, as in movements[].unit.
	Path string
	// Offset counts from the start of the body. It is -1 where it depends on earlier values.
	Offset int
}

// TypeName names the field's type, and for a list that of its items.
func (p Placed) TypeName() string {
	if p.Type == tables.List {
		return "list of " + p.Members[0].Type.String()
	}
	return p.Type.String()
}

// Outline lists the fields that are printed, at every depth and in wire order.
func (l *Layout) Outline() (all []Placed) {
	outline(&all, l.steps, "", 0)
	return all
}

// outline gives the offset that follows the steps.
func outline(all *[]Placed, steps []*step, prefix string, offset int) int {
	for _, s := range steps {
		if s.action == sift {
			continue
		}
		inside := prefix
		if !s.hidden && !s.joined() {
			*all = append(*all, Placed{s.field, prefix + s.field.Name, offset})
			inside += s.field.Name + "."
		}
		end := offset + s.width
		switch s.action {
		case readRecord, readJoined:
			end = outline(all, s.members, inside, offset)
		case readBits:
			for _, bits := range s.members {
				outline(all, []*step{bits}, inside, offset)
			}
		case readList:
			outline(all, s.members[0].members, prefix+s.field.Name+"[].", -1)
			if end = -1; s.width > 0 && outline(new([]Placed), s.members, "", 0) >= 0 {
				end = offset + s.width*sizeOf(s.members)
			}
		case readPath, readTextToZero:
			end = -1
		}
		if offset < 0 || s.condition != nil || s.size != nil && s.action != compute {
			end = -1
		}
		offset = end
	}
	return offset
}
