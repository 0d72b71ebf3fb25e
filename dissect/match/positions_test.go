package match_test

import (
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func point(x, z float32) tables.Point { return tables.Point{X: x, Z: z} }

// dash sends Ezreal along a path at 100 game units a second.
func dash(c *dt.Client, syncID uint32, points ...tables.Point) {
	c.SendFields(builds.MustMessage("WaypointGroupAtSpeed"), 0, dt.Fields{
		"syncId": dt.U32(syncID), "_count": dt.U16(1), "movements[0]._pointCount": {byte(len(points))},
		"movements[0].unit": dt.U32(ezreal), "movements[0].speed": dt.F32(100), "movements[0].points": dt.Path(1, points...),
	})
}

func waitUntil(c *dt.Client, from, to float32) {
	c.Wait(time.Duration(to-from) * time.Second)
	c.Sync(to)
}

func TestTrackFollowsPathsJumpsAndSight(t *testing.T) {
	c, _ := duelists()
	dash(c, 5, point(1001, 1001), point(1201, 1001), point(1201, 2001))
	dash(c, 4, point(7001, 7001))
	waitUntil(c, 0, 4)
	c.SendFields(builds.MustMessage("Revived"), ezreal, dt.Fields{"at": dt.Vector(26, 264)})
	waitUntil(c, 4, 6)
	c.Send(builds.EnterSight, ezreal, c.Body(builds.EnterSight, nil))
	c.Send(builds.LeaveSight, ezreal)
	waitUntil(c, 6, 8)
	m := match.NewModel(match.Tracks)
	u := fill(t, m, c)[ezreal]
	for seconds, want := range map[float64]tables.Point{1: point(1101, 1001), 3: point(1201, 1101), 5: point(26, 264), 7: {}} {
		for _, track := range []match.Track{u.Track(), u.Track().Simplified(5)} {
			at, known := track.At(seconds)
			expect(t, "position", at, want)
			expect(t, "known", known, want != tables.Point{})
		}
	}
	_, known := m.Position(u)
	expect(t, "known out of sight", known, false)
}

func TestPathsGoByTheServersOrigin(t *testing.T) {
	c, _ := duelists()
	waitUntil(c, 0, 5)
	for i := range uint32(3) {
		c.SendFields(builds.MustMessage("AttackFrom"), ezreal, dt.Fields{"from": dt.Vector(1101, 1001)})
		dash(c, i+1, point(1001, 1001))
	}
	m := match.NewModel(match.Tracks)
	var origin tables.Point
	match.OnWarning(m, func(w match.OtherOrigin) { origin = w.Server })
	for _, step := range fill(t, m, c)[ezreal].Track() {
		expect(t, "step", step.Point, point(1101, 1001))
	}
	expect(t, "origin", origin, point(7091, 7223))
}

func TestTimersRunDown(t *testing.T) {
	c, _ := duelists()
	send := func(name string, fields dt.Fields) { c.SendFields(builds.MustMessage(name), ezreal, fields) }
	send("EffectAdded", dt.Fields{"slot": {1}, "effect": dt.U32(7), "stacks": {1}, "duration": dt.F32(5)})
	send("EffectAdded", dt.Fields{"slot": {2}, "effect": dt.U32(8), "duration": dt.F32(25000)})
	send("EffectRemovedGroup", dt.Fields{"_count": {1}, "entries[0].unit": dt.U32(ezreal), "entries[0].slot": {2}})
	send("EffectCount", dt.Fields{"slot": {1}, "stacks": {3}, "timeLeft": dt.F32(10)})
	send("SpellCooldown", dt.Fields{"slot": {1}, "cooldown": dt.F32(9)})
	send("SpellCooldown", dt.Fields{"slot": {1}, "summonerSpell": {1}, "cooldown": dt.F32(300)})
	send("ChampionDied", dt.Fields{"stayDown": dt.F32(20)})
	send("ShieldAdded", dt.Fields{"flags": {3}, "amount": dt.F32(50)})
	send("EnterSight", dt.Fields{"_hasShields": {1}, "magicShield": dt.F32(30)})
	waitUntil(c, 0, 4)
	m := match.NewModel(match.Buffing, match.Cooldowns, match.Respawns, match.Shielding)
	u := fill(t, m, c)[ezreal]
	buffs, _ := m.Buffs(u)
	expect(t, "buffs", buffs, []match.Buff{{Slot: 1, Hash: 7, Kind: "internal", Stacks: 3, TimeLeft: 6}})
	spells, _ := m.Spells(u)
	expect(t, "cooldowns of Q, W and F", []float64{spells[0].Cooldown, spells[1].Cooldown, spells[5].Cooldown}, []float64{0, 5, 296})
	_, in := m.Respawn(u)
	expect(t, "returns in", in, match.Moment{Seconds: 16, Known: true})
	expect(t, "shields", u.Shields(), match.Shields{Magical: 30})
}
