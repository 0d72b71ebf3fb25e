package report

import (
	"math"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// The map's data has places in tens of game units, and the times of tracks in tenths of a second.
const (
	unitsPerStep    = 10
	tenthsPerSecond = 10
	// A track may stray by so many game units, which is less than a champion's marker is wide.
	championTolerance, minionTolerance = 40, 120
	// maxMinionSteps keeps a long match's page small. A step takes some 20 bytes.
	maxMinionSteps = 120_000
)

// A mover is a unit with its way over the map.
type mover struct {
	Side int `json:"side"`
	// Track has four numbers for each step: the time, x, z, and the match.Arrival.
	Track []int32 `json:"track"`
	// Sight has, for blue and purple, the times at which that side gained and lost sight of the unit in turn.
	Sight [2][]int32 `json:"sight"`
}

// minorUnits are the movers besides the champions.
type minorUnits struct {
	Minions  []mover `json:"minions"`
	Monsters []mover `json:"monsters"`
	Wards    []mover `json:"wards"`

	minionSteps int
}

// crowded says that the minions were left out.
func (all *minorUnits) crowded() bool { return all.minionSteps > maxMinionSteps }

var (
	minorUnitsOf = match.NewPerMatch[minorUnits]()
	deathNoted   = match.NewPerUnit[bool]()
)

// minorMovers records the minorUnits. It takes each soon after its death, so that the model can forget it.
var minorMovers = match.NewPart(func(m *match.Model) {
	// Other parts still read a unit while the messages about its death come.
	const settles = 3
	type death struct {
		unit *match.Entity
		at   match.Moment
	}
	var recent []death
	m.Use(match.Tracks, match.SideSight)
	all := minorUnitsOf.Of(m)
	m.OnChange(func(u *match.Entity) {
		if u.Dead && u.Kind == tables.Minion && !*deathNoted.Of(u) {
			*deathNoted.Of(u), recent = true, append(recent, death{u, match.Moment{Seconds: m.Now().Seconds, Known: true}})
		}
	})
	takeDead := func(by float64) {
		for ; len(recent) > 0 && recent[0].at.Seconds <= by; recent = recent[1:] {
			all.add(recent[0].unit, recent[0].at)
			recent[0].unit.Forget()
			*deathNoted.Of(recent[0].unit) = true
		}
	}
	m.OnAdvance(func(float64) { takeDead(m.Now().Seconds - settles) })
	m.OnFinish(func() {
		takeDead(math.Inf(1))
		for _, u := range m.Units() {
			if u.Kind == tables.Minion && !u.Dead {
				all.add(u, match.Moment{})
			}
		}
	})
})

func (all *minorUnits) add(u *match.Entity, died match.Moment) {
	if len(u.Track()) == 0 {
		return
	}
	made := newMover(u, minionTolerance)
	if last := made.Track[len(made.Track)-4:]; died.Known {
		made.Track = append(made.Track, max(tenths(float32(died.Seconds)), last[0]), last[1], last[2], int32(match.Lost))
	}
	switch {
	case tables.WardName(u.Name) != "":
		all.Wards = append(all.Wards, made)
	case u.Role == dissect.Monster:
		all.Monsters = append(all.Monsters, made)
	case u.Role == dissect.LaneMinion:
		all.Minions = append(all.Minions, made)
		if all.minionSteps += len(made.Track) / 4; all.crowded() {
			all.Minions = nil
		}
	}
}

func newMover(u *match.Entity, tolerance float64) mover {
	track := u.Track().Simplified(tolerance)
	// There is room for the step of a death.
	made := mover{Side: u.Side, Track: make([]int32, 0, 4*(len(track)+1))}
	for _, s := range track {
		made.Track = append(made.Track, tenths(s.Seconds), step(s.X), step(s.Z), int32(s.How))
	}
	for i, side := range sides {
		for _, seconds := range u.SightChanges(side) {
			made.Sight[i] = append(made.Sight[i], tenths(seconds))
		}
	}
	return made
}

func step(gameUnits float32) int32 { return clamped(math.Round(float64(gameUnits) / unitsPerStep)) }

func tenths(seconds float32) int32 { return clamped(math.Round(float64(seconds) * tenthsPerSecond)) }
