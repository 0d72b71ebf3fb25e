package tables

import "slices"

// SummonerBook names the slots of a message that has its summonerSpell flag set.
var SummonerBook = SummonerSlotNames[4:]

// Known is a slot's name, or "" if it has none.
func (s SlotNames) Known(slot int) string {
	if slot >= 0 && slot < len(s) {
		return s[slot]
	}
	return ""
}

// Inventory names a slot of the inventory, whose slots follow one another as their spell slots do.
func (s SlotNames) Inventory(slot int) string {
	if first := slices.Index(s, itemSlots[0]); first >= 0 {
		return s[first:].Known(slot)
	}
	return itemSlots.Known(slot)
}

// Tooltips are numbered by buff slots first, then by spell slots, then by summoner spells.
const (
	FirstSpellTooltip    = 60
	firstSummonerTooltip = 120
)

// Tooltip names the spell that a tooltip belongs to.
func (s SlotNames) Tooltip(slot int) string {
	if slot >= firstSummonerTooltip {
		return SummonerBook.Known(slot - firstSummonerTooltip)
	}
	return s.Known(slot - FirstSpellTooltip)
}

// AttackSlotName says what a slot above those of the spells is for.
func AttackSlotName(slot int) string {
	const first, each = 64, 9
	switch {
	case slot < first || slot >= first+2*each:
		return ""
	case slot < first+each:
		return "basic attack"
	}
	return "critical attack"
}
