package match

import (
	"github.com/riftcap/riftcap/tables"
)

// Levels follows [Entity.Level] and [Entity.SpellPoints].
var Levels = NewPart(func(m *Model) {
	m.OnValue(tables.Level, func(u *Entity, level Reading) { levels.Of(u).reach(level, u.FromSpawn) })

	levelUp := m.On("LevelUp")
	level, pointsToSpend := levelUp.Field("level"), levelUp.Field("pointsToSpend")
	levelUp.Update(func(e *Event, u *Entity) {
		reached := uint32(e.Field(level).Bits)
		*levels.Of(u) = levelState{Reading{tables.Level, reached, m.now}, readingOf(e.Field(pointsToSpend).Node, m.now), reached}
	})

	upgraded := m.On("SpellUpgraded")
	pointsLeft := upgraded.Field("pointsLeft")
	upgraded.Update(func(e *Event, u *Entity) { levels.Of(u).points = readingOf(e.Field(pointsLeft).Node, m.now) })
})

type levelState struct {
	level, points Reading
	// pointsFor is the highest level whose spell point has been counted.
	pointsFor uint32
}

var (
	levels      = NewPerUnit[levelState]()
	spellPoints = &tables.Field{Name: "spellPoints", Meaning: "skill points left to spend"}
)

// Level is the later of Replication's and LevelUp's.
func (u *Entity) Level() Reading { return levels.Of(u).level }

// SpellPoints are those left to spend.
func (u *Entity) SpellPoints() Reading { return levels.Of(u).points }

// reach takes a replicated level. Each level brings its spell point once, even if a late batch has lowered the level in between.
func (s *levelState) reach(level Reading, fromSpawn bool) {
	if s.points.Known() && s.level.Known() || fromSpawn {
		s.points = Reading{spellPoints, s.points.Bits + level.Bits - min(s.pointsFor, level.Bits), level.At}
	}
	s.level, s.pointsFor = level, max(s.pointsFor, level.Bits)
}
