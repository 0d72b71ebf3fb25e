package capture

// ReadFrame reads one frame whose link type is not stated, as Wireshark copies it.
// isFrame says that it holds a whole IP packet. The datagram is nil if that is no whole UDP datagram.
func ReadFrame(frame []byte) (datagram *Datagram, isFrame bool) {
	for _, link := range []linkType{linkEthernet, linkCooked, linkCooked2, linkNull, linkRaw} {
		var (
			d     decoder
			found lastDatagram
		)
		d.attach(&found, new(Stats))
		if d.decode(&packet{data: frame, link: link}); found.datagram != nil {
			return found.datagram, true
		}
		ip := &d.ip4
		isFrame = isFrame || ip.Version == 4 && len(ip.Payload) > 0 && int(ip.Length) == len(ip.Contents)+len(ip.Payload) && lengthIsStated(ip.Contents)
	}
	return nil, isFrame
}

// lengthIsStated is false for a length of 0, in whose place gopacket puts that of the data.
func lengthIsStated(ipv4Header []byte) bool { return ipv4Header[2]|ipv4Header[3] != 0 }

type lastDatagram struct{ datagram *Datagram }

func (l *lastDatagram) Datagram(d *Datagram) { l.datagram = d }
func (*lastDatagram) Idle()                  {}
