package tables

import "testing"

func TestSitesAgreeWithTheMapsNames(t *testing.T) {
	for _, m := range Maps {
		low, high := m.Bounds()
		for _, site := range m.Sites {
			found, side := site, site.Side
			switch site.Kind {
			case TurretSite:
				found, _ = m.Turret(site.Name)
				_, side = TurretName(site.Name, m.Number)
			case InhibitorSite, NexusSite:
				found, _ = m.Building(mapObjectID(site.Name))
				side = mapObjects[mapObjectID(site.Name)].Side
			case FountainSite:
				found, _ = m.Fountain(site.Side)
			}
			if found != site || side != site.Side || site.Side != Neutral && (site.Side == Blue) != (site.At.X+site.At.Z < m.Origin.X+m.Origin.Z+1000) {
				t.Errorf("map %d: %v is found as %v, on side %d", m.Number, site, found, side)
			}
			if at := site.At; at.X < low.X || at.X > high.X || at.Z < low.Z || at.Z > high.Z {
				t.Errorf("map %d: %v is outside %v to %v", m.Number, site, low, high)
			}
		}
	}
}

func TestRiftHasEveryTurret(t *testing.T) {
	for _, number := range []int{1, 11} {
		for short := range riftTurrets {
			if _, found := MapByNumber(number).Turret("Turret_" + short + "_A"); !found {
				t.Errorf("map %d has no %s", number, short)
			}
		}
	}
}

func TestBoundsHoldTheRecordedPaths(t *testing.T) {
	if low, high := MapByNumber(1).Bounds(); low.X > -153 || low.Z > 15 || high.X < 14131 || high.Z < 14413 {
		t.Errorf("map 1 is %v to %v", low, high)
	}
}

func TestUnknownMap(t *testing.T) {
	if _, found := MapByNumber(99).Fountain(Blue); found || MapName(99) != "" {
		t.Error("map 99 is known")
	}
}

func TestAssets(t *testing.T) {
	if MonsterName("worm") != "baron" || MonsterName("Wolf") != "" || WardName("sightward") != "stealth ward" || WardName("ZedShadow") != "" {
		t.Error("an asset has the wrong name")
	}
}
