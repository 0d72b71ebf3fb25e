package filter

import (
	"slices"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// Narrow hides the parts of an event that are not selected, and says whether anything is left.
func (f *Filter) Narrow(e *match.Event) bool {
	return f.Names(e) && f.Admits(e) && f.KeepUnits(e) && f.KeepFields(e)
}

// Names says that -m names the event's message, or was not given.
func (f *Filter) Names(e *match.Event) bool { return len(f.Messages) == 0 || f.Choice.Has(e.Message) }

// Admits says whether an event's time and client are selected.
func (f *Filter) Admits(e *match.Event) bool { return f.Within(e.Clock) && f.Client(e.Conn) }

// KeepUnits is the part of Narrow that goes by units.
func (f *Filter) KeepUnits(e *match.Event) bool { return !f.NamesUnits() || f.keepUnits(e) }

// KeepFields is the part of Narrow that goes by fields and their changes.
func (f *Filter) KeepFields(e *match.Event) bool {
	if len(f.Fields) == 0 && (!f.changes || !e.HasHistory) {
		return true
	}
	f.path = f.path[:0]
	return f.keepValues(&e.Tree, layout.Root, len(f.Fields) == 0)
}

// keepUnits goes by the unit that a message is about or, if it is about none, by those of its entries.
func (f *Filter) keepUnits(e *match.Event) (left bool) {
	if e.Unit != nil {
		return f.Unit(e.Unit)
	}
	for place := range e.Nodes {
		if n := &e.Nodes[place]; n.Entry {
			n.Hidden = !f.Unit(e.At(place).EntryUnit())
			left = left || !n.Hidden
		}
	}
	return left
}

// keepValues hides the members of a record or list that are not selected and hold nothing that is. All are selected inside one that is named.
func (f *Filter) keepValues(t *layout.Tree, holder int, named bool) (left bool) {
	above, index := len(f.path), -1
	isList := holder != layout.Root && t.Nodes[holder].Type == tables.List && !t.Nodes[holder].Flat
	for place := range t.Members(holder) {
		n := &t.Nodes[place]
		if isList {
			index++
		}
		if n.Hidden {
			continue
		}
		selected := named || slices.Contains(f.Fields, n.Name)
		if !selected && len(f.paths) > 0 {
			f.path = n.AppendStep(f.path[:above], index)
			selected = f.Path(f.path)
		}
		switch {
		case n.Frames() || n.NamesEntry() && holder != layout.Root && t.Nodes[holder].Entry:
			// It stays to say what the others are about, and is no change of itself.
			left = left || selected && !named
		case n.Type.Holds():
			holds := f.keepValues(t, place, selected) || selected && !n.Flat
			n.Hidden, left = !holds && n.Style != tables.Placed, left || holds
		default:
			n.Hidden = !selected || f.changes && n.Repeated
			left = left || !n.Hidden
		}
	}
	return left
}
