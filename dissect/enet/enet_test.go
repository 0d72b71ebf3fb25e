package enet_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
)

type recorder struct {
	payloads []string
	closed   []enet.Transport
}

func (*recorder) Datagram(*enet.Conn, *capture.Datagram) {}
func (*recorder) Disconnected(*enet.Conn)                {}
func (r *recorder) Closed(c *enet.Conn)                  { r.closed = append(r.closed, c.Transport) }
func (r *recorder) Payload(_ *enet.Conn, _ *enet.Envelope, payload []byte) {
	r.payloads = append(r.payloads, string(payload))
}

func (r *recorder) text() string { return strings.Join(r.payloads, " ") }

// assemble feeds a capture in, and leaves the connections open.
func assemble(c *dt.Capture) (*recorder, *enet.Assembler) {
	r := new(recorder)
	a := &enet.Assembler{Handler: r}
	for i := range c.Datagrams {
		a.Datagram(&c.Datagrams[i])
	}
	return r, a
}

func assembleAll(c *dt.Capture) *recorder {
	r, a := assemble(c)
	a.Close()
	return r
}

func connected() *dt.Client {
	c := dt.New().Client("4.13", 50000)
	c.Handshake()
	return c
}

func send(c *dt.Client, how enet.Delivery, texts ...string) {
	for _, text := range texts {
		c.Clear(builds.Server, builds.EventsChannel, how, []byte(text))
	}
}

func TestHeadersAndDirection(t *testing.T) {
	for _, version := range []string{"1.0.0.126", "4.13", "4.20"} {
		for _, session := range []byte{0, 1, 0x29, 0x7F, 0x80, 0xFF} {
			for _, handshake := range []bool{true, false} {
				c := dt.New().Client(version, 50000)
				if c.Session = session; handshake {
					c.Handshake()
				}
				// This channel is used both ways, so it does not tell who is who.
				c.Clear(builds.Server, builds.ClockChannel, enet.Reliable, []byte("a"))
				c.Clear(builds.Client, builds.RequestsChannel, enet.Reliable, []byte("b"))
				r := assembleAll(c.Capture)
				if len(r.closed) != 1 || r.text() != "a b" || r.closed[0].Client != c.Address || r.closed[0].Header != c.Header {
					t.Errorf("%s, session %#x, handshake %v: %q from %+v", version, session, handshake, r.text(), r.closed)
				}
			}
		}
	}
}

func TestEveryCommandIsSteppedOver(t *testing.T) {
	c := connected()
	var commands [][]byte
	for number, size := range map[byte]int{1: 8, 5: 4, 10: 12, 11: 16} {
		commands = append(commands, append([]byte{number, 0xFF}, make([]byte, size-2)...))
	}
	c.Datagram(builds.Server, append(commands, []byte{0x86, 3, 0, 1, 0, 1, 'a', 0x0F, 0, 0, 0})...)
	if r := assembleAll(c.Capture); r.text() != "a" || r.closed[0].Stats.Malformed != 1 {
		t.Errorf("got %q with %+v", r.text(), r.closed[0].Stats)
	}
}

func TestReliableOrder(t *testing.T) {
	c := connected()
	late := c.Missed(func() { send(c, enet.Reliable, "a") })
	send(c, enet.Reliable, "b", "c")
	c.Wait(enet.GapWait / 2)
	c.Arrive(late)
	c.Arrive(late)
	r := assembleAll(c.Capture)
	if stats := r.closed[0].Stats; r.text() != "a b c" || stats.Gaps != 0 || stats.Repeats != 1 {
		t.Errorf("got %q with %+v", r.text(), stats)
	}
}

func TestGapDelaysOnlyBriefly(t *testing.T) {
	c := connected()
	late := c.Missed(func() { send(c, enet.Reliable, "a") })
	c.Missed(func() { send(c, enet.Reliable, "lost") })
	send(c, enet.Reliable, "b")
	c.Wait(enet.GapWait + time.Millisecond)
	send(c, enet.Reliable, "c")
	if r, _ := assemble(c.Capture); r.text() != "b c" {
		t.Errorf("before the end: got %q", r.text())
	}
	c.Arrive(late)
	if r := assembleAll(c.Capture); r.text() != "b c a" || r.closed[0].Stats.Gaps != 1 {
		t.Errorf("got %q with %+v", r.text(), r.closed[0].Stats)
	}
}

func TestIdleInputEndsTheWaitForAGap(t *testing.T) {
	c := connected()
	c.Missed(func() { send(c, enet.Reliable, "lost") })
	send(c, enet.Reliable, "b")
	r, a := assemble(c.Capture)
	time.Sleep(50 * time.Millisecond)
	if a.Idle(); r.text() != "b" {
		t.Errorf("got %q", r.text())
	}
}

func TestCountersWrap(t *testing.T) {
	const count = 140_000
	for _, how := range []enet.Delivery{enet.Reliable, enet.Unreliable, enet.Unsequenced} {
		c := connected()
		for i := range count {
			send(c, how, "x")
			if i%1000 == 999 {
				c.Arrive(c.Datagrams[len(c.Datagrams)-700:][:1])
			}
		}
		r := assembleAll(c.Capture)
		if stats := r.closed[0].Stats; len(r.payloads) != count || stats.Repeats != count/1000 || stats.Gaps+stats.Lost+stats.Late != 0 {
			t.Errorf("%s: %d payloads with %+v", how, len(r.payloads), stats)
		}
	}
}

func TestUnreliablePayloads(t *testing.T) {
	for _, how := range []enet.Delivery{enet.Unreliable, enet.Unsequenced} {
		c := connected()
		send(c, how, "a")
		late := c.Missed(func() { send(c, how, "b") })
		c.Missed(func() { send(c, how, "lost") })
		send(c, how, "c")
		send(c, enet.Reliable, "r")
		send(c, how, "d")
		c.Arrive(late)
		c.Arrive(late)
		r := assembleAll(c.Capture)
		if stats := r.closed[0].Stats; r.text() != "a c r d b" || stats.Lost != 1 || stats.Late != 1 || stats.Repeats != 1 {
			t.Errorf("%s: got %q with %+v", how, r.text(), stats)
		}
	}
}

func TestFragments(t *testing.T) {
	c := connected()
	c.MTU = 2
	pieces := c.Missed(func() { send(c, enet.Reliable, "abcde") })
	slices.Reverse(pieces)
	c.Arrive(pieces)
	c.Arrive(c.Missed(func() { send(c, enet.Reliable, "holed") })[1:])
	send(c, enet.Reliable, "f")
	r := assembleAll(c.Capture)
	if stats := r.closed[0].Stats; r.text() != "abcde f" || stats.Incomplete != 1 || stats.Gaps != 1 {
		t.Errorf("got %q with %+v", r.text(), stats)
	}
}

func fragment(sequence uint16, count, length uint32, data []byte) []byte {
	b := binary.BigEndian.AppendUint16([]byte{0x88, builds.EventsChannel}, sequence)
	b = binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(b, sequence), uint16(len(data)))
	b = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(b, count), 0)
	return append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(b, length), 0), data...)
}

func TestFloodOfFragmentsHoldsLittle(t *testing.T) {
	for _, claimed := range []uint32{1 << 30, enet.MaxPayload} {
		c := connected()
		for i := range uint16(40000) {
			c.Datagram(builds.Server, fragment(i+1, 2, claimed, make([]byte, 900)))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r := assembleAll(c.Capture)
		runtime.ReadMemStats(&after)
		if stats, allocated := r.closed[0].Stats, after.TotalAlloc-before.TotalAlloc; stats.Refused == 0 || stats.Refused+stats.Incomplete != 40000 || allocated > 2*enet.MaxHeld {
			t.Errorf("claiming %d: %d bytes allocated, %+v", claimed, allocated, stats)
		}
	}
}

func TestConnectionsEnd(t *testing.T) {
	for name, test := range map[string]struct {
		between     func(*dt.Client)
		connections int
	}{
		"a retransmitted handshake": {func(c *dt.Client) { c.Arrive(c.Datagrams[:2]) }, 1},
		"a breakpoint":              {func(c *dt.Client) { c.Wait(3 * time.Hour) }, 1},
		"a silence past the limit":  {func(c *dt.Client) { c.Wait(enet.MaxSilence + time.Second) }, 2},
		"a new Connect":             {func(c *dt.Client) { c.Wait(5 * time.Second); c.Handshake() }, 2},
		"a new Connect at once":     {func(c *dt.Client) { c.Wait(time.Millisecond); c.Handshake() }, 2},
		"another session":           {func(c *dt.Client) { c.Session++; c.Handshake() }, 2},
	} {
		c := connected()
		send(c, enet.Reliable, "a")
		test.between(c)
		send(c, enet.Reliable, "b")
		if r := assembleAll(c.Capture); r.text() != "a b" || len(r.closed) != test.connections {
			t.Errorf("%s: got %q on %d connections", name, r.text(), len(r.closed))
		}
	}
}

func TestTooManyConnectionsAreRefused(t *testing.T) {
	capture := dt.New()
	for port := range uint16(enet.MaxConnections + 3) {
		send(capture.Client("4.13", 10000+port), enet.Reliable, fmt.Sprint(port))
	}
	if r, a := assemble(capture); len(r.payloads) != enet.MaxConnections || a.Refused != 3 {
		t.Errorf("%d payloads, %d refused", len(r.payloads), a.Refused)
	}
}

// FuzzDatagrams splits its input into datagrams at a separator. The first byte of each picks its direction and delay.
func FuzzDatagrams(f *testing.F) {
	separator := []byte("||")
	for _, version := range []string{"1.0.0.126", "4.13", "4.20"} {
		c := dt.New().Client(version, 1)
		c.MTU = 3
		c.Handshake()
		for _, how := range []enet.Delivery{enet.Reliable, enet.Unreliable, enet.Unsequenced} {
			send(c, how, "ab", "cdefg")
		}
		c.Disconnect()
		var seed []byte
		for _, d := range c.Datagrams {
			seed = slices.Concat(seed, []byte{byte(d.Src.Port() & 2 / 2)}, d.Payload, separator)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		c := dt.New().Client("4.13", 1)
		for datagram := range bytes.SplitSeq(input, separator) {
			if len(datagram) == 0 {
				continue
			}
			c.Wait(time.Duration(datagram[0]>>1) * 600 * time.Millisecond)
			if datagram[0]&1 == 0 {
				c.Add(c.Address, c.Server, datagram[1:])
			} else {
				c.Add(c.Server, c.Address, datagram[1:])
			}
		}
		r := assembleAll(c.Capture)
		if size := len(strings.Join(r.payloads, "")); size > len(input) {
			t.Errorf("%d bytes came out of %d", size, len(input))
		}
		for _, transport := range r.closed {
			if stats := transport.Stats; stats.Gaps < 0 || stats.Lost < 0 {
				t.Errorf("a count is negative: %+v", stats)
			}
		}
	})
}
