package capture

import (
	"encoding/binary"
	"slices"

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
	linkWiFi       linkType = 105
	linkLoop       linkType = 108
	linkCooked     linkType = 113
	linkRadiotap   linkType = 127
	linkPktapApple linkType = 149 // what macOS itself saves
	linkPPI        linkType = 192
	linkIPv4       linkType = 228
	linkIPv6       linkType = 229
	linkPktap      linkType = 258
	linkCooked2    linkType = 276
)

const (
	etherTypeOldQinQ      layers.EthernetType   = 0x9100
	firstEtherType        layers.EthernetType   = 0x0600 // smaller numbers are lengths
	protocolFamilyWindows layers.ProtocolFamily = 23     // IPv6
)

// housekeeping is what most networks carry beside IP, with no packets inside.
var housekeeping = []layers.EthernetType{
	layers.EthernetTypeARP, layers.EthernetTypeLinkLayerDiscovery, layers.EthernetTypeEAPOL, layers.EthernetTypePPPoEDiscovery,
}

func (d *decoder) decodeLink(link linkType, frame []byte) {
	switch link {
	case linkEthernet:
		if d.ethernet.DecodeFromBytes(frame, noFeedback) != nil {
			d.reject(nil)
			return
		}
		d.decodeEtherType(d.ethernet.EthernetType, d.ethernet.Payload)
	case linkCooked:
		d.decodeEtherTypeAt(frame, 14, 16)
	case linkCooked2:
		d.decodeEtherTypeAt(frame, 0, 20)
	case linkNull, linkLoop:
		d.decodeLoopback(frame)
	case linkRaw, linkRawOld, linkRawOpenBSD, linkIPv4, linkIPv6:
		d.decodeIP(frame)
	case linkWiFi:
		d.decodeWiFi(frame)
	case linkRadiotap, linkPPI:
		d.decodeRadio(frame)
	case linkPktap, linkPktapApple:
		d.decodePktap(frame)
	default:
		d.skip(Encapsulation{linkField, int(link)})
	}
}

// decodeEtherTypeAt reads a header of which only the EtherType matters. gopacket
// lacks the second Linux cooked header, and panics on a first that claims a long address.
func (d *decoder) decodeEtherTypeAt(frame []byte, offset, headerSize int) {
	if payload, ok := d.after(frame, headerSize); ok {
		d.decodeEtherType(layers.EthernetType(binary.BigEndian.Uint16(frame[offset:])), payload)
	}
}

// decodePktap reads macOS's header, which opens with its length, a record type and the link type inside.
func (d *decoder) decodePktap(frame []byte) {
	const opening = 12
	if len(frame) < opening || binary.LittleEndian.Uint32(frame) < opening {
		d.reject(nil)
	} else if inner, ok := d.after(frame, int(binary.LittleEndian.Uint32(frame))); ok {
		d.decodeLink(linkType(binary.LittleEndian.Uint32(frame[8:])), inner)
	}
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
	switch {
	case kind == layers.EthernetTypeIPv4 || kind == layers.EthernetTypeIPv6:
		d.decodeIP(payload)
	case kind == layers.EthernetTypePPPoESession:
		d.decodePPPoE(payload)
	case kind >= firstEtherType && !slices.Contains(housekeeping, kind):
		d.skip(Encapsulation{etherTypeField, int(kind)})
	}
}
