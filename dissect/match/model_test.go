package match_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

const ezreal, annie = 0x40000001, 0x40000002

// duelists are two clients of one match, which has just begun.
func duelists() (blue, purple *dt.Client) {
	capture := dt.New()
	blue, purple = capture.Client("4.20.0.315", 50001).Join("CLASSIC"), capture.Client("4.20.0.315", 50002).Join("CLASSIC")
	for _, c := range []*dt.Client{blue, purple} {
		c.Champion(ezreal, "Ezreal", "One", tables.Blue, blue.PlayerID)
		c.Champion(annie, "Annie", "Two", tables.Purple, purple.PlayerID)
		c.Sync(0)
	}
	return blue, purple
}

func newModel() *match.Model { return match.NewModel(match.Panels, match.Gold) }

// fill gives a model a capture of one match, and returns its units by id.
func fill(t *testing.T, m *match.Model, c *dt.Client) map[uint32]*match.Entity {
	t.Helper()
	d := dissect.Dissector{Messages: m.Messages()}
	d.Subscribe(dissect.Subscriber{OnClose: func(c *dissect.Connection) error {
		m.Leave(c)
		return nil
	}})
	match.Follow(&d, func(e *match.Event) error {
		m.Apply(e)
		return nil
	})
	if _, err := d.Read(t.Context(), dissect.Reader("test", bytes.NewReader(c.Pcap()))); err != nil {
		t.Fatal(err)
	}
	m.Finish()
	units := map[uint32]*match.Entity{}
	for _, u := range m.Units() {
		units[u.ID] = u
	}
	return units
}

func sendGold(c *dt.Client, syncID, id uint32, gold float32) {
	c.Replicate(syncID, dt.Entry(id, dt.Run(0, 1, dt.Measured(gold))))
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestLaterSyncIDWinsAmongClients(t *testing.T) {
	blue, purple := duelists()
	sendGold(blue, 20, ezreal, 200)
	sendGold(purple, 10, ezreal, 100)
	expect(t, "merged", fill(t, newModel(), blue)[ezreal].Replicated(tables.Gold).Number(), 200)

	second := newModel()
	second.Clients = func(c *dissect.Connection) bool { return c.Number == 2 }
	expect(t, "one client's", fill(t, second, blue)[ezreal].Replicated(tables.Gold).Number(), 100)
}

func TestDroppedValueIsNotHeld(t *testing.T) {
	blue, _ := duelists()
	sendGold(blue, 5, ezreal, 100)
	sendGold(blue, 5, ezreal, 350)
	sendGold(blue, 0, annie, 475)
	units := fill(t, newModel(), blue)
	stale, zero := units[ezreal].Values()[0], units[annie].Values()[0]
	expect(t, "stale", fmt.Sprint(stale.Number(), stale.Refused.Number(), stale.Why), "100 350 syncId is not newer")
	expect(t, "zero", fmt.Sprint(zero.Known(), zero.Refused.Number(), zero.Why), "false 475 syncId is 0")
}

func TestCopiesCountOnce(t *testing.T) {
	blue, purple := duelists()
	shield := func(c *dt.Client, flags byte, amount float32) {
		c.Send(builds.ShieldAdded, ezreal, []byte{flags}, dt.F32(amount))
	}
	// Two equal messages, each sent to both clients.
	for _, c := range []*dt.Client{blue, blue, purple, purple} {
		shield(c, 3, 50)
	}
	// The same message to one client and, much later, to the other.
	shield(blue, 1, 7)
	for second := range 10 {
		blue.Wait(time.Second)
		purple.Sync(float32(second))
	}
	shield(purple, 1, 7)
	// A shield does not go below nothing, and one with neither flag is none.
	shield(blue, 2, -30)
	shield(blue, 2, 20)
	shield(blue, 4, 1000)
	expect(t, "shields", fill(t, newModel(), blue)[ezreal].Shields(), match.Shields{Physical: 14, Magical: 20, Either: 100})
}

func TestUntil(t *testing.T) {
	blue, _ := duelists()
	for second := range uint32(5) {
		sendGold(blue, second+1, ezreal, float32(second))
		blue.Wait(time.Second)
	}
	// A clock that steps back brings nothing in after the moment has passed.
	blue.Sync(1)
	sendGold(blue, 9, ezreal, 99)
	m := newModel()
	m.Until = match.Moment{Seconds: 2, Known: true}
	expect(t, "gold", fill(t, m, blue)[ezreal].Replicated(tables.Gold).Number(), 2)
	expect(t, "moment", m.Now(), match.Moment{Seconds: 2, Known: true})
}

func TestAttribution(t *testing.T) {
	minions := tables.Tally("minionsKilled")
	// In a script E and A are requests, a digit is an answer with so many minions, and a dot is a pause.
	for script, want := range map[string]string{
		"E1.A2":      "1 2 0",
		"EA12":       "1 2 0",
		"AE11":       "1 1 0",
		"3":          "- - 1",
		"3E1":        "1 - 1",
		"E31":        "- - 2",
		"E1.E32":     "1 - 2",
		"EA1":        "- - 1",
		"E.3":        "- - 1",
		"E1.A5.AE26": "1 5 2",
	} {
		blue, purple := duelists()
		for _, step := range script {
			switch step {
			case 'E':
				blue.Send(builds.StatsRequest, ezreal)
			case 'A':
				purple.Send(builds.StatsRequest, annie)
			case '.':
				blue.Wait(2 * time.Second)
			default:
				body := dt.Tallies(tables.ClassicTallies, dt.Fields{minions.Name: dt.U32(uint32(step - '0'))})
				blue.Send(builds.ChampionStats, 0, body)
				purple.Send(builds.ChampionStats, 0, body)
			}
			blue.Wait(2 * time.Millisecond)
		}
		m := newModel()
		units, got := fill(t, m, blue), ""
		for _, u := range []*match.Entity{units[ezreal], units[annie]} {
			if u.Tallies() != nil && u.Tallies().Inferred {
				got += fmt.Sprint(u.Tally(minions).Number(), " ")
			} else {
				got += "- "
			}
		}
		_, unattributed := m.Unattributed()
		expect(t, script, got+fmt.Sprint(unattributed), want)
	}
}

func TestPanel(t *testing.T) {
	blue, _ := duelists()
	f := dt.Measured
	blue.Replicate(1, dt.Entry(ezreal,
		dt.Run(0, 1<<2|1<<4, dt.Counted(0b1001), dt.Counted(0x30)),
		dt.Run(1, 1<<21|1<<22|1<<25|1<<28, f(-0.1), f(120), f(0.92), f(0.03)),
		dt.Run(2, 1, f(0.65)),
		dt.Run(3, 1<<13, dt.Counted(1))))
	blue.Wait(20 * time.Second)
	blue.Send(builds.LevelUp, ezreal, []byte{2, 1})
	blue.Send(builds.LevelCap, ezreal, []byte{30})
	blue.Send(builds.ResourceKindChanged, ezreal, []byte{1})
	m := newModel()
	units := fill(t, m, blue)
	p := units[ezreal].Panel(m.Now())
	sent := func(n float32) match.Figure { return match.Figure{Number: n, Basis: match.Sent} }
	expect(t, "figures",
		[]match.Figure{p.Level, p.SpellPoints, p.CooldownReduction, p.LifeSteal, p.PercentArmorPen, p.PassiveLeft, p.Armor},
		[]match.Figure{sent(2), sent(1), sent(10), sent(3), sent(43), sent(100), {Basis: match.NeverSent}})
	expect(t, "the rest", fmt.Sprintf("%v %d %s", p.Castable, p.LevelCap, p.ResourceKind), "[Q R D F] 30 energy")
	expect(t, "before the first batch", units[annie].Panel(m.Now()).Armor, match.Figure{Basis: match.NotKnown})
}

func TestGoldBySource(t *testing.T) {
	const minion, turret = 0x40000010, 0x40000011
	blue, purple := duelists()
	blue.Minion(minion)
	blue.Turret(turret)
	for i, gold := range []float32{475, 35, 535, float32(math.NaN()), 600} {
		sendGold(blue, uint32(i+1), annie, gold)
	}
	for source, amount := range map[uint32]float32{ezreal: 300, minion: 20, turret: 100, annie: 5, 0: 7} {
		for _, c := range []*dt.Client{blue, purple} {
			c.Send(builds.GoldGained, source, dt.U32(annie), dt.U32(source), dt.F32(amount))
		}
	}
	u := fill(t, newModel(), blue)[annie]
	earned, estimated := u.GoldEarned()
	gold, _ := u.GoldBySource()
	expect(t, "gold", fmt.Sprint(earned.Number(), estimated, gold), "1040 true [300 20 0 100 620]")
}

// points gives a timeline of gold as "second=value", with a dash for a gap.
func points(t *testing.T, c *dt.Client, every float64) (all []string) {
	m := newModel()
	timeline := match.Timeline{Measures: []*match.Measure{match.MeasureOf(tables.Gold)}, Every: every, OnPoint: func(s *match.Series, at match.Moment) {
		if s.Last.Known() {
			all = append(all, fmt.Sprint(at.Seconds, "=", s.Last.Number()))
		} else {
			all = append(all, fmt.Sprint(at.Seconds, "=-"))
		}
	}}
	timeline.Follow(m)
	fill(t, m, c)
	timeline.Finish()
	return all
}

func TestOutOfSightIsAGap(t *testing.T) {
	blue, purple := duelists()
	for second, step := range []func(){
		func() { sendGold(blue, 1, annie, 10); sendGold(purple, 1, annie, 10) },
		func() { sendGold(blue, 2, annie, 10); blue.Send(builds.LeaveSight, annie) },
		// A batch that was overtaken by the LeaveSight does not end the gap.
		func() { purple.Send(builds.LeaveSight, annie); sendGold(purple, 3, annie, 11) },
		func() { blue.Send(builds.EnterSight, annie, dt.Carrying()) },
		func() { sendGold(blue, 4, annie, 11) },
	} {
		blue.Sync(float32(second))
		step()
		blue.Wait(time.Second)
	}
	expect(t, "changes", points(t, blue, 0), []string{"0=10", "2=-", "3=11"})
	expect(t, "samples", points(t, blue, 1), []string{"0=10", "1=10", "2=-", "3=11", "4=11"})
}

func TestSpectatorSeesEverything(t *testing.T) {
	blue, _ := duelists()
	blue.Send(builds.GoldEarned, 0, dt.U32(annie), dt.F32(1))
	sendGold(blue, 1, annie, 10)
	blue.Send(builds.LeaveSight, annie)
	expect(t, "changes", points(t, blue, 0), []string{"0=10"})
}

func TestLeapOfTheClockIsNotSampledThrough(t *testing.T) {
	blue, _ := duelists()
	sendGold(blue, 1, annie, 10)
	blue.Sync(8e8)
	blue.Sync(9e8)
	if got := points(t, blue, 0.1); len(got) > 1100 || !slices.Contains(got, "9e+08=10") {
		t.Errorf("got %d samples, ending in %s", len(got), got[len(got)-1])
	}
}

func TestWhatTheCaptureLacksIsNotCalledNeverSent(t *testing.T) {
	moveSpeed := func(c *dt.Client) match.Basis {
		return fill(t, newModel(), c)[ezreal].Panel(match.Moment{}).MoveSpeed.Basis
	}
	blue, _ := duelists()
	sendGold(blue, 1, ezreal, 100)
	expect(t, "whole", moveSpeed(blue), match.NeverSent)
	blue.Missed(func() { sendGold(blue, 2, ezreal, 150) })
	sendGold(blue, 3, ezreal, 200)
	expect(t, "after a loss", moveSpeed(blue), match.NotKnown)

	blue, _ = duelists()
	blue.Replicate(1, dt.Entry(ezreal, dt.Run(0, 1, dt.Measured(1)), dt.Run(3, 1<<10, []byte{1})))
	expect(t, "in an unreadable run", moveSpeed(blue), match.NotKnown)
}

func TestCaptureWithoutSpawnStartIsWholeFromItsHandshake(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	c.Connect()
	c.Champion(ezreal, "Ezreal", "One", tables.Blue, 0)
	expect(t, "whole", fill(t, newModel(), c)[ezreal].Whole(), true)
}

func TestSpellPointsComeWithLevelsAndGoWithUpgrades(t *testing.T) {
	blue, _ := duelists()
	points := func() float64 { return fill(t, newModel(), blue)[ezreal].SpellPoints().Number() }
	blue.Replicate(1, dt.Entry(ezreal, dt.Run(3, 1<<13, dt.Counted(3))))
	expect(t, "at level 3", points(), 3)
	blue.Send(builds.SpellUpgraded, ezreal, []byte{0, 1, 2})
	expect(t, "after an upgrade", points(), 2)
	blue.Send(builds.LevelUp, ezreal, []byte{4, 3})
	blue.Replicate(2, dt.Entry(ezreal, dt.Run(3, 1<<13, dt.Counted(4))))
	expect(t, "after a level told twice", points(), 3)
}

func TestClientsWithTheirOwnSyncIDsAreMerged(t *testing.T) {
	blue, purple := duelists()
	sendGold(blue, 900, ezreal, 100)
	blue.Wait(5 * time.Second)
	sendGold(purple, 1, ezreal, 200)
	expect(t, "gold", fill(t, newModel(), blue)[ezreal].Replicated(tables.Gold).Number(), 200)
}

func TestOneWildClockSyncIsNotBelieved(t *testing.T) {
	blue, _ := duelists()
	blue.Sync(1e6)
	sendGold(blue, 1, ezreal, 100)
	blue.Sync(20)
	m := newModel()
	fill(t, m, blue)
	expect(t, "now", m.Now().Seconds, 20)
}

func TestTalliesGiveASideAndCountMinions(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	c.Missed(func() { c.Join("CLASSIC") })
	sendGold(c, 1, ezreal, 100)
	c.Send(builds.ChampionStats, ezreal, dt.Tallies(tables.ClassicTallies, dt.Fields{"side": dt.U32(tables.Purple), "minionsKilled": dt.U32(7)}))
	c.Send(builds.MinionKillCount, 0, dt.U32(ezreal))
	u := fill(t, newModel(), c)[ezreal]
	expect(t, "side", u.Side, tables.Purple)
	expect(t, "minions", u.Tally(tables.Tally("minionsKilled")).Number(), 8)
}

func TestLateCaptureNamesAUnitThatOnlyOneClientSawAppear(t *testing.T) {
	blue, purple := duelists()
	// The capture begins here.
	blue.Datagrams = nil
	for syncID := range uint32(20) {
		blue.Wait(100 * time.Millisecond)
		sendGold(blue, syncID+1, annie, 100)
		if sendGold(purple, syncID+1, annie, 100); syncID == 10 {
			send("EnterSight", annie, dt.Fields{"_appearanceCount": {1}, "appearance[0]._assetSize": {5}, "appearance[0].asset": []byte("Annie")}, purple)
		}
		send("ClockSync", 0, dt.Fields{"elapsed": dt.F32(600)}, blue, purple)
	}
	expect(t, "name", fill(t, newModel(), blue)[annie].Name, "Annie")
}
