package capture

import (
	"bytes"
	"encoding/binary"

	"github.com/google/gopacket/layers"
)

// gopacket's Dot11 layer is of no use here: it takes the last four bytes of
// every frame for a checksum, which Windows does not save.

const (
	wifiHeaderSize   = 24
	wifiSubframeSize = 14 // two addresses and a length
	snapSize         = 8
)

// snapPrefix comes before the EtherType.
var snapPrefix = []byte{0xaa, 0xaa, 3, 0, 0, 0}

// decodeRadio skips a radiotap or PPI header. Both give their length at byte 2.
func (d *decoder) decodeRadio(frame []byte) {
	if len(frame) < 4 {
		d.reject(nil)
	} else if wifi, ok := d.after(frame, int(binary.LittleEndian.Uint16(frame[2:]))); ok {
		d.decodeWiFi(wifi)
	}
}

func (d *decoder) decodeWiFi(frame []byte) {
	const noData = 0x40
	if len(frame) < 2 {
		d.reject(nil)
		return
	}
	kind, flags := layers.Dot11Type(frame[0]>>2), layers.Dot11Flags(frame[1])
	if kind.MainType() != layers.Dot11TypeData || frame[0]&noData != 0 {
		return
	}
	size, aggregated := wifiHeaderSize, false
	if flags.ToDS() && flags.FromDS() {
		size += 6 // a fourth address
	}
	if kind.QOS() {
		aggregated = size < len(frame) && frame[size]&0x80 != 0
		if size += 2; flags.Order() {
			size += 4
		}
	}
	body, ok := d.after(frame, size)
	if !ok {
		return
	}
	// Drivers may pad the header to four bytes, and may leave the cipher's
	// header and the "protected" flag on a frame that they have decrypted.
	const cipherHeaderSize = 8
	padding := -size & 3
	for _, gap := range [...]int{0, padding, cipherHeaderSize, padding + cipherHeaderSize} {
		rest := body[min(gap, len(body)):]
		if aggregated && d.decodeSubframes(rest) || !aggregated && d.decodeSNAP(rest) {
			return
		}
	}
	switch {
	case flags.WEP():
		d.skip(Encapsulation{wifiCipher, 0})
	case len(body) < snapSize && d.cut:
		d.reject(nil)
	}
}

// decodeSubframes reads the packets of an aggregate (A-MSDU), and says whether it had any.
func (d *decoder) decodeSubframes(rest []byte) (found bool) {
	for len(rest) > wifiSubframeSize {
		end := wifiSubframeSize + int(binary.BigEndian.Uint16(rest[wifiSubframeSize-2:]))
		if !d.decodeSNAP(rest[wifiSubframeSize:min(end, len(rest))]) {
			break
		}
		found, rest = true, rest[min((end+3)&^3, len(rest)):]
	}
	return found
}

// decodeSNAP says whether body opens with a SNAP header, and if so reads on.
func (d *decoder) decodeSNAP(body []byte) bool {
	if len(body) < snapSize || !bytes.HasPrefix(body, snapPrefix) {
		return false
	}
	d.decodeEtherTypeAt(body, len(snapPrefix), snapSize)
	return true
}
