package capture

import (
	"encoding/binary"
	"net/netip"

	"github.com/google/gopacket/layers"
)

const (
	ipv6HeaderSize   = 40
	ipv6FragmentSize = 8
)

func ipVersion(data []byte) int {
	if len(data) == 0 {
		return 0
	}
	return int(data[0] >> 4)
}

func (d *decoder) decodeIP(data []byte) {
	switch ipVersion(data) {
	case 4:
		d.decodeIPv4(data)
	case 6:
		d.decodeIPv6(data)
	default:
		d.reject(nil)
	}
}

func (d *decoder) decodeIPv4(data []byte) {
	ip := &d.ip4
	if ip.DecodeFromBytes(data, noFeedback) != nil {
		d.reject(nil)
		return
	}
	if ip.Protocol != layers.IPProtocolUDP {
		d.skipIfTunnel(ipProtocolField, int(ip.Protocol))
		return
	}
	d.src, d.dst = netip.AddrFrom4([4]byte(ip.SrcIP)), netip.AddrFrom4([4]byte(ip.DstIP))
	more := ip.Flags&layers.IPv4MoreFragments != 0
	if !more && ip.FragOffset == 0 {
		d.decodeUDP(ip.Payload)
		return
	}
	piece := fragment{ip.Payload, int(ip.FragOffset) * fragmentUnit, more}
	if whole := d.join(uint32(ip.Id), piece, int(ip.Length) > len(data)); whole != nil {
		d.decodeUDP(whole)
	}
}

func (d *decoder) decodeIPv6(data []byte) {
	ip := &d.ip6
	if len(data) >= ipv6HeaderSize && !mayLeadToUDP(layers.IPProtocol(data[6])) {
		d.skipIfTunnel(ipProtocolField, int(data[6]))
		return // before gopacket refuses the zero length of offloaded TCP
	}
	if ip.DecodeFromBytes(data, noFeedback) != nil {
		d.reject(nil)
		return
	}
	d.src, d.dst = netip.AddrFrom16([16]byte(ip.SrcIP)), netip.AddrFrom16([16]byte(ip.DstIP))
	// ip.Payload ends in the wrong place after a hop-by-hop header.
	end := ipv6HeaderSize + int(ip.Length)
	next, payload := d.skipExtensions(ip.NextHeader, data[ipv6HeaderSize:min(end, len(data))])
	if next == layers.IPProtocolIPv6Fragment {
		next, payload = d.skipExtensions(d.joinIPv6(payload, end > len(data)))
	}
	if next == layers.IPProtocolUDP {
		d.decodeUDP(payload)
	}
}

func isExtension(next layers.IPProtocol) bool {
	return next == layers.IPProtocolIPv6HopByHop || next == layers.IPProtocolIPv6Routing || next == layers.IPProtocolIPv6Destination
}

func mayLeadToUDP(next layers.IPProtocol) bool {
	return next == layers.IPProtocolUDP || next == layers.IPProtocolIPv6Fragment || isExtension(next)
}

// skipExtensions gives the first header that is not a plain extension.
func (d *decoder) skipExtensions(next layers.IPProtocol, payload []byte) (layers.IPProtocol, []byte) {
	for isExtension(next) {
		if d.extension.DecodeFromBytes(payload, noFeedback) != nil {
			d.reject(nil)
			return layers.IPProtocolNoNextHeader, nil
		}
		next, payload = d.extension.NextHeader, d.extension.Payload
	}
	return next, payload
}

// joinIPv6 reads a fragment header, for which gopacket has no reusable layer,
// and gives what follows it once that is whole.
func (d *decoder) joinIPv6(header []byte, short bool) (layers.IPProtocol, []byte) {
	if len(header) < ipv6FragmentSize {
		d.reject(nil)
	} else if next := layers.IPProtocol(header[0]); mayLeadToUDP(next) {
		position := binary.BigEndian.Uint16(header[2:])
		piece := fragment{header[ipv6FragmentSize:], int(position>>3) * fragmentUnit, position&1 != 0}
		if piece.offset == 0 && !piece.more {
			return next, piece.data
		}
		if whole := d.join(binary.BigEndian.Uint32(header[4:]), piece, short); whole != nil {
			return next, whole
		}
	}
	return layers.IPProtocolNoNextHeader, nil
}

// join gives the IP payload that piece completes, or nil. short says that the
// piece is less than its IP header claims.
func (d *decoder) join(id uint32, piece fragment, short bool) []byte {
	switch {
	case short && piece.offset == 0:
		d.reject(piece.data)
	case short && d.cut:
		// The first piece, which has the ports, stands for the datagram.
	case short || len(piece.data) == 0 || piece.more && len(piece.data)%fragmentUnit != 0:
		d.stats.Malformed++
	default:
		return d.fragments.add(fragmentKey{d.src, d.dst, id}, piece, d.datagram.Time)
	}
	return nil
}
