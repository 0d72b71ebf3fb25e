package capture

import (
	"bytes"
	"net/netip"
	"testing"
	"time"
)

var links = []struct {
	name string
	link linkType
	wrap func(ip []byte) []byte
}{
	{"Ethernet", 1, ethernet},
	{"Ethernet with padding", 1, func(ip []byte) []byte { return cat(ethernet(ip), make([]byte, 20)) }},
	{"VLAN", 1, func(ip []byte) []byte { return cat(make([]byte, 12), []byte{0x81, 0, 0, 5}, etherType(ip), ip) }},
	{"stacked VLANs", 1, func(ip []byte) []byte {
		return cat(make([]byte, 12), []byte{0x91, 0, 0, 3, 0x88, 0xa8, 0, 4, 0x81, 0, 0, 5}, etherType(ip), ip)
	}},
	{"cooked", 113, func(ip []byte) []byte { return cat(bytes.Repeat([]byte{0xff}, 14), etherType(ip), ip) }},
	{"cooked v2", 276, cooked2},
	{"Windows loopback", 0, func(ip []byte) []byte { return pack(le, map[int]uint32{4: 2, 6: 24}[ipVersion(ip)], ip) }},
	{"macOS loopback", 0, func(ip []byte) []byte { return pack(le, map[int]uint32{4: 2, 6: 30}[ipVersion(ip)], ip) }},
	{"OpenBSD loopback", 108, func(ip []byte) []byte { return pack(be, map[int]uint32{4: 2, 6: 24}[ipVersion(ip)], ip) }},
	{"raw", 101, bytes.Clone},
	{"raw by libpcap's number", 12, bytes.Clone},
	{"IPv4", 228, bytes.Clone},
	{"IPv6", 229, bytes.Clone},
}

func TestEveryLinkTypeGivesTheSameDatagrams(t *testing.T) {
	for _, c := range links {
		t.Run(c.name, func(t *testing.T) {
			for _, container := range []func(linkType, ...[]byte) []byte{pcapOf, pcapngOf} {
				got, _ := mustRead(t, container(c.link, c.wrap(first), c.wrap(second)))
				equal(t, got.whole, bothDatagrams)
			}
		})
	}
}

var ipPackets = []struct {
	name                 string
	ip                   []byte
	datagrams, malformed int
}{
	{"IPv4 options", patched(ip4(17, 0, 0, cat([]byte{1, 1, 1, 0}, udp("x"))), 0, 0x46), 1, 0},
	{"IPv6 extensions", ip6(0, cat(extension(43), extension(60), extension(17), udp("x"))), 1, 0},
	{"IPv6 lone fragment", fragment6(1, 0, false, udp("x")), 1, 0},
	{"TCP", ip4(6, 0, 0, make([]byte, 20)), 0, 0},
	{"TCP fragment", ip4(6, 0, 0x2000, make([]byte, 24)), 0, 0},
	{"offloaded TCP over IPv6", cat(ip6(6, nil), make([]byte, 20)), 0, 0},
	{"nothing", nil, 0, 1},
	{"IP version 5", patched(first, 0, 0x55), 0, 1},
	{"IPv4 header too short", patched(first, 0, 0x43), 0, 1},
	{"UDP length 0", patched(first, 24, 0, 0), 0, 1},
	{"UDP length 3", patched(first, 24, 0, 3), 0, 1},
	{"UDP length past the packet", cat(patched(first, 24, 0, 20), make([]byte, 20)), 0, 1},
	{"UDP length past an IPv6 packet", cat(ip6(0, cat(extension(17), udp("xyz")[:9])), make([]byte, 8)), 0, 1},
	{"IPv6 extension past the packet", ip6(60, patched(extension(17), 1, 9)), 0, 1},
	{"IPv6 fragment header too short", ip6(44, []byte{17, 0}), 0, 1},
	{"fragment of odd length", fragment4(1, 0, true, udp("x")), 0, 1},
}

func TestIPPackets(t *testing.T) {
	for _, c := range ipPackets {
		t.Run(c.name, func(t *testing.T) {
			got, stats := mustRead(t, pcapOf(linkRaw, c.ip))
			equal(t, stats, Stats{Packets: 1, Datagrams: c.datagrams, Malformed: c.malformed})
			equal(t, got.payloads(), []string{"x"}[:c.datagrams])
		})
	}
}

func TestPacketsCutBySnapshotLength(t *testing.T) {
	var unknown netip.AddrPort
	for _, c := range []struct {
		name string
		ip   []byte
		kept int
		want []Datagram
	}{
		{"in the payload", first, 30, []Datagram{{1, start, client4, server4, []byte("fi")}}},
		{"IPv6", second, 50, []Datagram{{1, start, client6, server6, []byte("se")}}},
		{"in the UDP header", first, 24, []Datagram{{1, start, client4, server4, nil}}},
		{"in the IP header", first, 10, []Datagram{{1, start, unknown, unknown, nil}}},
		{"first fragment", fragment4(1, 0, true, udp("first and more")[:16]), 30, []Datagram{{1, start, client4, server4, []byte("fi")}}},
		{"later fragment", fragment4(1, 16, true, make([]byte, 16)), 28, nil},
		{"TCP", ip4(6, 0, 0, make([]byte, 40)), 30, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, stats := mustRead(t, cat(pcapOf(linkRaw), pcapRecord(le, start, time.Microsecond, c.ip[:c.kept], len(c.ip))))
			equal(t, got.cut, c.want)
			equal(t, stats, Stats{Packets: 1, Cut: len(c.want)})
		})
	}
}

func FuzzPacket(f *testing.F) {
	for _, c := range links {
		f.Add(uint16(c.link), false, c.wrap(first))
		f.Add(uint16(c.link), true, c.wrap(second))
	}
	for _, c := range ipPackets {
		f.Add(uint16(linkRaw), false, c.ip)
	}
	f.Fuzz(func(t *testing.T, link uint16, cut bool, frame []byte) {
		var (
			d     decoder
			stats Stats
		)
		d.attach(new(recorder), &stats)
		d.decode(&packet{frame[:len(frame):len(frame)], start, linkType(link), cut})
		if stats.Datagrams+stats.Cut+stats.Malformed+stats.LostFragments > 1 {
			t.Errorf("one packet was counted twice: %+v", stats)
		}
	})
}
