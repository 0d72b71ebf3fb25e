package capture

import (
	"encoding/binary"
	"net/netip"

	"github.com/google/gopacket"
	"github.com/google/gopacket/layers"
)

const udpHeaderSize = 8

// decoder takes packets down through link, IP and UDP to a Handler. It reuses
// its layers, so a packet costs no allocation.
type decoder struct {
	handler    Handler
	cutHandler CutHandler // nil if handler is not one
	stats      *Stats
	fragments  reassembler

	// The packet in hand.
	cut      bool
	src, dst netip.Addr
	datagram Datagram

	ethernet  layers.Ethernet
	vlan      layers.Dot1Q
	loopback  layers.Loopback
	ip4       layers.IPv4
	ip6       layers.IPv6
	extension layers.IPv6ExtensionSkipper
	udp       layers.UDP
	vxlan     layers.VXLAN

	harmless [32]Encapsulation // see skipIfTunnel
}

// noFeedback stands in for gopacket's truncation flag, which cannot tell a cut
// packet from a false length.
var noFeedback = gopacket.NilDecodeFeedback

func (d *decoder) attach(h Handler, stats *Stats) {
	d.handler, d.stats = h, stats
	d.cutHandler, _ = h.(CutHandler)
	d.fragments.lost = &stats.LostFragments
}

func (d *decoder) decode(p *packet) {
	d.stats.Packets++
	d.datagram.Frame, d.datagram.Time = d.stats.Packets, p.time
	d.cut, d.src, d.dst = p.cut, netip.Addr{}, netip.Addr{}
	d.decodeLink(p.link, p.data)
}

// skipFrame counts a record that has a frame number but holds no packet.
func (d *decoder) skipFrame() { d.stats.Packets++ }

func (d *decoder) decodeUDP(segment []byte) {
	if d.udp.DecodeFromBytes(segment, noFeedback) != nil || int(d.udp.Length) != udpHeaderSize+len(d.udp.Payload) {
		d.reject(segment)
		return
	}
	if d.decodeVXLAN(uint16(d.udp.DstPort), d.udp.Payload) {
		return
	}
	d.skipIfTunnel(udpPortField, int(d.udp.DstPort))
	d.stats.Datagrams++
	d.handler.Datagram(d.address(uint16(d.udp.SrcPort), uint16(d.udp.DstPort), d.udp.Payload))
}

// after gives what follows a header, or rejects a frame that is shorter than that.
func (d *decoder) after(frame []byte, headerSize int) (payload []byte, ok bool) {
	if headerSize < 0 || len(frame) < headerSize {
		d.reject(nil)
		return nil, false
	}
	return frame[headerSize:], true
}

// reject counts the packet in hand as cut or malformed. segment is what there
// is of it from the UDP header on.
func (d *decoder) reject(segment []byte) {
	if !d.cut {
		d.stats.Malformed++
		return
	}
	d.stats.Cut++
	if d.cutHandler != nil {
		var header [udpHeaderSize]byte
		payload := segment[copy(header[:], segment):]
		d.cutHandler.Cut(d.address(binary.BigEndian.Uint16(header[:]), binary.BigEndian.Uint16(header[2:]), payload))
	}
}

// address completes the datagram in hand.
func (d *decoder) address(srcPort, dstPort uint16, payload []byte) *Datagram {
	d.datagram.Src = netip.AddrPortFrom(d.src, srcPort)
	d.datagram.Dst = netip.AddrPortFrom(d.dst, dstPort)
	d.datagram.Payload = payload
	return &d.datagram
}
