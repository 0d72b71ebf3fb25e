package dissect_test

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	raw, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

func event(c *dt.Client, payload []byte) {
	c.Payload(builds.Server, builds.EventsChannel, enet.Reliable, payload)
}

// The commands here are written out, so that they test the command map too.
func TestLayoutsByBuild(t *testing.T) {
	for _, test := range []struct{ version, payload, want string }{
		{"4.10.0.379", "3e 19000040 0502", "LevelUp level=5 pointsToSpend=2"},
		{"4.11.0.386", "3f 19000040 0502", "LevelUp level=5 pointsToSpend=2"},
		{"3.10.0.237", "3e 19000040 0502", "LevelUp level=5 pointsToSpend=2"},
		{"1.0.0.126", "45 19000040 0502", "LevelUp level=5 pointsToSpend=2"},
		{"4.10.0.379", "fe 19000040 1301 08", "ResourceKindChanged kind=ferocity"},
		{"4.11.0.386", "fe 19000040 1301 08", "ResourceKindChanged kind=gnarFury"},
		{"4.11.0.386", "fe 19000040 1301 63", "ResourceKindChanged kind=99"},
		{"3.5.0.1", "fe 19000040 1301 08", "Unknown unread=3 bytes"},
		{"4.2.0.2718", "fe 00000000 1f01 19000040", "Unknown unread=4 bytes"},
		{"4.3.0.495", "fe 00000000 1f01 19000040", "MinionKillCount champion=Ezreal (Ada)"},
		{"4.19.0.1", "ce 19000040 01", "HealthBar flags=1"},
		{"4.19.0.1", "ce 19000040 03 02 c8000000", "HealthBar flags=3 barType=2 side=200"},
		{"4.20.0.315", "ce 19000040 01 02", "HealthBar flags=1 barType=2"},
		{"4.20.0.315", "ce 19000040 01", "HealthBar error: the body is too short for its barType"},
		{"4.20.0.315", "d9 00000000 19000040 02 07 01 00002042 0000c842", "ScoreAdded champion=Ezreal (Ada) category=combat event=7 flags=1 points=40 total=100"},
		{"4.20.0.315", "fe 00000000 1a01 02000000 6869", `GoldSourcesLog length=2 text="hi"`},
		{"4.20.0.315", "fe 00000000 1a01 ffffffff", `GoldSourcesLog length=4294967295 text=""`},
		{"4.20.0.315", "fe 00000000 1a01 09000000 6869", "GoldSourcesLog error: the body is too short for its text"},
		{"4.20.0.315", "22 00000000 19000040 00000000 0000c841", "GoldGained unit=Ezreal (Ada) source=unknown 0x0 amount=25"},
		{"4.20.0.315", "c4 00000000 01000000 02 00 19000040", "Replication error: the body ends before its last unit does"},
		{"4.20.0.315", "22 0000", "Unknown error: the payload ends inside the message's header"},
	} {
		c := joined(test.version)
		event(c, unhex(t, test.payload))
		gain(c, 1)
		expect(t, read(t, c.Capture).lines, test.want, gained(1)[0])
	}
}

// placed is a body with bytes at offsets that are written out here, apart from the layouts.
func placed(size int, parts map[int]string) []byte {
	body := make([]byte, size)
	for offset, text := range parts {
		copy(body[offset:], text)
	}
	return body
}

func TestCreations(t *testing.T) {
	const id, idBytes, side200 = 0x40000777, "\x77\x07\x00\x40", "\xc8\x00"
	for _, test := range []struct {
		version string
		message *builds.Message
		body    []byte
		want    string
	}{
		{"4.17.0.267", builds.CreateChampion, placed(195, map[int]string{0: idBytes, 10: "\x02", 18: "Zoë\x00junk", 146: "Annie"}), "champion Annie (Zoë) 100"},
		{"4.18.0.271", builds.CreateChampion, placed(198, map[int]string{0: idBytes, 10: "\x02", 17: "Zoë", 145: "Annie"}), "champion Annie (Zoë) 200"},
		{"1.0.0.126", builds.CreateChampion, placed(98, map[int]string{0: idBytes, 10: "\x01", 18: "Zoë", 58: "Annie"}), "champion Annie (Zoë) 100"},
		{"4.20.0.315", builds.SpawnBot, placed(152, map[int]string{0: idBytes, 18: "\xc8\x02", 24: "Bot", 88: "Ashe"}), "champion Ashe (Bot) 200"},
		{"4.8.0.189", builds.CreateNeutral, placed(401, map[int]string{0: idBytes, 105: "Dragon", 361: "\x2c\x01"}), "minion Dragon 300"},
		{"4.9.0.239", builds.CreateNeutral, placed(337, map[int]string{0: idBytes, 105: "Dragon", 297: "\x2c\x01"}), "minion Dragon 300"},
		{"3.8.0.154", builds.SpawnUnit, placed(163, map[int]string{0: idBytes, 25: "\xc8\x04", 99: "Ward"}), "minion Ward 200"},
		{"4.17.0.267", builds.SpawnUnit, placed(173, map[int]string{0: idBytes, 29: "\xc8\x04", 103: "Ward"}), "minion Ward 200"},
		{"4.18.0.271", builds.SpawnUnit, placed(174, map[int]string{0: idBytes, 29: side200, 104: "Ward"}), "minion Ward 200"},
		{"4.17.0.267", builds.MapProp, placed(190, map[int]string{0: idBytes, 57: side200, 126: "Yonkey"}), "prop Yonkey 200"},
		{"4.18.0.271", builds.MapProp, placed(193, map[int]string{0: idBytes, 57: side200, 129: "Yonkey"}), "prop Yonkey 200"},
		{"4.14.0.362", builds.SpawnTurret, placed(151, map[int]string{0: idBytes, 73: "Sun", 149: side200}), "turret Sun 200"},
		{"4.15.0.238", builds.SpawnTurret, placed(155, map[int]string{0: idBytes, 73: "Sun", 153: side200}), "turret Sun 200"},
		{"4.19.0.1", builds.SpawnTurret, placed(159, map[int]string{0: idBytes, 73: "Sun", 157: side200}), "turret Sun 200"},
		{"4.20.0.315", builds.SpawnTurret, placed(160, map[int]string{0: idBytes, 73: "Sun", 158: side200}), "turret Sun 200"},
		{"4.20.0.315", builds.SpawnPet, placed(302, map[int]string{0: "\x19\x00\x00\x40", 25: side200, 165: "Tibbers"}), "minion Tibbers 200"},
		{"3.10.0.237", builds.SpawnPet, placed(298, map[int]string{0: "\x19\x00\x00\x40", 161: "Tibbers"}), "minion Tibbers 100"},
		{"4.20.0.315", builds.CreateTurret, placed(74, map[int]string{0: idBytes, 5: "Turret_T1_C_06_A"}), "turret blue top inhibitor turret 100"},
		{"4.12.0.356", builds.SpawnFromBarracks, placed(16, map[int]string{0: idBytes, 5: "\xe8\x00\xba\xff", 10: "\x01"}), "minion purple mid caster minion 200"},
		{"4.13.0.265", builds.SpawnFromBarracks, placed(16, map[int]string{0: idBytes, 5: "\xe8\x00\xba\xff", 10: "\x01"}), "minion purple mid melee minion 200"},
		{"4.15.0.238", builds.SpawnFromBarracks, placed(16, map[int]string{0: idBytes, 5: "\xe8\x00\xba\xff", 10: "\x01"}), "minion purple mid lane minion 200"},
	} {
		c := joined(test.version)
		c.Send(test.message, id, test.body)
		u := read(t, c.Capture).conns[0].Unit(id)
		if got := fmt.Sprint(u.Kind, " ", u, " ", u.Side); got != test.want {
			t.Errorf("%s in %s: got %q, want %q", test.message, test.version, got, test.want)
		}
	}
}

func TestTeamChanged(t *testing.T) {
	c := joined("4.20.0.315")
	c.Send(builds.TeamChanged, 0, dt.U32(minion), dt.U32(tables.Purple))
	if side := read(t, c.Capture).conns[0].Unit(minion).Side; side != tables.Purple {
		t.Errorf("side is %d", side)
	}
}

func TestContainer(t *testing.T) {
	c := joined("4.20.0.315")
	event(c, unhex(t, "ff 03 07 3f 19000040 0201 0b 01 0301 0e fe ff 1201 1e"))
	event(c, unhex(t, "ff 02 07 3f 19000040 0401 0b 01 05"))
	long := c.Message(builds.GoldSourcesLog, 0, dt.U32(70), []byte(strings.Repeat("x", 70)))
	event(c, dt.Container(long, long))
	logged := fmt.Sprintf("GoldSourcesLog length=70 text=%q", strings.Repeat("x", 70))
	expect(t, read(t, c.Capture).lines,
		"LevelUp level=2 pointsToSpend=1", "LevelUp level=3 pointsToSpend=1", "LevelCap cap=30",
		"LevelUp level=4 pointsToSpend=1", "Unknown error: the container's entries do not end on its length",
		logged, logged)
}

func TestMessagesInsideEnterSight(t *testing.T) {
	const id = 0x40000777
	for version, dirt := range map[string]byte{"3.10.0.237": 0xF8, "4.17.0.267": 0xE0, "4.20.0.315": 0} {
		c := joined(version)
		body := dt.Carrying(c.Message(builds.CreateTurret, id, c.Body(builds.CreateTurret, dt.Fields{"turret": dt.U32(id)})))
		body[1] |= dirt
		event(c, dt.Container(c.Message(builds.EnterSight, id, body)))
		c.Replicate(1, dt.Entry(id, dt.Run(5, 1, n(1))))
		expect(t, read(t, c.Capture).lines, "turret targetable=1")
	}
}

func TestNestingIsLimited(t *testing.T) {
	c := joined("4.20.0.315")
	message := c.Message(builds.LevelCap, hero, []byte{6})
	for range 1000 {
		message = c.Message(builds.EnterSight, hero, dt.Carrying(message))
	}
	event(c, message)
	expect(t, read(t, c.Capture).lines, fmt.Sprintf("Unknown error: messages lie inside one another deeper than the limit of %d", dissect.MaxNesting))
}

func TestEnterSightLabelsAUnitThatWasNotCreated(t *testing.T) {
	const id = 0x40000777
	c := joined("4.20.0.315")
	c.SendFields(builds.EnterSight, id, dt.Fields{
		"_itemCount": {1}, "_appearanceCount": {1}, "appearance[0]._assetSize": {5}, "appearance[0].asset": []byte("Annie"),
	})
	if u := read(t, c.Capture).conns[0].Unit(id); u.Name != "Annie" || u.Kind != tables.Unknown {
		t.Errorf("got %+v", u)
	}
}

func TestEnterSightDoesNotLabelEarlierMessagesThatWereHeld(t *testing.T) {
	const id = 0x40000777
	c := joined("4.20.0.315")
	c.Replicate(1, dt.Entry(minion+1, dt.Run(1, 1, dt.Measured(5))))
	c.Send(builds.GoldGained, id, dt.U32(id), dt.U32(0), dt.F32(1))
	c.SendFields(builds.EnterSight, id, dt.Fields{"_appearanceCount": {1}, "appearance[0]._assetSize": {5}, "appearance[0].asset": []byte("Annie")})
	c.Send(builds.GoldGained, id, dt.U32(id), dt.U32(0), dt.F32(2))
	lines := read(t, c.Capture).lines
	if len(lines) != 3 || strings.Contains(lines[1], "Annie") || !strings.Contains(lines[2], "Annie") {
		t.Errorf("got %q", lines)
	}
}

func TestTallies(t *testing.T) {
	values := dt.Fields{
		"assists": dt.U32(3), "goldEarned": dt.F32(475.5), "name": []byte("Zoë"), "deaths": dt.U32(2), "side": dt.U32(200), "win": []byte("Win"),
	}
	const want = ` assists=3 goldEarned=475.5 name="Zoë" deaths=2 side=200 win="Win"`
	for _, test := range []struct {
		version, mode string
		list          *tables.TallyList
		count, size   int
		other         bool
	}{
		{"4.20.0.315", "CLASSIC", tables.ClassicTallies, 76, 300, false},
		{"4.20.0.315", "ARAM", tables.ARAMTallies, 74, 292, false},
		{"4.20.0.315", "FirstBlood", tables.ARAMTallies, 74, 292, false},
		{"4.20.0.315", "TUTORIAL", tables.TutorialTallies, 63, 248, false},
		{"4.20.0.315", "ODIN", tables.DominionTallies, 75, 296, false},
		{"4.13.0.265", "CLASSIC", tables.Classic412Tallies, 74, 292, false},
		{"4.15.0.238", "CLASSIC", tables.ClassicTallies, 76, 300, false},
		{"3.8.0.154", "CLASSIC", tables.Classic38Tallies, 73, 288, false},
		{"4.20.0.315", "ODIN", tables.ClassicTallies, 76, 300, true},
		// Two lists have this length, so the content has to choose.
		{"4.20.0.315", "CLASSIC", tables.Classic412Tallies, 74, 292, true},
		{"4.20.0.315", "CLASSIC", tables.ARAMTallies, 74, 292, true},
	} {
		t.Run(test.version+test.mode+test.list.Name, func(t *testing.T) {
			c := dt.New().Client(test.version, 1).Join(test.mode)
			c.Send(builds.ChampionStats, hero, dt.Tallies(test.list, values))
			r := read(t, c.Capture)
			expect(t, r.lines, fmt.Sprintf("ChampionStats size=%d%s", 4+test.size+len("ZoëWin"), want))
			if len(test.list.Fields) != test.count || (r.conns[0].Problems.OtherTallies == 1) != test.other {
				t.Errorf("%d tallies, %+v", len(test.list.Fields), r.conns[0].Problems)
			}
		})
	}
}

func TestTalliesThatNoListFits(t *testing.T) {
	c := joined("4.20.0.315")
	c.Send(builds.ChampionStats, hero, dt.Tallies(tables.ARAMTallies, nil))
	c.Send(builds.ChampionStats, hero, slices.Concat(dt.Tallies(tables.ClassicTallies, dt.Fields{"assists": dt.U32(1)}), []byte{1, 2, 3}))
	expect(t, read(t, c.Capture).lines, "ChampionStats error: "+dissect.ErrTallies.Error(), "ChampionStats size=304 unread=3 bytes assists=1")

	// A neighbour's list is not used.
	c = joined("3.10.0.237")
	c.Send(builds.ChampionStats, hero, dt.Tallies(tables.Classic38Tallies, dt.Fields{"assists": dt.U32(1)}))
	expect(t, read(t, c.Capture).lines, "ChampionStats size=292 values=288 bytes")
}
