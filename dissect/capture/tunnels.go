package capture

import (
	"encoding/binary"
	"slices"

	"github.com/google/gopacket/layers"
)

// vxlanPorts are the standard port and Linux's older default.
var vxlanPorts = []uint16{4789, 8472}

// decodeVXLAN says whether a UDP payload is VXLAN's, and if so reads the frame
// in it. The port is not enough to tell, because a server may use any port.
func (d *decoder) decodeVXLAN(port uint16, payload []byte) bool {
	const header, ethernetHeader = 8, 14
	if !slices.Contains(vxlanPorts, port) || len(payload) < header+ethernetHeader ||
		d.vxlan.DecodeFromBytes(payload, noFeedback) != nil || !d.vxlan.ValidIDFlag ||
		payload[header-1] != 0 || !d.vxlan.GBPExtension && binary.BigEndian.Uint32(payload) != 0x08000000 {
		return false
	}
	d.decodeLink(linkEthernet, d.vxlan.Payload)
	return true
}

// decodePPPoE reads a session's header and PPP's, for which gopacket has no reusable layers.
func (d *decoder) decodePPPoE(frame []byte) {
	const headers = 8
	if payload, ok := d.after(frame, headers); ok {
		switch layers.PPPType(binary.BigEndian.Uint16(frame[headers-2:])) {
		case layers.PPPTypeIPv4, layers.PPPTypeIPv6:
			d.decodeIP(payload)
		}
	}
}
