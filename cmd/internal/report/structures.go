package report

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A structure is something on the map that never moves.
type structure struct {
	Kind string `json:"kind"`
	Side int    `json:"side"`
	X    int32  `json:"x"`
	Z    int32  `json:"z"`
	// Standing is 1 or 0, or unknown where the capture cannot tell.
	Standing series `json:"standing"`
}

var siteKinds = map[tables.SiteKind]string{
	tables.TurretSite: "turret", tables.InhibitorSite: "inhibitor", tables.NexusSite: "nexus",
	tables.FountainSite: "fountain", tables.CapturePointSite: "point",
}

var (
	turretStanding   = match.NewPerUnit[series]()
	buildingStanding = match.NewPerMatch[map[tables.Site]series]()
)

// structureFalls records when turrets and buildings fall, and when inhibitors return.
var structureFalls = match.NewPart(func(m *match.Model) {
	m.Use(match.Positions)
	m.OnChange(func(u *match.Entity) {
		if u.Kind == tables.Turret {
			// A recording that begins after a turret's fall tells only that it has no health.
			health := u.Replicated(tables.Health)
			turretStanding.Of(u).set(secondOf(m.Now().Seconds), flag(!u.Dead && (!health.Known() || health.Number() > 0)))
		}
	})
	buildings := map[tables.Site]series{}
	*buildingStanding.Of(m) = buildings
	stands := func(id uint32, standing bool) {
		if site, found := m.Map().Building(id); found {
			s := buildings[site]
			s.set(secondOf(m.Now().Seconds), flag(standing))
			buildings[site] = s
		}
	}
	m.On("BuildingDied").HeaderOnly().Do(func(e *match.Event) { stands(e.NetID, false) })
	state := m.On("InhibitorState")
	alive := state.Field("alive")
	state.Do(func(e *match.Event) { stands(e.NetID, e.Field(alive).Bool()) })
})

// structures lists the turrets that the capture places, and the rest of what the map is known to have.
func structures(m *match.Model, units []*match.Entity) (all []structure) {
	const always, sameSpot = -math.MaxInt32, 300 / unitsPerStep
	late := slices.Contains(m.Limits(), match.BeganLate)
	for _, u := range units {
		if u.Kind != tables.Turret {
			continue
		}
		if at, known := m.Position(u); known {
			standing := slices.Clone(*turretStanding.Of(u))
			if len(standing) > 0 && standing[1] == 1 {
				standing[0] = always
			}
			all = append(all, structure{"turret", u.Side, step(at.X), step(at.Z), standing})
		}
	}
	turrets := all
	for _, site := range m.Map().Sites {
		s := structure{siteKinds[site.Kind], site.Side, step(site.At.X), step(site.At.Z), (*buildingStanding.Of(m))[site]}
		switch {
		case site.Kind == tables.TurretSite:
			placed := func(t structure) bool { return math.Hypot(float64(t.X-s.X), float64(t.Z-s.Z)) < sameSpot }
			if !late || slices.ContainsFunc(turrets, placed) {
				continue
			}
		case site.Kind != tables.InhibitorSite || !late:
			s.Standing = append(series{always, 1}, s.Standing...)
		}
		all = append(all, s)
	}
	return all
}
