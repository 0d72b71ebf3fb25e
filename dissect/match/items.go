package match

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// An ItemEvent is of the Kind "purchase", "sale", "use" or "undo".
type ItemEvent struct {
	Occasion
	Item Item
	// Parts are the items that a purchase consumed, or that undoing it gave back.
	Parts []Item
	// Undone is the Kind of event that an undo takes back.
	Undone string
}

var itemMessages = []*builds.Message{builds.MustMessage("ItemAdded"), builds.MustMessage("RemoveItemAnswer"), builds.MustMessage("ItemUsed")}

// partsPrecede is how soon after the removal of its parts an item is added.
const partsPrecede = 20 * time.Millisecond

// Items follows [Model.Inventory], and emits [ItemEvent].
var Items = NewPart(func(m *Model) {
	s := &shop{model: m}
	s.followRequests()
	s.followPurchases()
	s.followRemovals()
	s.followSlots()
	s.followLists()
})

type shop struct {
	model *Model
	// marks says that the server marks its purchases with announce, and so its sales with notify. Riot's do, and LeagueSandbox does not.
	marks bool
}

// change subscribes to messages that change a champion's inventory.
func (s *shop) change(to Subscription, apply func(*Event, *inventoryState)) {
	to.Update(func(e *Event, u *Entity) {
		if mayBeChampion(u.Unit) {
			held := inventories.Of(u)
			apply(e, held)
			held.changedBy, held.changedAt = s.model.from, e.UnixNano
		}
	})
}

func (s *shop) event(kind string, e *Event, item Item) *ItemEvent {
	return &ItemEvent{Occasion: s.model.occasion(kind, e.Unit), Item: item}
}

// sure says that the capture cannot have lost a change to a champion's items since a count of the model's messages.
func (s *shop) sure(e *Event, since int) bool {
	return since >= s.model.from.brokeAt || s.model.holdsAll(since, toTeam, e.Unit, itemMessages...)
}

// eventOf is an event of whatever is in a slot, which the message does not name.
func (s *shop) eventOf(kind string, e *Event, held *inventoryState, slot uint64) *ItemEvent {
	if !s.sure(e, held.statedAt[slot]) {
		return s.event(kind, e, Item{})
	}
	return s.event(kind, e, held.slots[slot].Item)
}

// followRequests notes the sales that players ask for, which is all that tells them from parts where the server does not mark them.
func (s *shop) followRequests() {
	m := s.model
	slot := m.On("RemoveItem").Field("slot")
	m.On("BuyItem", "RemoveItem").FromAnyClient().Do(func(e *Event) {
		u := m.entities.Get(e.NetID)
		if u == nil || !mayBeChampion(u.Unit) {
			return
		}
		switch held := inventories.Of(u); {
		case e.Type == buyItem:
			held.buyingAt = e.UnixNano
		case awaitsAnswer(held.buyingAt, e):
			// The purchase is answered first, and may use up the slot's item.
		case held.slotOf(e.Field(slot)) != nil:
			held.sellingAt[e.Field(slot).Bits] = e.UnixNano
		}
	})
}

var buyItem = builds.MustMessage("BuyItem")

func awaitsAnswer(askedAt int64, e *Event) bool {
	return askedAt != 0 && time.Duration(e.UnixNano-askedAt) <= answerWithin
}

func (s *shop) followPurchases() {
	added := s.model.On("ItemAdded")
	item, slot, inSlot, announce := added.Field("item"), added.Field("slot"), added.Field("inSlot"), added.Field("announce")
	added.Do(func(e *Event) { s.marks = s.marks || e.Field(announce).Bool() })
	s.change(added, func(e *Event, held *inventoryState) {
		stack, now := held.slotOf(e.Field(slot)), stackOf(e.Field(item), int(e.Field(inSlot).Bits))
		if stack == nil {
			return
		}
		// Unmarked, an item before the clock runs is a gift, and one that the slot already has is said again for a reconnecting client.
		bought := e.Field(announce).Bool() || !s.marks && e.Clock.Known && *stack != now
		if *stack, held.statedAt[e.Field(slot).Bits] = now, s.model.applied; !bought || now.ID == 0 || e.KeyFrame {
			return
		}
		purchase := s.event("purchase", e, now.Item)
		for _, removal := range held.removed {
			if sale, waits := removal.event.(*ItemEvent); waits && e.Conn.Apart(e.UnixNano, removal.unixNano) <= partsPrecede {
				purchase.Parts, removal.event = append(purchase.Parts, sale.Item), nil
			}
		}
		held.removed, held.buyingAt = nil, 0
		s.model.Emit(purchase)
	})
}

func (s *shop) followRemovals() {
	m := s.model
	removed, used := m.On("RemoveItemAnswer"), m.On("ItemUsed")
	both := m.On("RemoveItemAnswer", "ItemUsed")
	slot, inSlot, notify := both.Field("slot"), both.Field("inSlot"), removed.Field("notify")
	s.change(removed, func(e *Event, held *inventoryState) {
		stack := held.slotOf(e.Field(slot))
		// Riot's servers now and then empty an empty slot.
		if stack == nil || stack.ID == 0 && (held.listedAt > 0 || !m.beganLate()) {
			return
		}
		askedAt := &held.sellingAt[e.Field(slot).Bits]
		if sale := s.eventOf("sale", e, held, e.Field(slot).Bits); s.marks && e.Field(notify).Bool() || awaitsAnswer(*askedAt, e) {
			*askedAt = 0
			m.Emit(sale)
		} else {
			held.removed = appendUpTo(held.removed, m.emitAfter(partsPrecede, sale), len(held.slots))
		}
		stack.setCount(int(e.Field(inSlot).Bits))
	})
	s.change(used, func(e *Event, held *inventoryState) {
		if stack := held.slotOf(e.Field(slot)); stack != nil && stack.ID != 0 {
			m.Emit(s.eventOf("use", e, held, e.Field(slot).Bits))
			stack.setCount(int(e.Field(inSlot).Bits))
		}
	})
}

func (s *shop) followSlots() {
	swapped, set := s.model.On("SwapItemsAnswer"), s.model.On("InventorySlot")
	fromSlot, toSlot := swapped.Field("fromSlot"), swapped.Field("toSlot")
	s.change(swapped, func(e *Event, held *inventoryState) {
		if from, to := held.slotOf(e.Field(fromSlot)), held.slotOf(e.Field(toSlot)); from != nil && to != nil {
			*from, *to = *to, *from
			a, b := &held.statedAt[e.Field(fromSlot).Bits], &held.statedAt[e.Field(toSlot).Bits]
			*a, *b = *b, *a
		}
	})
	item, slot, inSlot := set.Field("item"), set.Field("slot"), set.Field("inSlot")
	s.change(set, func(e *Event, held *inventoryState) {
		if stack := held.slotOf(e.Field(slot)); stack != nil {
			*stack, held.statedAt[e.Field(slot).Bits] = stackOf(e.Field(item), int(e.Field(inSlot).Bits)), s.model.applied
		}
	})
}

// followLists takes the messages that state a whole inventory.
func (s *shop) followLists() {
	m := s.model
	lists := m.On("InventorySnapshot", "InventorySnapshotOnMap", "EnterSight")
	items, item, slot, inSlot := lists.Field("items"), lists.Field("item"), lists.Field("slot"), lists.Field("inSlot")
	restate := func(held *inventoryState, list dissect.Value) {
		held.slots, held.listedAt = [TrinketSlot + 1]Stack{}, m.applied
		for i := range held.statedAt {
			held.statedAt[i] = m.applied
		}
		for entry := range list.Items() {
			if stack := held.slotOf(entry.Member(slot)); stack != nil {
				*stack = stackOf(entry.Member(item), int(entry.Member(inSlot).Bits))
			}
		}
	}
	s.change(m.On("InventorySnapshot", "InventorySnapshotOnMap"), func(e *Event, held *inventoryState) {
		before := *held
		restate(held, e.Field(items))
		switch lost, regained := before.beyond(held), held.beyond(&before); {
		case e.KeyFrame || before.listedAt == 0 && m.beganLate() || !s.sure(e, slices.Min(before.statedAt[:])):
		case len(lost) > 0:
			m.Emit(&ItemEvent{m.occasion("undo", e.Unit), lost[0], regained, "purchase"})
		case len(regained) > 0:
			m.Emit(&ItemEvent{m.occasion("undo", e.Unit), regained[0], nil, "sale"})
		}
	})
	m.On("EnterSight").WithCopies().Do(func(e *Event) {
		// Riot's servers send an empty list for a champion that has items, too.
		if !mayBeChampion(e.Unit) || e.Field(items).Bits == 0 {
			return
		}
		if u := m.Entity(e.Unit); u != nil {
			// The list may be older than a change that another client was just told of.
			if held := inventories.Of(u); held.changedBy == m.from || e.Conn.Apart(e.UnixNano, held.changedAt) > copiesWithin {
				restate(held, e.Field(items))
				m.Changed(u)
			}
		}
	})
}
