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
		// Without a link header before it, too much passes for an IP header.
		ip := &d.ip4
		isFrame = isFrame || link != linkRaw && ip.Version == 4 && len(ip.Payload) > 0 && int(ip.Length) == len(ip.Contents)+len(ip.Payload)
	}
	return nil, isFrame
}

type lastDatagram struct{ datagram *Datagram }

func (l *lastDatagram) Datagram(d *Datagram) { l.datagram = d }
func (*lastDatagram) Idle()                  {}
