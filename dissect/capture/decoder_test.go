package capture

import (
	"bytes"
	"net/netip"
	"strings"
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
	{"Wi-Fi", 105, func(ip []byte) []byte { return wifi(0x08, 0x01, 24, snap(ip)) }},
	{"Wi-Fi with QoS, four addresses and a checksum", 105, func(ip []byte) []byte { return wifi(0x88, 0x83, 36, cat(snap(ip), make([]byte, 4))) }},
	{"Wi-Fi decrypted by the driver", 105, func(ip []byte) []byte { return wifi(0x88, 0x42, 26+8, snap(ip)) }},
	{"Wi-Fi aggregate", 105, func(ip []byte) []byte {
		subframe := func(ip []byte) []byte { return padded(pack(be, make([]byte, 12), uint16(8+len(ip)), snap(ip))) }
		return patched(wifi(0x88, 0x02, 26, cat(subframe(ip4(6, 0, 0, make([]byte, 21))), subframe(ip))), 24, 0x80)
	}},
	{"radiotap with a padded header", 127, func(ip []byte) []byte {
		return cat([]byte{0, 0, 9, 0, 2, 0, 0, 0, 0x20}, wifi(0x88, 0x02, 28, snap(ip)))
	}},
	{"PPPoE", 1, func(ip []byte) []byte {
		return pack(be, make([]byte, 12), uint16(0x8864), uint32(0x11000001), uint16(2+len(ip)), map[int]uint16{4: 0x21, 6: 0x57}[ipVersion(ip)], ip)
	}},
	{"VXLAN", 1, func(ip []byte) []byte {
		return ethernet(toPort(4789, cat([]byte{8, 0, 0, 0, 0, 0, 1, 0}, ethernet(ip))))
	}},
	{"pktap", 258, func(ip []byte) []byte {
		return pack(le, uint32(108), uint32(1), uint32(1), make([]byte, 96), ethernet(ip))
	}},
	{"pktap as macOS numbers it", 149, func(ip []byte) []byte { return pack(le, uint32(156), uint32(1), uint32(12), make([]byte, 144), ip) }},
}

func snap(ip []byte) []byte { return cat([]byte{0xaa, 0xaa, 3, 0, 0, 0}, etherType(ip), ip) }

func wifi(kind, flags byte, headerSize int, body []byte) []byte {
	return cat([]byte{kind, flags}, make([]byte, headerSize-2), body)
}

func toPort(port uint16, payload []byte) []byte {
	return patched(udp4(string(payload)), 22, pack(be, port)...)
}

func TestOtherEncapsulationsAreNamed(t *testing.T) {
	for want, file := range map[string][]byte{
		"link type 239 (NFLOG)":    pcapOf(239, first),
		"link type 147":            pcapOf(147, first),
		"EtherType 0x8847 (MPLS)":  pcapOf(linkEthernet, patched(ethernet(first), 12, 0x88, 0x47)),
		"EtherType 0x88b5":         pcapOf(linkEthernet, patched(ethernet(first), 12, 0x88, 0xb5), patched(ethernet(first), 12, 8, 6)),
		"IP protocol 47 (GRE)":     pcapOf(linkRaw, ip4(6, 0, 0, first), ip4(47, 0, 0, first)),
		"IP protocol 4 (IP in IP)": pcapOf(linkRaw, ip6(4, first)),
		"UDP port 6081 (Geneve)":   pcapOf(linkRaw, first, toPort(6081, first)),
		"encrypted Wi-Fi":          pcapOf(linkWiFi, wifi(0x80, 0, 24, first), wifi(0x48, 0, 24, nil), wifi(0x08, 0x41, 24, first)),
	} {
		_, stats := mustRead(t, file)
		got := map[string]int{}
		for e, count := range stats.Unread {
			got[e.String()] = count
		}
		equal(t, got, map[string]int{want: 1})
		equal(t, stats.Malformed, 0)
	}
}

func TestAServerMayUseVXLANsPort(t *testing.T) {
	const payload = "\x08\x00\x12\x34 is an ENet header, and no tunnel's"
	got, _ := mustRead(t, pcapOf(linkRaw, toPort(4789, []byte(payload))))
	equal(t, got.payloads(), []string{payload})
}

func TestWindowsIsNotToldOfTcpdump(t *testing.T) {
	a := adviceFor("windows")
	for _, text := range []string{a.Record, a.WholePackets, a.Pipe} {
		if strings.Contains(text, "tcpdump") || !strings.Contains(text, "dumpcap") {
			t.Error(text)
		}
	}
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
		mayAggregate := bytes.Contains(frame, snapPrefix)
		if stats.Datagrams+stats.Cut+stats.Malformed+stats.LostFragments > 1 && !mayAggregate {
			t.Errorf("one packet was counted twice: %+v", stats)
		}
	})
}
