package dissect_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

// These tests do to real traffic what happens to people's captures, and expect it to read as the clean traffic does.

type traffic []capture.Datagram

func (t *traffic) Idle() {}
func (t *traffic) Datagram(d *capture.Datagram) {
	*t = append(*t, *d)
	(*t)[len(*t)-1].Payload = slices.Clone(d.Payload)
}

var (
	duelOnce sync.Once
	duelAll  traffic
)

// duel is the first half minute of the sample, which has two clients.
func duel(t *testing.T) traffic {
	duelOnce.Do(func() {
		file, err := os.Open(dt.Duel())
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = file.Close() }()
		if err := new(capture.Reader).Read(capture.NewStream(t.Context(), file, nil), &duelAll); err != nil {
			t.Fatal(err)
		}
	})
	return slices.Clone(duelAll[:6000])
}

func (t traffic) end() time.Time { return t[len(t)-1].Time }

// from is the same traffic from another time on.
func (t traffic) from(start time.Time) traffic {
	moved := slices.Clone(t)
	for i := range moved {
		moved[i].Time = start.Add(t[i].Time.Sub(t[0].Time))
	}
	return moved
}

const duelPort = 5119

func fromServer(d capture.Datagram) bool { return d.Src.Port() == duelPort }

// addressed is the same traffic under other addresses.
func (t traffic) addressed(change func(client, server *netip.AddrPort)) traffic {
	t = slices.Clone(t)
	for i := range t {
		if d := &t[i]; fromServer(*d) {
			change(&d.Dst, &d.Src)
		} else {
			change(&d.Src, &d.Dst)
		}
	}
	return t
}

func otherPorts(client, _ *netip.AddrPort) {
	*client = netip.AddrPortFrom(client.Addr(), client.Port()+1)
}

func samePorts(_, _ *netip.AddrPort) {}

// resent is the clients' last datagram, again and again.
func (t traffic) resent(every, until time.Duration) (again traffic) {
	last := slices.DeleteFunc(slices.Clone(t), fromServer)
	for after := every; after < until; after += every {
		again = append(again, last[len(last)-1:].from(t.end().Add(after))...)
	}
	return again
}

func merged(parts ...traffic) traffic {
	all := slices.Concat(parts...)
	slices.SortStableFunc(all, func(a, b capture.Datagram) int { return a.Time.Compare(b.Time) })
	return all
}

func (t traffic) capture() *dt.Capture { return &dt.Capture{Datagrams: t} }

func expectSameLines(t *testing.T, got reading, want ...reading) {
	t.Helper()
	var lines []string
	for _, r := range want {
		lines = append(lines, r.lines...)
	}
	if slices.Sort(lines); len(lines) == 0 || !slices.Equal(slices.Sorted(slices.Values(got.lines)), lines) {
		t.Errorf("got %d lines that are not the %d of the clean traffic", len(got.lines), len(lines))
	}
}

func expectMatches(t *testing.T, r reading, want ...int) {
	t.Helper()
	if got := matchNumbers(r); !slices.Equal(got, want) || r.matches != slices.Max(want) {
		t.Errorf("the connections are of matches %v, of which %d ended; want %v", got, r.matches, want)
	}
}

func TestCaptureThatStartsInsideTheNextMatchInheritsNothing(t *testing.T) {
	all := duel(t)
	for name, parts := range map[string][2]traffic{"further on": {all[:2000], all[4500:]}, "further back": {all, all[2000:3500]}} {
		for ports, change := range map[string]func(_, _ *netip.AddrPort){"same": samePorts, "other": otherPorts} {
			for _, gap := range []time.Duration{time.Millisecond, 30 * time.Second, 10 * time.Minute} {
				t.Run(fmt.Sprint(name, ", ", ports, " ports, ", gap), func(t *testing.T) {
					first, second := parts[0], parts[1].addressed(change).from(parts[0].end().Add(gap))
					r := read(t, merged(first, second).capture())
					expectSameLines(t, r, read(t, first.capture()), read(t, second.capture()))
					expectMatches(t, r, 1, 1, 2, 2)
				})
			}
		}
	}
}

func TestNextMatchOnTheSamePortsWhoseHeaderClocksAgree(t *testing.T) {
	const round = 65536 * time.Millisecond // of the clock in a datagram's header
	all := duel(t)
	for _, start := range []int{2000, 2001, 2500, 3000, 4000} {
		for _, rounds := range []time.Duration{0, 1, 5} {
			t.Run(fmt.Sprint("from ", start, ", ", int(rounds), " rounds later"), func(t *testing.T) {
				second := all[start : start+1500]
				second = second.from(second[0].Time.Add(all.end().Sub(second[0].Time).Truncate(round) + (1+rounds)*round))
				r := read(t, merged(all, second).capture())
				expectSameLines(t, r, read(t, all.capture()), read(t, second.capture()))
				expectMatches(t, r, 1, 1, 2, 2)
			})
		}
	}
}

func TestNextMatchOnTheSamePortsWhoseHeaderClockSeemsToHaveStood(t *testing.T) {
	// play has the given number of payloads from each end, of which the capture holds the last 40.
	play := func(key string, payloads int, clock time.Duration) traffic {
		c := dt.New().Client("4.20.0.315", 50001)
		c.Key = key
		c.Wait(clock)
		for i := range payloads {
			c.Payload(builds.Client, 1, enet.Reliable, []byte{1})
			c.Send(builds.GoldGained, hero, dt.U32(hero), dt.U32(minion+uint32(i)), dt.F32(1))
		}
		return c.Datagrams[len(c.Datagrams)-80:]
	}
	for name, second := range map[string]traffic{
		"another key, and numbers that are near": play(dt.OtherKey, 545, time.Second),
		"another key, and numbers within reach":  play(dt.OtherKey, 700, time.Second),
		"a clock that has gone back":             play(dt.PublishedKey, 700, -time.Second),
		"numbers that have gone back":            play(dt.PublishedKey, 100, time.Second),
		"numbers that are out of reach":          play(dt.PublishedKey, 5000, time.Second),
	} {
		t.Run(name, func(t *testing.T) {
			first := play(dt.PublishedKey, 500, 0)
			second = second.from(first.end().Add(20 * time.Second))
			r := read(t, merged(first, second).capture(), dt.OtherKey)
			expectSameLines(t, r, read(t, first.capture()), read(t, second.capture(), dt.OtherKey))
			if len(r.conns) != 2 {
				t.Errorf("got %d connections", len(r.conns))
			}
		})
	}
}

func TestRestartedServerIsANewMatch(t *testing.T) {
	first := duel(t)[:3000]
	for _, gap := range []time.Duration{time.Millisecond, 10 * time.Second, 5 * time.Minute} {
		again := first[:2000].from(first.end().Add(gap))
		for name, rest := range map[string]traffic{
			"the old client retransmits": merged(again.addressed(otherPorts), first.resent(time.Second, gap+5*time.Second)),
			"byte for byte":              again,
		} {
			t.Run(fmt.Sprint(name, ", ", gap), func(t *testing.T) {
				r := read(t, merged(first, rest).capture())
				expectSameLines(t, r, read(t, first.capture()), read(t, again.capture()))
				expectMatches(t, r, 1, 1, 2, 2)
			})
		}
	}
}

func TestBreakpointEndsNothing(t *testing.T) {
	all := duel(t)
	clean, before := read(t, all.capture()), all[:4000]
	for _, pause := range []time.Duration{5 * time.Second, 2 * time.Minute, 2 * time.Hour} {
		for _, chatter := range []traffic{nil, before.resent(time.Second, pause)} {
			r := read(t, merged(before, chatter, all[4000:].from(before.end().Add(pause))).capture())
			expectSameLines(t, r, clean)
			expectMatches(t, r, 1, 1)
		}
	}
}

func TestBreakpointBetweenFragments(t *testing.T) {
	c := joined("4.20.0.315")
	c.MTU = 8
	pieces := c.Missed(func() { gain(c, 1) })
	c.Arrive(pieces[:1])
	c.Wait(time.Hour)
	c.Arrive(pieces[1:])
	expect(t, read(t, c.Capture).lines, gained(1)...)
}

func TestRegisterThatIsAnsweredLate(t *testing.T) {
	c := dt.New().Client("4.13.0.265", 50000)
	joining := c.Missed(func() { c.Join("CLASSIC").Champion(hero, "Ezreal", "Ada", tables.Blue, 0) })
	c.Arrive(joining[:3])
	for i := range byte(20) {
		// Each retransmission has its own time in the header.
		c.Wait(5 * time.Second)
		c.Add(c.Address, c.Server, slices.Concat(joining[2].Payload[:3], []byte{i + 1}, joining[2].Payload[4:]))
	}
	c.Arrive(joining[3:])
	gain(c, 1)
	r := read(t, c.Capture)
	expect(t, r.lines, gained(1)...)
	expectMatches(t, r, 1)
}

func TestLongHoleIsCountedAsLoss(t *testing.T) {
	for _, missed := range []int{1, 500, 40_000, 60_000} {
		c := joined("4.20.0.315")
		gain(c, 1)
		c.Missed(func() {
			for range missed {
				c.Clear(builds.Server, builds.EventsChannel, enet.Reliable, nil)
			}
		})
		c.Wait(10 * time.Minute)
		gain(c, 2)
		gain(c, 3)
		r := read(t, c.Capture)
		expect(t, r.lines, gained(1, 2, 3)...)
		if expectMatches(t, r, 1); r.conns[0].Stats.Gaps != missed {
			t.Errorf("%d gaps, want %d", r.conns[0].Stats.Gaps, missed)
		}
	}
}

func TestHandshakeDoubledLateOpensNothing(t *testing.T) {
	all := duel(t)
	clean := read(t, all.capture())
	for _, doubled := range []int{1, 4, 8, 20} {
		late := slices.Clone(all[:doubled])
		for i := range late {
			late[i].Time = all[5000].Time
		}
		r := read(t, merged(all, late).capture())
		expectSameLines(t, r, clean)
		expectMatches(t, r, 1, 1)
	}
}

func TestForwardedDatagramsCountOnce(t *testing.T) {
	container, gateway := netip.MustParseAddr("172.17.0.2"), netip.MustParseAddr("172.17.0.1")
	for name, change := range map[string]func(client, server *netip.AddrPort){
		"the server's address": func(_, s *netip.AddrPort) { *s = netip.AddrPortFrom(container, s.Port()) },
		"the server's port":    func(_, s *netip.AddrPort) { *s = netip.AddrPortFrom(s.Addr(), 7000) },
		"the client's address": func(c, _ *netip.AddrPort) { *c = netip.AddrPortFrom(gateway, c.Port()) },
		"a proxy": func(c, s *netip.AddrPort) {
			*c, *s = netip.AddrPortFrom(gateway, c.Port()+9), netip.AddrPortFrom(container, 7000)
		},
	} {
		for _, start := range []int{0, 3000, 3001, 3002} {
			t.Run(fmt.Sprint(name, ", from ", start), func(t *testing.T) {
				outer := duel(t)[start : start+1500]
				inner := outer.addressed(change)
				for i := range inner {
					lag := 5 * time.Microsecond
					if fromServer(outer[i]) {
						lag = -lag
					}
					inner[i].Time = inner[i].Time.Add(lag)
				}
				r := read(t, merged(outer, inner).capture())
				expectSameLines(t, r, read(t, outer.capture()))
				expectMatches(t, r, 1, 1)
			})
		}
	}
}

func TestForwardedCaptureThatBeginsWithABurstFromEachEnd(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50001)
	for i := range uint32(430) {
		c.Send(builds.MustMessage("WaypointAck"), 0, dt.U32(i), []byte{0})
		if c.Send(builds.GoldGained, hero, dt.U32(hero), dt.U32(minion+i), dt.F32(1)); i >= 400 {
			c.Wait(10 * time.Millisecond)
		}
	}
	outer := traffic(c.Datagrams)
	inner := outer.addressed(func(_, s *netip.AddrPort) { *s = netip.MustParseAddrPort("172.17.0.2:5119") })
	for i := range outer {
		second := &inner[i]
		if fromServer(outer[i]) {
			second = &outer[i]
		}
		second.Time = second.Time.Add(5 * time.Microsecond)
	}
	expectSameLines(t, read(t, merged(outer, inner).capture()), read(t, merged(outer).capture()))
}

func TestClientsThatAreSentTheSameBytesAreNotCopies(t *testing.T) {
	one := dt.New().Client("4.20.0.315", 50000)
	two := one.Client(one.Version, 50001)
	two.Address = netip.MustParseAddrPort("192.0.2.11:50001")
	for i := range 40 {
		one.Wait(20 * time.Millisecond)
		one.Replicate(uint32(i+1), gold(5))
		two.Replicate(uint32(i+1), gold(5))
	}
	r := read(t, one.Capture)
	expect(t, r.lines, slices.Repeat([]string{"champion? gold=5"}, 80)...)
	expectMatches(t, r, 1, 1)
}

func TestDatagramsJoinedByOffloadAreSplit(t *testing.T) {
	for _, version := range []string{"1.0.0.126", "4.13.0.265", "4.20.0.315"} {
		c := joined(version)
		var packet []byte
		for _, d := range c.Missed(func() {
			for range 60 {
				gain(c, 1)
			}
			c.Clear(builds.Server, builds.EventsChannel, enet.Unreliable, nil)
		}) {
			packet = append(packet, d.Payload...)
		}
		c.Add(c.Server, c.Address, packet)
		r := read(t, c.Capture)
		if expect(t, r.lines[:60], slices.Repeat(gained(1), 60)...); r.conns[0].Stats.Malformed > 0 {
			t.Errorf("%s: %+v", version, r.conns[0].Stats)
		}
		var d dissect.Dissector
		d.Subscribe(dissect.Subscriber{OnLargeDatagram: func(*dissect.Connection, *enet.Envelope) { t.Errorf("%s: the server is blamed", version) }})
		if _, err := d.Read(t.Context(), dissect.Reader("test", bytes.NewReader(c.Pcap()))); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRotatedFilesAreReadInTimeOrder(t *testing.T) {
	c, folder := joined("4.20.0.315"), t.TempDir()
	var paths []string
	for i := range 12 {
		c.Wait(time.Minute)
		gain(c, float32(i))
		content := c.Pcap()
		if c.Datagrams = nil; i%2 == 1 {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write(content)
			_ = w.Close()
			content = packed.Bytes()
		}
		paths = append(paths, filepath.Join(folder, fmt.Sprint("cap", i)))
		if err := os.WriteFile(paths[i], content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var inputs []dissect.Input
	for _, path := range slices.Sorted(slices.Values(paths)) {
		inputs = append(inputs, dissect.File(path))
	}
	var lines []string
	var d dissect.Dissector
	d.Subscribe(dissect.Subscriber{
		Messages:  builds.SetOf(builds.ExperienceGained),
		OnMessage: func(m *dissect.Message) error { lines = append(lines, describe(m)...); return nil },
	})
	if _, err := d.Read(t.Context(), inputs...); err != nil {
		t.Fatal(err)
	}
	expect(t, lines, gained(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)...)
}

// A server that takes its header's clock and its syncIds from the machine's shows a new match only by its ClockSync.
func TestMatchClockTellsAReconnectFromTheNextMatch(t *testing.T) {
	for clock, want := range map[float32]string{625: "minion health=7", 40: "unknown g1b0=7", 2000: "unknown g1b0=7"} {
		c := joined("4.20.0.315")
		c.Sync(600)
		c.Wait(20 * time.Second)
		again := c.Client(c.Version, 50001)
		again.Missed(again.Connect)
		again.Replicate(1, dt.Entry(minion, dt.Run(1, 1, m(7))))
		c.Wait(5 * time.Second)
		again.Sync(clock)
		expect(t, read(t, c.Capture).lines, want)
	}
}

func TestConnectionsWithoutDisconnectAreLetGo(t *testing.T) {
	for name, test := range map[string]struct {
		serverPort func(int) uint16
		most       int
	}{
		"one server":    {func(int) uint16 { return 5119 }, 4},
		"a server each": {func(i int) uint16 { return uint16(6000 + i) }, enet.MaxDormant + 4},
	} {
		all := dt.New()
		const count = 60
		for i := range count {
			c := all.Client("4.20.0.315", uint16(20000+i))
			c.Server, c.PlayerID = netip.AddrPortFrom(c.Server.Addr(), test.serverPort(i)), 1
			c.Join("CLASSIC")
			for second := range 40 {
				c.Sync(float32(second))
				c.Wait(time.Second)
			}
		}
		var opened, ended, most int
		var d dissect.Dissector
		d.Subscribe(dissect.Subscriber{
			OnOpen: func(*dissect.Connection) { opened++; most = max(most, opened-ended) },
			OnMatchEnd: func(m *dissect.Match) error {
				if ended++; m.Number != ended {
					t.Errorf("%s: match %d ended as number %d", name, m.Number, ended)
				}
				return nil
			},
		})
		if _, err := d.Read(t.Context(), dissect.Reader("test", bytes.NewReader(all.Pcap()))); err != nil || ended != count || most > test.most {
			t.Errorf("%s: %d matches, %d of them held at once, %v", name, ended, most, err)
		}
	}
}
