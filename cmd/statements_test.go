package cmd

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

const mage, mageTwin, latecomer = 0x40000001, 0x40000002, 0x40000003

// mageInPlay is a client whose match has just begun.
func mageInPlay(version string) *dt.Client {
	c := dt.New().Client(version, 50001).Join("CLASSIC")
	c.Champion(mage, "Annie", "Ada", tables.Blue, c.PlayerID)
	c.Sync(0)
	return c
}

func oneValue(id uint32, group, bit uint8, value []byte) []byte {
	return dt.Entry(id, dt.Run(group, 1<<bit, value))
}

func wantText(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("%q is not in\n%s", part, output)
		}
	}
}

func mageState(t *testing.T, c *dt.Client, args ...string) string {
	t.Helper()
	return succeed(t, append([]string{"state", c.File(t), "-u", "Annie", "--json"}, args...)...)
}

func TestPanelAddsUpAbilityPowerAndClaimsOnlyKnownZeros(t *testing.T) {
	c := mageInPlay("4.20.0.315")
	c.Replicate(1, oneValue(mage, 1, 16, dt.Measured(189)))
	wantText(t, mageState(t, c), `"abilityPower":189,`, `"armor":0,`, `"attackSpeedMod":null,`, `"percentArmorPen":null,`,
		`"maxHealth":null,`, `"castable":null,`, `"neverSent":["armor","magicResist","moveSpeed"]`)
	c.Replicate(2, oneValue(mage, 1, 6, dt.Measured(11)))
	wantText(t, mageState(t, c), `"abilityPower":200,`)
}

func TestSlotsAreNamedByBuildAndLayout(t *testing.T) {
	zeros := func(count int) []byte { return slices.Repeat(dt.Measured(0), count) }
	early := dt.Entry(mage, dt.Run(0, 0x03FFFFFF, zeros(2), make([]byte, 4), zeros(20)))
	late := dt.Entry(mage, dt.Run(0, 0x0FFFFFFF, zeros(2), make([]byte, 6), zeros(20)))
	for _, test := range []struct {
		version string
		spawn   []byte
		want    string
	}{
		{"3.8.0.1", nil, "Q item3 recall slot12"},
		{"3.10.0.1", nil, "Q slot6 slot10 slot12"},
		{"4.13.0.1", nil, "Q item3 trinket slot12"},
		{"4.17.0.1", nil, "Q slot6 slot10 slot12"},
		{"4.17.0.1", early, "Q item3 trinket slot12"},
		{"4.17.0.1", late, "Q item1 item5 trinket"},
		{"4.20.0.315", nil, "Q item1 item5 trinket"},
	} {
		c := mageInPlay(test.version)
		if test.spawn != nil {
			c.Replicate(1, test.spawn)
		}
		c.Replicate(2, oneValue(mage, 0, 2, dt.Counted(1|1<<6|1<<10|1<<12)))
		wantText(t, succeed(t, c.File(t), "-F", "castableSlots"), strings.ReplaceAll(test.want, " ", ", "))
		wantText(t, mageState(t, c), `"castable":["`+strings.ReplaceAll(test.want, " ", `","`)+`"]`)
	}
}

func TestActionStateIsNamedByBuild(t *testing.T) {
	for version, want := range map[string]string{
		"4.13.0.1":   "can attack, not drawn, particles forced, targetable, bit23",
		"4.17.0.1":   "can attack, bit15, bit16, bit22, bit23",
		"4.20.0.315": "can attack, charmed, not drawn, bit22, targetable",
	} {
		c := mageInPlay(version)
		c.Replicate(1, oneValue(mage, 1, 0, dt.Counted(1|3<<15|3<<22)))
		wantText(t, succeed(t, c.File(t), "-F", "actionState"), want)
	}
}

func TestALevelBringsOneSpellPoint(t *testing.T) {
	c := mageInPlay("4.20.0.315")
	c.Replicate(1, oneValue(mage, 3, 13, dt.Counted(7)))
	c.Send(builds.LevelUp, mage, []byte{8, 1})
	c.Replicate(2, oneValue(mage, 3, 13, dt.Counted(7)))
	c.Replicate(3, oneValue(mage, 3, 13, dt.Counted(8)))
	wantText(t, mageState(t, c), `"level":8,"spellPoints":1,`)
	c.Replicate(4, oneValue(mage, 3, 13, dt.Counted(9)))
	wantText(t, mageState(t, c), `"level":9,"spellPoints":2,`)
}

func TestEnterSightBringsAUnitBack(t *testing.T) {
	c := mageInPlay("4.20.0.315")
	c.Replicate(1, oneValue(mage, 0, 0, dt.Measured(10)))
	c.Send(builds.LeaveSight, mage)
	wantText(t, mageState(t, c), `"outOfSight":true`)
	c.Send(builds.EnterSight, mage, dt.Carrying())
	if state := mageState(t, c); strings.Contains(state, "outOfSight") {
		t.Errorf("still out of sight: %s", state)
	}
}

func TestAnOvertakenBatchIsDropped(t *testing.T) {
	for how, dropped := range map[enet.Delivery]bool{enet.Unreliable: true, enet.Reliable: true, enet.Unsequenced: false} {
		c := mageInPlay("4.13.0.1")
		c.Replicate(1, oneValue(mage, 0, 0, dt.Measured(10)))
		late := c.Missed(func() { c.Replicate(2, oneValue(mage, 0, 0, dt.Measured(20))) })
		// What overtakes it need not be a batch.
		c.Payload(builds.Server, builds.TransientChannel, how, c.Message(builds.WaypointGroup, 0, dt.U32(1), dt.U16(0)))
		c.Arrive(late)
		if got := succeed(t, c.File(t), "-F", "gold", "--json"); strings.Contains(got, `"dropped":["gold"]`) != dropped {
			t.Errorf("overtaken by a payload that is %s:\n%s", how, got)
		}
		if dropped {
			wantText(t, mageState(t, c), `"gold":10,`, "came too late")
		}
	}
}

func TestAMessageWaitsBrieflyForItsUnit(t *testing.T) {
	for wait, kind := range map[time.Duration]string{time.Millisecond: "minion", time.Second: "unknown"} {
		c := mageInPlay("4.13.0.1")
		c.Send(builds.LevelUp, latecomer, []byte{2, 0})
		c.Send(builds.GoldGained, mage, dt.U32(mage), dt.U32(latecomer), dt.F32(5))
		c.Send(builds.MustMessage("StopAttack"), latecomer, make([]byte, 5))
		c.Wait(wait)
		c.Minion(latecomer)
		all := succeed(t, c.File(t), "--all", "--json")
		for _, message := range []string{"LevelUp", "GoldGained"} {
			alone := succeed(t, c.File(t), "-m", message, "--json")
			wantText(t, alone, fmt.Sprintf(`{"id":%d,"kind":%q`, latecomer, kind))
			wantText(t, all, alone)
		}
		alone := succeed(t, c.File(t), "-m", "StopAttack", "--json")
		if wantText(t, all, alone); strings.Contains(alone, `"kind":"minion"`) != (kind == "minion") {
			t.Errorf("%v before the creation: %s", wait, alone)
		}
	}
}

func TestAPrintedTimeSelectsItsLine(t *testing.T) {
	for _, seconds := range []float32{42.53, 42.531, 42.538, 60.004, -1.257} {
		c := mageInPlay("4.20.0.315")
		c.Sync(seconds)
		c.Replicate(1, oneValue(mage, 0, 0, dt.Measured(77)))
		file := c.File(t)
		table := succeed(t, file, "-F", "gold")
		printed := strings.Fields(strings.Split(table, "\n")[1])[0]
		wantText(t, succeed(t, file, "-F", "gold", "--from="+printed, "--to="+printed), table)
		if seconds > 0 {
			r := run(t, "state", file, "--at", printed, "--json")
			if wantText(t, r.stdout, `"gold":77`); strings.Contains(r.stderr, "before the time") {
				t.Errorf("--at %s: %s", printed, r.stderr)
			}
		}
	}
}

func TestTheChartKeepsABriefLowAndHigh(t *testing.T) {
	for _, moment := range []float32{0.2, 301.3, 304.1, 307.7, 599.7} {
		c := mageInPlay("4.20.0.315")
		for i, step := range [][2]float32{{0, 500}, {moment, 0}, {moment + 0.05, 1000}, {moment + 0.1, 500}, {600, 500}} {
			c.Sync(step[0])
			c.Replicate(uint32(i+1), oneValue(mage, 3, 0, dt.Measured(step[1])))
		}
		chart := strings.ReplaceAll(succeed(t, "timeline", c.File(t), "-F", "health"), "┼", "┤")
		wantText(t, chart, " 0 ┤", "1000 ┤")
	}
}

func TestNamesakesHaveTheirOwnColumns(t *testing.T) {
	for player, want := range map[string][]string{"Bo": {"Annie (Ada)", "Annie (Bo)"}, "Ada": {"Annie 1", "Annie 2"}} {
		c := mageInPlay("4.20.0.315")
		c.Champion(mageTwin, "Annie", player, tables.Purple, 0)
		for _, id := range []uint32{mage, mageTwin} {
			c.Replicate(1, oneValue(id, 0, 0, dt.Measured(5)))
			c.Send(builds.ChampionStats, id, dt.Tallies(tables.ClassicTallies, nil))
		}
		c.Sync(20)
		for heading, args := range map[string][]string{"PANEL": {"state"}, "TALLY": {"scoreboard", "--all"}, "CLOCK": {"timeline", "-F", "gold", "--every", "10"}} {
			_, rest, _ := strings.Cut(succeed(t, append(args, c.File(t))...), heading)
			titles, _, _ := strings.Cut(rest, "\n")
			wantText(t, titles, want...)
		}
	}
}

func TestCheckNeedsTheServersSide(t *testing.T) {
	c := mageInPlay("4.20.0.315")
	c.Datagrams = slices.DeleteFunc(c.Datagrams, func(d capture.Datagram) bool { return d.Src == c.Server })
	r := run(t, "check", c.File(t))
	if wantText(t, r.stderr, "no message from the server"); r.status != 2 {
		t.Errorf("exit status %d", r.status)
	}
}

func TestSyncOrderCountsTheValuesThatDiffer(t *testing.T) {
	c := mageInPlay("4.20.0.315")
	for _, gold := range []float32{10, 20, 20, 10} {
		c.Replicate(5, dt.Entry(mage, dt.Run(0, 3, dt.Measured(gold), dt.Measured(1))))
	}
	wantText(t, run(t, "check", c.File(t), "--json").stdout, `"count":3,"dropped":6,"differing":2,`)
	wantText(t, run(t, "check", c.File(t)).stdout, "what the client holds: 2 of 6")
}
