package report

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// The map's data has places in tens of game units, and the times of tracks in tenths of a second.
const (
	unitsPerStep    = 10
	tenthsPerSecond = 10
	// A track may stray by so many game units, which is less than its marker is wide.
	championTolerance, minionTolerance = 40, 120
	// maxMinionSteps keeps a long match's page small. A step takes some 17 bytes.
	maxMinionSteps = 120_000
)

// A field is what the map shows besides the champions.
type field struct {
	// Bounds are the left, bottom, right and top. They are nil if the map is not known.
	Bounds     []int32     `json:"bounds"`
	Structures []structure `json:"structures"`
	Minions    []mover     `json:"minions"`
	Monsters   []mover     `json:"monsters"`
	Wards      []mover     `json:"wards"`
	// crowded says that the minions were left out.
	crowded bool
}

// A mover is a unit with its way over the map.
type mover struct {
	Side int `json:"side"`
	// Track has four numbers for each step: the time, x, z, and the match.Arrival.
	Track []int32 `json:"track"`
	// Sight has, for blue and purple, the times at which that side gained and lost sight of the unit in turn.
	Sight [][]int32 `json:"sight,omitempty"`
}

// mapChanges are what the model forgets: when each unit died, and when each building stood.
type mapChanges struct {
	// dead has the dead units too whose ids were given to others.
	dead      []*match.Entity
	buildings map[tables.Site]series
}

type fate struct {
	died     match.Moment
	standing series
}

var (
	changes = match.NewPerMatch[mapChanges]()
	fates   = match.NewPerUnit[fate]()
)

// mapUnits records the mapChanges.
var mapUnits = match.NewPart(func(m *match.Model) {
	m.Use(match.Tracks, match.Deaths)
	c := changes.Of(m)
	c.buildings = map[tables.Site]series{}
	m.OnChange(func(u *match.Entity) {
		if u.Kind == tables.Turret {
			// A turret that fell before a recording began is created without health.
			health := u.Replicated(tables.Health)
			fates.Of(u).standing.set(secondOf(m.Now().Seconds), flag(!u.Dead && (!health.Known() || health.Number() > 0)))
		}
		if u.Dead && !fates.Of(u).died.Known {
			fates.Of(u).died, c.dead = match.Moment{Seconds: m.Now().Seconds, Known: true}, append(c.dead, u)
		}
	})
	stands := func(id uint32, standing bool) {
		if site, found := m.Map().Building(id); found {
			s := c.buildings[site]
			s.set(secondOf(m.Now().Seconds), flag(standing))
			c.buildings[site] = s
		}
	}
	m.On("BuildingDied").HeaderOnly().Do(func(e *match.Event) { stands(e.NetID, false) })
	state := m.On("InhibitorState")
	alive := state.Field("alive")
	state.Do(func(e *match.Event) { stands(e.NetID, e.Field(alive).Bool()) })
})

func newField(m *match.Model, units []*match.Entity) (f field) {
	if m.Map() == nil {
		return f
	}
	low, high := m.Map().Bounds()
	f.Bounds, f.Structures = []int32{step(low.X), step(low.Z), step(high.X), step(high.Z)}, structures(m, units)
	living, steps := slices.DeleteFunc(slices.Clone(units), func(u *match.Entity) bool { return fates.Of(u).died.Known }), 0
	for _, u := range slices.Concat(changes.Of(m).dead, living) {
		switch {
		case u.Kind != tables.Minion || len(u.Track()) == 0:
		case tables.WardName(u.Name) != "":
			f.Wards = append(f.Wards, newMover(m, u, minionTolerance))
		case u.Role == dissect.Monster:
			f.Monsters = append(f.Monsters, newMover(m, u, minionTolerance))
		case u.Role == dissect.LaneMinion && steps <= maxMinionSteps:
			f.Minions = append(f.Minions, newMover(m, u, minionTolerance))
			steps += len(f.Minions[len(f.Minions)-1].Track) / 4
		}
	}
	if f.crowded = steps > maxMinionSteps; f.crowded {
		f.Minions = nil
	}
	return f
}

func newMover(m *match.Model, u *match.Entity, tolerance float64) mover {
	track := u.Track().Simplified(tolerance)
	if died := fates.Of(u).died; died.Known && len(track) > 0 {
		last := track[len(track)-1]
		track = append(track, match.Step{Seconds: max(float32(died.Seconds), last.Seconds), Point: last.Point, How: match.Lost})
	}
	made := mover{Side: u.Side, Track: make([]int32, 0, 4*len(track))}
	for _, s := range track {
		made.Track = append(made.Track, tenths(s.Seconds), step(s.X), step(s.Z), int32(s.How))
	}
	if m.HasSideSight() {
		made.Sight = make([][]int32, 2)
		for i, side := range []int{tables.Blue, tables.Purple} {
			for _, seconds := range u.SightChanges(side) {
				made.Sight[i] = append(made.Sight[i], tenths(seconds))
			}
		}
	}
	return made
}

func step(gameUnits float32) int32 { return clamped(math.Round(float64(gameUnits) / unitsPerStep)) }

func tenths(seconds float32) int32 { return clamped(math.Round(float64(seconds) * tenthsPerSecond)) }
