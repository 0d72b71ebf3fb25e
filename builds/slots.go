package builds

import "github.com/riftcap/riftcap/tables"

var slotNames = []struct {
	span Span
	// layout is that of the champion's table.
	layout string
	names  tables.SlotNames
}{
	{just("3.8"), "", tables.Slots38},
	{season4, "early", tables.EarlySlots},
	{season4, "late", tables.LateSlots},
}

// SlotNames names the spell slots of a champion that has one of some tables. Where they leave the slots open, it names only the abilities.
func (b *Build) SlotNames(champion TableSet) tables.SlotNames {
	if champion.Single() {
		for _, row := range slotNames {
			if row.span.Covers(b.Span) && row.layout == b.First(champion).Layout {
				return row.names
			}
		}
	}
	return tables.AbilitySlots
}
