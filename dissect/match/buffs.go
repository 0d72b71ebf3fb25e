package match

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables/names"
)

// A Buff is a buff or a debuff on a unit.
type Buff struct {
	Slot int
	// Hash is 0, and Kind "", for one that was added before the capture began. Name is "" if the hash is not known.
	Hash       uint32
	Name, Kind string
	// Stacks is 0 if it is not known.
	Stacks int
	// Counter is the number on its icon, if it has one.
	Counter Reading
	// Hidden says that it has no icon.
	Hidden bool
	// TimeLeft is in seconds, and means nothing for a Permanent buff.
	TimeLeft  float64
	Permanent bool
}

type heldBuff struct {
	Buff
	timer countdown
	names *names.Book
}

var (
	buffs = NewPerUnit[[]heldBuff]()

	buffChanges = []struct {
		one, group string
		apply      func(*Model, *[]heldBuff, buffFields)
	}{
		{"EffectAdded", "EffectAddedGroup", addBuff},
		{"EffectCount", "EffectCountGroup", recountBuff},
		{"EffectReplaced", "EffectReplacedGroup", renewBuff},
		{"EffectRemoved", "EffectRemovedGroup", removeBuff},
	}
)

// Buffing follows [Model.Buffs].
var Buffing = NewPart(func(m *Model) {
	for _, change := range buffChanges {
		m.On(change.one).Update(func(e *Event, u *Entity) { change.apply(m, buffs.Of(u), buffFields{event: e}) })
		group := m.On(change.group)
		entries := group.Field("entries")
		group.Do(func(e *Event) {
			for entry := range e.Field(entries).Items() {
				if u := m.Entity(entry.EntryUnit()); u != nil {
					change.apply(m, buffs.Of(u), buffFields{e, entry})
					m.Changed(u)
				}
			}
		})
	}
	counted := m.On("EffectCounter")
	slot, counter := counted.Field("slot"), counted.Field("counter")
	counted.Update(func(e *Event, u *Entity) {
		if i, held := findBuff(*buffs.Of(u), e.Field(slot)); held {
			(*buffs.Of(u))[i].Counter = readingOf(e.Field(counter).Node, m.now)
		}
	})
})

// buffFields reads a message about one unit and an entry of a group's alike.
type buffFields struct {
	event *Event
	entry dissect.Value
}

func (f buffFields) get(name string) dissect.Value {
	if v := f.event.Find(name); v.Exists() || f.entry.Node == nil {
		return v
	}
	return f.entry.Member(name)
}

func findBuff(held []heldBuff, slot dissect.Value) (int, bool) {
	return slices.BinarySearchFunc(held, slot.Bits, func(b heldBuff, slot uint64) int { return cmp.Compare(uint64(b.Slot), slot) })
}

// buffIn finds or makes the buff in a slot, since an update shows that there is one.
func buffIn(held *[]heldBuff, slot dissect.Value) *heldBuff {
	i, found := findBuff(*held, slot)
	if !found {
		*held = slices.Insert(*held, i, heldBuff{Buff: Buff{Slot: int(slot.Bits)}})
	}
	return &(*held)[i]
}

func addBuff(m *Model, held *[]heldBuff, f buffFields) {
	b := buffIn(held, f.get("slot"))
	b.Buff = Buff{Slot: b.Slot, Hash: uint32(f.get("effect").Bits), Kind: f.get("kind").Label(), Stacks: int(f.get("stacks").Bits), Hidden: f.get("hidden").Bool()}
	b.names = f.event.Conn.Names
	renewBuff(m, held, f)
}

func renewBuff(m *Model, held *[]heldBuff, f buffFields) {
	buffIn(held, f.get("slot")).timer = m.countdownOf(f.get("duration").Number() - f.get("runningFor").Number())
}

func recountBuff(m *Model, held *[]heldBuff, f buffFields) {
	b := buffIn(held, f.get("slot"))
	b.Stacks, b.timer = int(f.get("stacks").Bits), m.countdownOf(f.get("timeLeft").Number())
}

func removeBuff(_ *Model, held *[]heldBuff, f buffFields) {
	if i, found := findBuff(*held, f.get("slot")); found {
		*held = slices.Delete(*held, i, i+1)
	}
}

// Buffs lists a unit's buffs by slot. partial says that the capture may lack changes to them, as it does
// for an enemy in a player's capture. Those whose time is over are then left out.
func (m *Model) Buffs(u *Entity) (list []Buff, partial bool) {
	// Scripts give a permanent buff 25000 seconds, or another figure that is longer than any match.
	const longerThanAMatch = 9000
	if u.Dead {
		return nil, false
	}
	var messages []*builds.Message
	for _, change := range buffChanges {
		messages = append(messages, builds.MustMessage(change.one), builds.MustMessage(change.group))
	}
	partial = !m.holdsAll(0, toTeam, u.Unit, messages...)
	for _, held := range *buffs.Of(u) {
		b, left := held.Buff, m.left(held.timer)
		if b.Permanent = held.timer.seconds > longerThanAMatch; !b.Permanent {
			b.TimeLeft = max(left, 0)
		}
		if b.Hash != 0 {
			b.Name = held.names.Name(b.Hash)
		}
		if left >= 0 || !partial {
			list = append(list, b)
		}
	}
	return list, partial
}
