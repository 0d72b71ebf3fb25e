package tables

import (
	"slices"
	"strconv"
)

// SlotNames are what players call a champion's spell slots, by number. A slot whose name is not known has "".
type SlotNames []string

var itemSlots = SlotNames{"item1", "item2", "item3", "item4", "item5", "item6"}

var (
	// AbilitySlots are the same in every build.
	AbilitySlots = SlotNames{"Q", "W", "E", "R"}
	// SummonerSlotNames are the bits of castableSummoners.
	SummonerSlotNames = SlotNames{4: "D", 5: "F"}

	Slots38 = slices.Concat(AbilitySlots, itemSlots, SlotNames{"recall"})
	// EarlySlots and LateSlots go with the two layouts of the champion's group 0 in season 4.
	EarlySlots = slices.Concat(AbilitySlots, itemSlots, SlotNames{"trinket", "recall"})
	LateSlots  = slices.Concat(AbilitySlots, SummonerSlotNames[4:], EarlySlots[4:])
)

// Name is a slot's name or, where that is not known, its number as "slot14".
func (s SlotNames) Name(slot int) string {
	if name := s.Known(slot); name != "" {
		return name
	}
	return "slot" + strconv.Itoa(slot)
}
