package match

import (
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// An Item is a kind of item. The zero value is none, or one that is not known. Name is "" where the build's is not known.
type Item struct {
	ID   uint32
	Name string
}

// A Stack is what an inventory slot holds.
type Stack struct {
	Item
	Count int
}

// TrinketSlot follows the six slots for items.
const TrinketSlot = 6

// An Inventory is a champion's items and trinket. Recall and the runes, which servers also send as items, are left out.
type Inventory struct {
	Slots [TrinketSlot + 1]Stack
	// Known is false if the capture has never shown the whole inventory. Slots then has only what it has shown.
	Known bool
	// Partial says that the capture may lack changes, as it does for an enemy who shops out of sight.
	Partial bool
}

// Inventory is what a champion holds. It needs the part Items.
func (m *Model) Inventory(u *Entity) Inventory {
	s := inventories.Of(u)
	whole := m.holdsAll(s.listedAt, toTeam, u.Unit, itemMessages...)
	return Inventory{s.slots, whole || s.listedAt > 0 || s.changedBy != nil && !m.beganLate(), !whole}
}

var inventories = NewPerUnit[inventoryState]()

type inventoryState struct {
	slots [TrinketSlot + 1]Stack
	// statedAt is the model's count of messages when one last said what is in each slot.
	statedAt [TrinketSlot + 1]int
	// listedAt is the model's count of messages when one last listed all slots.
	listedAt int
	// changedBy is the client that was told of the last change, and changedAt the capture time.
	changedBy *viewer
	changedAt int64
	// removed are the sales that may yet turn out to be parts of a purchase.
	removed []*waitingEvent
	// buyingAt and sellingAt are the capture times of the player's requests that have had no answer, by slot for a sale.
	buyingAt  int64
	sellingAt [TrinketSlot + 1]int64
}

// recall is the item behind the Recall button. It has the trinket's slot in 3.8.
const recall = 2001

func stackOf(item dissect.Value, count int) Stack {
	if item.Bits == 0 || item.Bits == recall || count <= 0 {
		return Stack{}
	}
	return Stack{Item{uint32(item.Bits), item.Label()}, count}
}

// slotOf finds the slot that a field names. It is nil for the slots of Recall and the runes.
func (s *inventoryState) slotOf(slot dissect.Value) *Stack {
	if !slot.Exists() || slot.Bits > TrinketSlot {
		return nil
	}
	return &s.slots[slot.Bits]
}

func (s *Stack) setCount(count int) {
	if s.Count = count; count <= 0 || s.ID == 0 {
		*s = Stack{}
	}
}

// beyond lists the items that the inventory has more of than another has.
func (s *inventoryState) beyond(other *inventoryState) (items []Item) {
	surplus := map[uint32]int{}
	for i := range s.slots {
		surplus[s.slots[i].ID] += s.slots[i].Count
		surplus[other.slots[i].ID] -= other.slots[i].Count
	}
	for _, stack := range s.slots {
		if surplus[stack.ID] > 0 {
			items, surplus[stack.ID] = append(items, stack.Item), surplus[stack.ID]-stack.Count
		}
	}
	return items
}

// mayBeChampion is true too for a unit whose creation the capture lacks.
func mayBeChampion(u *dissect.Unit) bool {
	return u != nil && (u.Kind == tables.Champion || u.Kind == tables.Unknown && !tables.FromMap(u.ID))
}
