package render

import (
	"slices"
	"strings"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// slotName is what players call the slot that a value numbers. It is "" if the value is no slot, or its name is not known.
func slotName(m *dissect.Message, v dissect.Value) string {
	switch slot := int(v.Int()); v.Style {
	case tables.SpellSlot:
		return spellSlotName(m, slot)
	case tables.InventorySlot:
		return m.Conn.SlotNames().Inventory(slot)
	case tables.TooltipSlot:
		return m.Conn.SlotNames().Tooltip(slot)
	}
	return ""
}

func spellSlotName(m *dissect.Message, slot int) string {
	if attack := tables.AttackSlotName(slot); attack != "" {
		return attack
	}
	if m.Unit != nil && m.Unit.Kind != tables.Champion && m.Unit.Kind != tables.Unknown {
		return ""
	}
	names := m.Conn.SlotNames()
	summoner, spell := tables.SummonerBook.Known(slot), m.Find("spell")
	switch {
	case m.Find("summonerSpell").Bool():
		if name := names.Known(slot); slices.Contains(tables.SummonerBook, name) {
			return name
		}
		return summoner
	case summoner == "" || !spell.Exists() || slices.Contains(names, summoner):
		return names.Known(slot)
	}
	// A cast has no flag, so where the summoner spells share slots with Q and W only its name tells them apart.
	const prefix = "Summoner"
	switch name := spell.Label(); {
	case len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix), strings.EqualFold(name, "TeleportCancel"):
		return summoner
	case name == "":
		return ""
	}
	return names.Known(slot)
}
