package enet

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
)

// split takes apart a packet into which offloading has joined several datagrams, and says whether it was one.
func (a *Assembler) split(d *capture.Datagram) bool {
	for _, h := range builds.Headers {
		if size := joinedSize(h, d.Payload); size > 0 {
			part := *d
			for part.Payload = range slices.Chunk(d.Payload, size) {
				a.add(&part, false)
			}
			return true
		}
	}
	return false
}

// joinedSize is the size of the datagrams that a packet is made of, or 0. Offloading
// joins datagrams of one size, of which only the last may be shorter.
func joinedSize(h *builds.Header, packet []byte) int {
	session, rest, ok := cutHeader(h, packet)
	for ok && len(rest) > 0 {
		if _, rest = cutCommand(rest); len(rest) == 0 {
			break
		}
		if size := len(packet) - len(rest); allOfSession(h, session, rest, size) && allOfSession(h, session, packet[:size], size) {
			return size
		}
	}
	return 0
}

func allOfSession(h *builds.Header, session uint32, datagrams []byte, size int) bool {
	for datagram := range slices.Chunk(datagrams, size) {
		if stated, _, ok := cutHeader(h, datagram); !ok || stated != session {
			return false
		}
		if _, wellFormed := sight(h, datagram); !wellFormed {
			return false
		}
	}
	return true
}
