package dissect_test

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

func TestEveryBuildIsDetected(t *testing.T) {
	for _, patch := range builds.Patches() {
		version := patch.String()
		if patch > builds.Everything.From {
			version += ".0.77"
		}
		c := joined(version)
		gain(c, 9)
		r := read(t, c.Capture)
		expect(t, r.lines, gained(9)...)
		if got := r.conns[0]; got.Build.From != patch || got.Version != version || got.BuildFrom != dissect.FromClientVersion ||
			got.Map != 1 || got.Mode != "CLASSIC" || got.Champion.Name != "Ezreal" || (len(r.notices) == 0) != got.Build.Shows(builds.UnitTablesFact) {
			t.Errorf("%s: got %s (%s) from %s, map %d %s, %q", version, got.Build, got.Version, got.BuildFrom, got.Map, got.Mode, r.notices)
		}
	}
}

func TestBuildWithoutTablesIsNamedAndNotRead(t *testing.T) {
	for version, like := range map[string]string{"5.1.0.200": "4.20.0.315", "1.0.0.136": "1.0.0.126"} {
		c := dt.New().Client(like, 1)
		c.Version = version
		gain(c.Join("CLASSIC"), 5)
		r := read(t, c.Capture)
		expectNotice(t, r, "build "+version+" has no tables")
		if r.conns[0].Readable() || slices.ContainsFunc(r.lines, func(line string) bool { return !strings.HasPrefix(line, "Unknown") }) {
			t.Errorf("%s was read: %q", version, r.lines)
		}
	}
}

func TestEachConnectionFindsItsKey(t *testing.T) {
	const unknownKey = "bm9ib2R5IGhhcyB0aGlzIQ=="
	capture := dt.New()
	for i, key := range []string{dt.OtherKey, unknownKey, dt.PublishedKey, ""} {
		c := capture.Client("4.20.0.315", uint16(50000+i))
		c.Key = key
		c.Join("CLASSIC").Champion(hero, "Ezreal", "Ada", tables.Blue, 0)
		gain(c, float32(i))
	}
	r := read(t, capture, dt.OtherKey)
	expect(t, r.lines, gained(0, 2, 3)...)
	expectNotice(t, r, "no key fits")
	for i, want := range []dissect.KeyState{dissect.KeyGiven, dissect.NoKeyFits, dissect.KeyPublished, dissect.KeyNotNeeded} {
		if got := r.conns[i]; got.Key != want || got.Version != "4.20.0.315" || got.Match.Number != 1 {
			t.Errorf("%s: key %s, version %s, match %d", got, got.Key, got.Version, got.Match.Number)
		}
	}
}

// midMatch is a capture that lacks the joining.
func midMatch(version, key string) *dt.Client {
	c := dt.New().Client(version, 50000)
	c.Key = key
	c.Missed(func() { c.Join("CLASSIC") })
	return c
}

func TestCaptureThatStartsMidMatch(t *testing.T) {
	for version, want := range map[string]string{
		"4.20.0.315": "4.20", "4.13.0.265": "4.11-4.19", "4.4.0.1858": "4.1-4.10", "3.8.0.154": "3.03-3.15",
	} {
		c := midMatch(version, dt.OtherKey)
		for i := range 5 {
			c.Replicate(uint32(i+1), gold(475))
			c.Send(builds.MustMessage("WaypointGroup"), 0, dt.U32(uint32(i)))
		}
		r := read(t, c.Capture, "00112233445566778899aabbccddeeff", dt.OtherKey)
		expect(t, r.lines, slices.Repeat([]string{"champion? gold=475"}, 5)...)
		expectNotice(t, r, want)
		if got := r.conns[0]; got.Build.String() != want || got.Client != c.Address {
			t.Errorf("%s: got %s for %s", version, got.Build, got.Client)
		}
	}
}

func TestMidMatchStockHeader(t *testing.T) {
	c := midMatch("1.0.0.126", dt.PublishedKey)
	c.Replicate(1, dt.Entry(hero, dt.FixedRun(0, 2, dt.F32(475))))
	expect(t, read(t, c.Capture).lines, "champion? gold=475")
}

func TestMidMatchDoesNotGuessTheChampionLayout(t *testing.T) {
	c := midMatch("4.13.0.265", dt.PublishedKey)
	c.Replicate(1, dt.Entry(hero, dt.Run(0, 1<<8, m(60))))
	c.Replicate(2, dt.Entry(hero, dt.Run(0, 1<<6|1<<8, m(28), m(60))))
	c.Wait(time.Minute / 2)
	c.Replicate(3, dt.Entry(hero, dt.Run(0, 1<<8, m(60))))
	expect(t, read(t, c.Capture).lines, "champion? g0b8=60", "champion? spellCost0=28 spellCost2=60", "champion? spellCost2=60")
}

func TestMidMatchWithTheWrongKeyPrintsNothing(t *testing.T) {
	c := midMatch("4.13.0.265", dt.OtherKey)
	for i := range 2000 {
		c.Send(builds.LevelUp, uint32(hero+i), []byte{1, 2, 3, 4})
	}
	r := read(t, c.Capture)
	expect(t, r.lines)
	expectNotice(t, r, "no key fits")
}

func TestUnrelatedUDPIsNoGame(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	c := joined("4.13.0.265")
	for range 50000 {
		noise := make([]byte, random.IntN(40))
		for i := range noise {
			// Small numbers are what ENet's commands are made of.
			noise[i] = byte(random.IntN([]int{2, 10, 256}[random.IntN(3)]))
		}
		c.Add(netip.AddrPortFrom(c.Address.Addr(), uint16(1+random.IntN(20))), c.Server, noise)
	}
	gain(c, 1)
	r := read(t, c.Capture)
	if expect(t, r.lines, gained(1)...); len(r.conns) != 1 {
		for _, c := range r.conns {
			t.Errorf("%s: %+v, key %s", c, c.Transport, c.Key)
		}
	}
}

func TestAnotherProgramsENetIsNoGame(t *testing.T) {
	c := dt.New().Client("1.0.0.126", 1)
	c.Handshake()
	for i := range 100 {
		c.Clear(builds.Client, builds.RequestsChannel, enet.Reliable, fmt.Appendf(nil, "hello %d", i))
	}
	if r := read(t, c.Capture); len(r.conns) != 0 {
		for _, c := range r.conns {
			t.Errorf("%s: %+v, key %s", c, c.Transport, c.Key)
		}
	}
}

func matchNumbers(r reading) (numbers []int) {
	slices.SortFunc(r.conns, func(a, b *dissect.Connection) int { return a.Number - b.Number })
	for _, c := range r.conns {
		numbers = append(numbers, c.Match.Number)
	}
	return numbers
}

func TestMatches(t *testing.T) {
	otherPlayer := func(c *dt.Client) *dt.Client { return c.Client(c.Version, 50001) }
	for name, test := range map[string]struct {
		next func(first *dt.Client)
		want []int
	}{
		"overlapping connections": {func(c *dt.Client) { otherPlayer(c).Join("CLASSIC") }, []int{1, 1}},
		"a late joiner":           {func(c *dt.Client) { c.Wait(30 * time.Second); otherPlayer(c).Join("CLASSIC") }, []int{1, 1}},
		"another server": {func(c *dt.Client) {
			other := otherPlayer(c)
			other.Server = netip.MustParseAddrPort("198.51.100.7:5120")
			other.Join("CLASSIC")
		}, []int{1, 2}},
		"from the top after a Disconnect": {func(c *dt.Client) { c.Disconnect(); otherPlayer(c).Join("CLASSIC") }, []int{1, 2}},
		"from the top on the same ports":  {func(c *dt.Client) { c.Wait(3 * time.Second); c.Join("CLASSIC") }, []int{1, 2}},
		"the same, at once":               {func(c *dt.Client) { c.Disconnect(); c.Join("CLASSIC") }, []int{1, 2}},
		"a server that was killed": {func(c *dt.Client) {
			c.Wait(5 * time.Second)
			again := otherPlayer(c)
			again.PlayerID = c.PlayerID
			again.Join("CLASSIC")
		}, []int{1, 2}},
		"a restarted client while another plays": {func(c *dt.Client) {
			otherPlayer(c).Join("CLASSIC")
			c.Disconnect()
			c.Join("CLASSIC")
		}, []int{1, 1, 1}},
		"a new champion after a Disconnect": {func(c *dt.Client) {
			c.Disconnect()
			c.Connect()
			c.Champion(hero, "Annie", "Bo", tables.Blue, 0)
		}, []int{1, 2}},
		"a reconnect":               {func(c *dt.Client) { c.Disconnect(); c.Wait(20 * time.Second); c.Connect(); gain(c, 1) }, []int{1, 1}},
		"a reconnect after minutes": {func(c *dt.Client) { c.Disconnect(); c.Wait(2 * time.Minute); c.Connect(); gain(c, 1) }, []int{1, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			c := joined("4.20.0.315")
			test.next(c)
			r := read(t, c.Capture)
			if got := matchNumbers(r); !slices.Equal(got, test.want) || r.matches != slices.Max(got) {
				t.Errorf("got %v and %d ends, want %v", got, r.matches, test.want)
			}
		})
	}
}

func TestReconnectKeepsTheBuildAndTheUnits(t *testing.T) {
	// This build's Register does not state it.
	c := joined("4.4.0.1858")
	c.Wait(10 * time.Second)
	c.Connect()
	c.Send(builds.ReconnectedInMatch, 0)
	c.Replicate(1, dt.Entry(minion, dt.Run(1, 1, m(7))))
	gain(c, 2)
	r := read(t, c.Capture)
	expect(t, r.lines, "minion health=7", gained(2)[0])
	if got := r.conns[1]; got.Build.String() != "4.4" || got.Mode != "CLASSIC" || !got.Resumed || got.Champion == nil {
		t.Errorf("got build %s, mode %q", got.Build, got.Mode)
	}
}

func TestNewMatchForgetsTheUnits(t *testing.T) {
	c := joined("4.20.0.315")
	c.Disconnect()
	c.Join("CLASSIC").Replicate(1, dt.Entry(minion, dt.Run(1, 1, m(7))))
	expect(t, read(t, c.Capture).lines, "unknown g1b0=7")
}

func TestDoublingAndReorderingKeepTheMessages(t *testing.T) {
	c := joined("4.13.0.265")
	c.MTU = 100
	for i := range 300 {
		gain(c, float32(i))
		c.Replicate(uint32(i+1), gold(float32(i)))
		c.Payload(builds.Server, builds.TransientChannel, enet.Unsequenced, c.Message(builds.StatTick, 0, dt.F32(float32(i))))
		if i%50 == 0 {
			c.Send(builds.ChampionStats, hero, dt.Tallies(tables.Classic412Tallies, dt.Fields{"assists": dt.U32(uint32(i))}))
		}
	}
	c.Disconnect()
	want := slices.Sorted(slices.Values(read(t, c.Capture).lines))
	if len(want) != 906 {
		t.Fatalf("the clean capture has %d messages", len(want))
	}
	for seed := range uint64(40) {
		random, rough := rand.New(rand.NewPCG(seed, 5)), dt.New()
		datagrams := slices.Clone(c.Datagrams)
		for range 200 {
			at := random.IntN(len(datagrams))
			datagrams = slices.Insert(datagrams, min(at+random.IntN(100), len(datagrams)), datagrams[at])
		}
		for range 400 {
			a := random.IntN(len(datagrams))
			b := min(a+random.IntN(6), len(datagrams)-1)
			datagrams[a], datagrams[b] = datagrams[b], datagrams[a]
		}
		for i := range datagrams {
			rough.Wait(time.Millisecond)
			rough.Arrive(datagrams[i : i+1])
		}
		r := read(t, rough)
		if expect(t, slices.Sorted(slices.Values(r.lines)), want...); t.Failed() || len(r.conns) != 1 || len(r.conns[0].Caveats()) > 0 {
			t.Fatalf("seed %d: %d connections, %q", seed, len(r.conns), r.conns[0].Caveats())
		}
	}
}

func TestTooManyUnitsAreRefused(t *testing.T) {
	c := joined("4.20.0.315")
	entries := make([][]byte, 190)
	for id := uint32(0); id <= dissect.MaxUnits; {
		for i := range entries {
			id++
			entries[i] = dt.Entry(id)
		}
		c.Replicate(id, entries...)
	}
	if _, err := readBytes(t, c.Pcap()); err == nil || !strings.Contains(err.Error(), "limit of 500000 units") {
		t.Errorf("got %v", err)
	}
}

func TestMidMatchDoesNotGuessBetweenSeasons(t *testing.T) {
	// 3.x and 4.11 give Replication one number, and this bit two meanings.
	armor := dt.Entry(hero, dt.Run(0, 1, m(475)), dt.Run(1, 1<<9, m(30)))
	c := midMatch("4.13.0.265", dt.PublishedKey)
	c.Replicate(1, armor)
	c.Wait(time.Minute / 2)
	c.Replicate(2, armor)
	c.Send(builds.MustMessage("WaypointGroup"), 0, dt.U32(1))
	c.Replicate(3, armor)
	r := read(t, c.Capture)
	expect(t, r.lines, "champion? gold=475 g1b9=30", "champion? gold=475 g1b9=30", "champion? gold=475 armor=30")
	expectNotice(t, r, "4.11-4.19 or 3.03-3.15")
}

func TestCreationsTellTheCommandMap(t *testing.T) {
	c := midMatch("3.10.0.237", dt.PublishedKey)
	c.Champion(hero, "Ezreal", "Ada", tables.Blue, 0)
	c.Replicate(1, gold(475))
	gain(c, 1)
	expect(t, read(t, c.Capture).lines, "champion gold=475", gained(1)[0])
}

func TestReconnectKeepsABuildThatTheTrafficWouldNotTell(t *testing.T) {
	c := joined("3.10.0.237")
	c.Wait(10 * time.Second)
	c.Connect()
	c.Replicate(1, dt.Entry(hero, dt.Run(1, 1<<8, m(30))))
	expect(t, read(t, c.Capture).lines, "champion armor=30")
}

func TestNewConnectionOnTheSamePortsIsNotTakenForRepeats(t *testing.T) {
	for name, test := range map[string]struct {
		wait   time.Duration
		missed int
	}{
		"at once, with the same handshake": {0, 0},
		"without its handshake":            {20 * time.Second, 2},
		"without its Register either":      {20 * time.Second, 3},
	} {
		t.Run(name, func(t *testing.T) {
			c := joined("4.20.0.315")
			gain(c, 1)
			c.Wait(test.wait)
			c.Arrive(c.Missed(func() { c.Join("ARAM") })[test.missed:])
			c.Champion(hero, "Annie", "Bo", tables.Blue, 0)
			gain(c, 2)
			expect(t, read(t, c.Capture).lines, gained(1)[0], "ExperienceGained unit=Annie (Bo) amount=2")
		})
	}
}

func TestFewMessagesFindTheirKey(t *testing.T) {
	const want = "GoldGained unit=unknown 0x40000019 source=unknown 0x40000100 amount=5"
	c := midMatch("4.20.0.315", dt.OtherKey)
	c.Send(builds.GoldGained, hero, dt.U32(hero), dt.U32(minion), dt.F32(5))
	expect(t, read(t, c.Capture, dt.OtherKey).lines, want)

	// After a silence, the key that the client had counts for much.
	c = joined("4.20.0.315")
	c.Wait(enet.MaxSilence + time.Second)
	c.Send(builds.LevelCap, hero, []byte{6})
	expect(t, read(t, c.Capture).lines, "LevelCap cap=6")
}

func TestStrayTimeOnOtherTrafficEndsNothing(t *testing.T) {
	c := joined("4.20.0.315")
	c.Wait(time.Hour)
	c.Add(netip.MustParseAddrPort("192.0.2.1:53"), c.Address, []byte("not the game"))
	c.Wait(-time.Hour)
	gain(c, 1)
	if r := read(t, c.Capture); len(r.conns) != 1 {
		t.Errorf("%d connections", len(r.conns))
	}
}
