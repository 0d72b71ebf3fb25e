package capture

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// loopback gives a socket that sends to itself.
func loopback(t testing.TB, host string) (send func([]byte), at netip.AddrPort) {
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.ParseIP(host)})
	if err != nil {
		t.Skipf("no loopback: %v", err)
	}
	t.Cleanup(func() { check(t, conn.Close()) })
	at = netip.AddrPortFrom(netip.MustParseAddr(host), uint16(conn.LocalAddr().(*net.UDPAddr).Port))
	return func(payload []byte) {
		if _, err := conn.WriteToUDPAddrPort(payload, at); err != nil {
			t.Error(err)
		}
	}, at
}

func listen(t testing.TB, name string, ports ...uint16) *Interface {
	live, err := Listen(name, ListenOptions{Ports: ports})
	if err != nil {
		if strings.Contains(err.Error(), "needs permission") {
			t.Skip(err)
		}
		t.Fatal(err)
	}
	return live
}

func TestLiveGivesEachDatagramOnce(t *testing.T) {
	for name, filterings := range map[string][]bool{"lo": {true, false}, "any": {true}} {
		for _, host := range []string{"127.0.0.1", "::1"} {
			for _, filtered := range filterings {
				t.Run(fmt.Sprint(name, " ", host, " filtered ", filtered), func(t *testing.T) {
					send, at := loopback(t, host)
					sendOther, other := loopback(t, host)
					var ports []uint16
					if filtered {
						ports = []uint16{1, at.Port()}
					}
					live := listen(t, name, ports...)
					began := time.Now()
					// Over IPv6, the last is more than loopback carries in one piece.
					want := []string{"twice", "twice", "", strings.Repeat("x", 65507)}
					for _, payload := range want {
						send([]byte(payload))
					}
					sendOther(nil)

					ctx, cancel := context.WithCancel(t.Context())
					cancel() // what was already captured must still be handed on
					var got recorder
					sawOther := false
					stats, err := live.Read(ctx, handlerFunc(func(d *Datagram) {
						sawOther = sawOther || d.Dst == other
						if d.Src == at && d.Dst == at && d.Time.Sub(began).Abs() < time.Minute {
							got.Datagram(d)
						}
					}))
					check(t, err)
					equal(t, got.payloads(), want)
					equal(t, sawOther, !filtered)
					if filtered {
						equal(t, stats.Dropped, 0)
					}
				})
			}
		}
	}
}

// prompter sends when idle, and stops when a datagram arrives.
type prompter struct {
	send, stop func()
}

func (p prompter) Idle()              { p.send() }
func (p prompter) Datagram(*Datagram) { p.stop() }

func TestLiveHandsOnALoneDatagram(t *testing.T) {
	send, at := loopback(t, "127.0.0.1")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := listen(t, "lo", at.Port()).Read(ctx, prompter{sync.OnceFunc(func() { send(nil) }), cancel})
	check(t, err)
}

func TestKernelDropsAreCounted(t *testing.T) {
	const sent = 3 * ringBlocks // two fit in a block
	send, at := loopback(t, "127.0.0.1")
	live := listen(t, "lo", at.Port())
	for range sent {
		send(make([]byte, 60_000))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	stats, err := live.Read(ctx, new(recorder))
	check(t, err)
	if stats.Dropped == 0 || stats.Datagrams+stats.Dropped < sent {
		t.Errorf("sent %d, got %+v", sent, stats)
	}
}

func TestPromiscuousModeIsAskedFor(t *testing.T) {
	live, err := Listen("lo", ListenOptions{Ports: []uint16{1}, Promiscuous: true})
	if err != nil {
		t.Skip(err)
	}
	text, err := os.ReadFile("/sys/class/net/lo/flags")
	_, _ = live.tap.close()
	if err != nil {
		t.Skip(err)
	}
	if flags, _ := strconv.ParseUint(strings.TrimSpace(string(text)), 0, 32); flags&syscall.IFF_PROMISC == 0 {
		t.Errorf("the flags of lo are %s", text)
	}
}

func TestUnknownInterfaceListsTheOthers(t *testing.T) {
	if _, err := Listen("nonesuch", ListenOptions{}); err == nil || !strings.Contains(err.Error(), "any, lo") {
		t.Errorf("got %v", err)
	}
}

func TestEchoesAreOnlyFromOtherPlaces(t *testing.T) {
	e := newEchoes()
	bridge, port := place{index: 1}, place{index: 2}
	forwarded := patched(first, 8, 63, 17, 0xab, 0xcd)
	for i, c := range []struct {
		ip    []byte
		after time.Duration
		at    place
		echo  bool
	}{
		{first, 0, port, false},
		{first, 0, bridge, true},
		{forwarded, 0, place{2, true}, true},
		{first, 0, port, false},
		{first, time.Second, bridge, false},
		{second, time.Second, port, false},
	} {
		if e.seen(&packet{data: c.ip, time: start.Add(c.after)}, c.at) != c.echo {
			t.Errorf("packet %d: want echo %v", i, c.echo)
		}
	}
}

// BenchmarkLoopback sends 50,000 datagrams a second for three seconds.
func BenchmarkLoopback(b *testing.B) {
	const rate, total = 50_000, 150_000
	for _, c := range []struct {
		size  int
		stall time.Duration
	}{{150, 0}, {150, 2 * time.Second}, {1400, 2 * time.Second}} {
		b.Run(fmt.Sprintf("%d bytes stalled %v", c.size, c.stall), func(b *testing.B) {
			var received, dropped int
			var delay time.Duration
			for b.Loop() {
				send, at := loopback(b, "127.0.0.1")
				live := listen(b, "lo", at.Port())
				ctx, cancel := context.WithCancel(b.Context())
				go func() {
					defer cancel()
					payload, began := make([]byte, c.size), time.Now()
					for i := range time.Duration(total) {
						time.Sleep(time.Until(began.Add(i * time.Second / rate)))
						send(payload)
					}
				}()
				stats, err := live.Read(ctx, handlerFunc(func(d *Datagram) {
					if d.Frame == 1 {
						time.Sleep(c.stall)
					}
					delay += time.Since(d.Time)
				}))
				check(b, err)
				received, dropped = received+stats.Datagrams, dropped+stats.Dropped
			}
			b.ReportMetric(float64(b.N*total-received), "lost")
			b.ReportMetric(float64(dropped), "dropped")
			b.ReportMetric(delay.Seconds()*1000/float64(received), "ms-mean-delay")
		})
	}
}
