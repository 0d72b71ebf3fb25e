package capture

import (
	"encoding/binary"

	"github.com/google/gopacket/layers"
)

// linkType is a number from tcpdump's list. gopacket's has only 8 of its bits.
type linkType uint16

const (
	linkNull       linkType = 0
	linkEthernet   linkType = 1
	linkRawOld     linkType = 12 // libpcap's own numbers for raw IP, which some programs save as they are
	linkRawOpenBSD linkType = 14
	linkRaw        linkType = 101
	linkLoop       linkType = 108
	linkCooked     linkType = 113
	linkIPv4       linkType = 228
	linkIPv6       linkType = 229
	linkCooked2    linkType = 276
)

const (
	etherTypeOldQinQ      layers.EthernetType   = 0x9100
	protocolFamilyWindows layers.ProtocolFamily = 23 // IPv6
)

func (d *decoder) decodeLink(link linkType, frame []byte) {
	switch link {
	case linkEthernet:
		if d.ethernet.DecodeFromBytes(frame, noFeedback) != nil {
			d.reject(nil)
			return
		}
		d.decodeEtherType(d.ethernet.EthernetType, d.ethernet.Payload)
	case linkCooked:
		d.decodeCooked(frame, 14, 16)
	case linkCooked2:
		d.decodeCooked(frame, 0, 20)
	case linkNull, linkLoop:
		d.decodeLoopback(frame)
	case linkRaw, linkRawOld, linkRawOpenBSD, linkIPv4, linkIPv6:
		d.decodeIP(frame)
	default:
		if d.stats.UnknownLinks == nil {
			d.stats.UnknownLinks = map[int]int{}
		}
		d.stats.UnknownLinks[int(link)]++
	}
}

// decodeCooked reads either Linux cooked header. gopacket lacks the second, and
// panics on a first that claims a long address.
func (d *decoder) decodeCooked(frame []byte, etherTypeOffset, headerSize int) {
	if len(frame) < headerSize {
		d.reject(nil)
		return
	}
	d.decodeEtherType(layers.EthernetType(binary.BigEndian.Uint16(frame[etherTypeOffset:])), frame[headerSize:])
}

func (d *decoder) decodeLoopback(frame []byte) {
	if d.loopback.DecodeFromBytes(frame, noFeedback) != nil {
		d.reject(nil)
		return
	}
	switch d.loopback.Family {
	case layers.ProtocolFamilyIPv4, layers.ProtocolFamilyIPv6BSD, layers.ProtocolFamilyIPv6FreeBSD,
		layers.ProtocolFamilyIPv6Darwin, layers.ProtocolFamilyIPv6Linux, protocolFamilyWindows:
		d.decodeIP(d.loopback.Payload)
	}
}

func (d *decoder) decodeEtherType(kind layers.EthernetType, payload []byte) {
	for kind == layers.EthernetTypeDot1Q || kind == layers.EthernetTypeQinQ || kind == etherTypeOldQinQ {
		if d.vlan.DecodeFromBytes(payload, noFeedback) != nil {
			d.reject(nil)
			return
		}
		kind, payload = d.vlan.Type, d.vlan.Payload
	}
	if kind == layers.EthernetTypeIPv4 || kind == layers.EthernetTypeIPv6 {
		d.decodeIP(payload)
	}
}
