package annotate

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var (
	buffName = &tables.Field{Name: "effect", Type: tables.Hash, Meaning: "the name of the buff in that slot"}

	addingBuffs   = messagesNamed("EffectAdded", "EffectAddedGroup")
	removingBuffs = messagesNamed("EffectRemoved", "EffectRemovedGroup")
	// aboutBuffSlot give a buff by its slot alone.
	aboutBuffSlot = messagesNamed("EffectCount", "EffectCountGroup", "EffectCounter", "EffectReplaced", "EffectReplacedGroup", "SpellNumbers")
)

// buffNames adds a buff's name to the messages, or their entries, that give only its slot.
var buffNames = subject{
	adds: func(m *builds.Message) []*tables.Field {
		if slices.Contains(aboutBuffSlot, m) {
			return []*tables.Field{buffName}
		}
		return nil
	},
	needs: func() []*builds.Message { return slices.Concat(addingBuffs, removingBuffs) },
	begin: func() func(*match.Event) { return new(buffs).take },
}

type buffSlot struct{ unit, slot uint32 }

type buffs struct{ names recent[buffSlot, uint32] }

func (s *buffs) take(e *match.Event) {
	if e.AfterGap() || e.Err != nil {
		// What was missed may have put another buff into any slot.
		s.names.forgetAll()
		return
	}
	if e.Unit != nil {
		s.takeSlot(e, layout.Root, e.Unit.ID)
		return
	}
	for place := 0; place < len(e.Nodes); place++ {
		if e.Nodes[place].Entry {
			s.takeSlot(e, place, uint32(e.At(place).Member("unit").Bits))
		}
	}
}

func (s *buffs) takeSlot(e *match.Event, record int, unit uint32) {
	place, found := e.Tree.Find(record, "slot")
	if !found || e.Nodes[place].Style == tables.TooltipSlot && e.Nodes[place].Bits >= tables.FirstSpellTooltip {
		return
	}
	switch key := (buffSlot{unit, uint32(e.Nodes[place].Bits)}); {
	case slices.Contains(addingBuffs, e.Type):
		s.names.put(key, uint32(e.Field("effect").Bits))
	case slices.Contains(removingBuffs, e.Type):
		s.names.forget(key)
	default:
		if hash, known := s.names.get(key); known {
			e.AddTo(record, buffName, uint64(hash))
		}
	}
}
