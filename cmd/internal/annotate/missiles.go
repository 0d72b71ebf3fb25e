package annotate

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var (
	missileSpell  = &tables.Field{Name: "spell", Type: tables.Hash, Meaning: "the spell that fired the missile"}
	missileSlot   = &tables.Field{Name: "slot", Type: tables.Unsigned, Style: tables.SpellSlot, Meaning: "the slot of the basic attack that fired it"}
	missileCaster = &tables.Field{Name: "caster", Type: tables.UnitID, Meaning: "who fired it"}

	missileState    = builds.MustMessage("MissileState")
	missileLaunched = builds.MustMessage("MissileLaunched")
	// firing are the messages that give a missile its id.
	firing = messagesNamed("SpellCastAnswer", "Attack", "AttackFrom", "MissileState")
	// aboutMissile are the messages that give only a missile's id. All but MissileLaunched have it in their header.
	aboutMissile = messagesNamed("MissileLaunched", "MissileHits", "MissileCourse", "MissileRetarget", "MissileSpeed", "BounceMissile", "DestroyMissile")
)

// missileOrigins adds to a message about a missile the spell or attack that fired it, and its caster.
var missileOrigins = subject{
	adds: func(m *builds.Message) []*tables.Field {
		if slices.Contains(aboutMissile, m) {
			return []*tables.Field{missileSpell, missileSlot, missileCaster}
		}
		return nil
	},
	needs: func() []*builds.Message { return firing },
	begin: func() func(*match.Event) { return new(missiles).take },
}

// An origin has a spell or, for a basic attack, at most a slot.
type origin struct {
	caster, spell, slot uint32
	hasSlot             bool
}

type missiles struct{ origins recent[uint32, origin] }

func (s *missiles) take(e *match.Event) {
	if e.Err != nil {
		return
	}
	if slices.Contains(firing, e.Type) {
		s.learn(e)
		return
	}
	id := e.NetID
	if e.Type == missileLaunched {
		id = uint32(e.Field("missile").Bits)
	}
	from, known := s.origins.get(id)
	if !known && e.Type == missileLaunched && e.NetID != 0 {
		// A minion in 3.8 repeats its attack with no new Attack, so only the launch tells whose missile it is.
		from, known = origin{caster: e.NetID}, true
		s.origins.put(id, from)
	}
	if !known {
		return
	}
	if from.spell != 0 {
		e.AddTo(layout.Root, missileSpell, uint64(from.spell))
	} else if from.hasSlot {
		e.AddTo(layout.Root, missileSlot, uint64(from.slot))
	}
	e.AddTo(layout.Root, missileCaster, uint64(from.caster))
}

func (s *missiles) learn(e *match.Event) {
	slot := e.Field("slot")
	if e.Unit == nil || !slot.Exists() {
		return
	}
	from := origin{e.Unit.ID, uint32(e.Find("spell").Bits), uint32(slot.Bits), true}
	if id := uint32(e.Field("missile").Bits); id != 0 {
		s.origins.put(id, from)
	}
	// Riot's servers put the missile in the header, and LeagueSandbox the caster.
	if e.Type == missileState && e.NetID != from.caster && e.NetID != 0 {
		s.origins.put(e.NetID, from)
	}
}

func messagesNamed(names ...string) (messages []*builds.Message) {
	for _, name := range names {
		messages = append(messages, builds.MustMessage(name))
	}
	return messages
}
