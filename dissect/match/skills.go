package match

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// A Skill is a skill point spent.
type Skill struct {
	Occasion
	// Slot is "Q", "W", "E" or "R".
	Slot string
	Rank int
}

// A LevelUp is a champion's new level.
type LevelUp struct {
	Occasion
	Level int
}

// A SummonerSpell is one of the two that a player chose. Name is "" if the hash is not known.
type SummonerSpell struct {
	Hash uint32
	Name string
}

// Skills follows [Model.SpellRanks], [Entity.SkillOrder] and [Entity.SummonerSpells], and emits [Skill] and [LevelUp].
var Skills = NewPart(func(m *Model) {
	upgraded := m.On("SpellUpgraded", "SpellLevel")
	slot, rank := upgraded.Field("slot"), upgraded.Field("level")
	upgraded.Update(func(e *Event, u *Entity) {
		s, i := skillSets.Of(u), e.Field(slot).Bits
		if i >= uint64(len(s.ranks)) || !mayBeChampion(u.Unit) {
			return
		}
		before := s.ranks[i]
		// Before 4.5, SpellLevel raises the rank by one.
		if s.ranks[i]++; e.Field(rank).Exists() {
			s.ranks[i] = int(e.Field(rank).Bits)
		}
		if s.stated[i] = true; e.Type == builds.SpellUpgraded && s.ranks[i] > before && !e.KeyFrame {
			skill := &Skill{m.occasion("skill", u.Unit), tables.AbilitySlots[i], s.ranks[i]}
			s.order = appendUpTo(s.order, skill, maxSkills)
			m.Emit(skill)
		}
	})

	levelUp := m.On("LevelUp").WithCopies()
	level := levelUp.Field("level")
	levelUp.Update(func(e *Event, u *Entity) {
		if u.Kind != tables.Champion {
			return
		}
		if s, reached := skillSets.Of(u), int(e.Field(level).Bits); reached > max(s.level, 1) {
			if s.level = reached; !e.KeyFrame {
				m.Emit(&LevelUp{m.occasion("level", u.Unit), reached})
			}
		}
	})

	loadout := m.On("Loadout").WithCopies()
	summoners := loadout.Field("summoners")
	loadout.Update(func(e *Event, u *Entity) {
		s := skillSets.Of(u)
		s.summoners = nil
		for spell := range e.Field(summoners).Items() {
			if spell.Bits != 0 {
				s.summoners = append(s.summoners, SummonerSpell{uint32(spell.Bits), spell.Label()})
			}
		}
	})
})

// maxSkills is above the skill points of the highest level cap.
const maxSkills = 256

type skillSet struct {
	ranks     [4]int
	stated    [4]bool
	order     []*Skill
	level     int
	summoners []SummonerSpell
}

var skillSets = NewPerUnit[skillSet]()

// SpellRanks are the last stated ranks of Q, W, E and R. One that was never stated is known to be 0 only
// if the capture holds all of the champion's skill points.
func (m *Model) SpellRanks(u *Entity) (ranks [4]int, known [4]bool) {
	s := skillSets.Of(u)
	if m.holdsAll(0, toOwner, u.Unit, builds.SpellUpgraded) {
		return s.ranks, [4]bool{true, true, true, true}
	}
	return s.ranks, s.stated
}

// SkillOrder lists the skill points that the capture shows the champion to have spent.
func (u *Entity) SkillOrder() []*Skill { return slices.Clone(skillSets.Of(u).order) }

// SummonerSpells is nil if the capture lacks the champion's Loadout.
func (u *Entity) SummonerSpells() []SummonerSpell { return skillSets.Of(u).summoners }
