package match

import (
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Cooldowns follows [Model.Spells].
var Cooldowns = NewPart(func(m *Model) {
	m.Use(Skills)
	set := m.On("SpellCooldown")
	slot, summoner, cooldown := set.Field("slot"), set.Field("summonerSpell"), set.Field("cooldown")
	set.Update(func(e *Event, u *Entity) {
		if s := spellIn(e, u, e.Field(slot), e.Field(summoner).Bool()); s != nil {
			s.timer, s.statedAt = m.countdownOf(e.Field(cooldown).Number()), m.applied
		}
	})

	cast := m.On("SpellCastAnswer")
	spell, forced := cast.Field("spell"), cast.Field("forced")
	cast.Update(func(e *Event, u *Entity) {
		// A second cast, such as the leap after Thresh's hook, states no cooldown and leaves the first one's running.
		if seconds := e.Field(cooldown).Number(); seconds > 0 && !e.Field(forced).Bool() && mayBeChampion(u.Unit) {
			if s := spellIn(e, u, e.Field(slot), isSummonerSpell(u, e.Field(spell))); s != nil {
				s.timer, s.statedAt = m.countdownOf(seconds), m.applied
			}
		}
	})
})

// spellKeys are the slots that Spells lists.
var spellKeys = [...]string{"Q", "W", "E", "R", "D", "F"}

type spellTimer struct {
	timer countdown
	// statedAt is the model's count of messages when the timer was set.
	statedAt int
}

var spellTimers = NewPerUnit[[len(spellKeys)]spellTimer]()

// spellIn gives nil for the slots of items and attacks. Up to 4.13, the summoner spells share their numbers with Q and W.
func spellIn(e *Event, u *Entity, slot dissect.Value, summoner bool) *spellTimer {
	names, abilities := e.Conn.SlotNames(), uint64(len(tables.AbilitySlots))
	key := -1
	switch {
	case !mayBeChampion(u.Unit):
	case summoner && slot.Bits < abilities+2:
		key = int(abilities + slot.Bits%2)
	case slot.Bits < uint64(len(names)):
		key = slices.Index(spellKeys[:], names[slot.Bits])
	}
	if key < 0 {
		return nil
	}
	return &spellTimers.Of(u)[key]
}

func isSummonerSpell(u *Entity, spell dissect.Value) bool {
	if slices.ContainsFunc(u.SummonerSpells(), func(s SummonerSpell) bool { return s.Hash == uint32(spell.Bits) }) {
		return true
	}
	return strings.Contains(spell.Label(), "Summoner")
}

// A Spell is one of a champion's four abilities or two summoner spells.
type Spell struct {
	// Key is "Q", "W", "E", "R", "D" or "F".
	Key string
	// Summoner is the spell on D or F, if the capture has the champion's Loadout.
	Summoner SummonerSpell
	// Rank is for the abilities.
	Rank      int
	RankKnown bool
	// Cooldown is the seconds until the last stated cooldown is over. That a spell is
	// ready is known only if the capture holds all of the champion's casts since.
	Cooldown      float64
	CooldownKnown bool
}

// Spells lists a champion's spells. partial says that the capture may lack changes to them.
func (m *Model) Spells(u *Entity) (spells [len(spellKeys)]Spell, partial bool) {
	ranks, known := m.SpellRanks(u)
	messages := []*builds.Message{builds.MustMessage("SpellCastAnswer"), builds.MustMessage("SpellCooldown")}
	for i, timer := range spellTimers.Of(u) {
		s, whole := &spells[i], m.holdsAll(timer.statedAt, toOwner, u.Unit, messages...)
		s.Key, s.Cooldown = spellKeys[i], max(m.left(timer.timer), 0)
		if s.CooldownKnown = whole || s.Cooldown > 0; i < len(ranks) {
			s.Rank, s.RankKnown = ranks[i], known[i]
		} else if chosen := u.SummonerSpells(); len(chosen) == len(spellKeys)-len(ranks) {
			s.Summoner = chosen[i-len(ranks)]
		}
	}
	return spells, !m.holdsAll(0, toOwner, u.Unit, append(messages, builds.SpellUpgraded)...)
}
