package capture

import (
	"hash/maphash"
	"time"
)

// echoWindow is how long a packet may take to cross the host.
const echoWindow = 100 * time.Millisecond

// place is where the kernel saw a packet.
type place struct {
	index    int32
	outgoing bool
}

// echoes recognises a packet that "any" shows again at each bridge, bond or
// VLAN that it crosses. A repeat at the same place was really sent twice.
type echoes struct {
	seed   maphash.Seed
	recent [4096]sighting // by hash; a collision only lets an echo through
}

type sighting struct {
	hash  uint64
	time  time.Time
	place place
}

func newEchoes() *echoes { return &echoes{seed: maphash.MakeSeed()} }

// seen says whether the IP packet p was just seen somewhere other than at.
func (e *echoes) seen(p *packet, at place) bool {
	// Forwarding changes the hop limit and the checksum, which both come
	// before the addresses.
	addresses := 12
	if ipVersion(p.data) == 6 {
		addresses = 8
	}
	hash := maphash.Bytes(e.seed, p.data[min(addresses, len(p.data)):])
	last := &e.recent[hash%uint64(len(e.recent))]
	if last.hash == hash && last.place != at && p.time.Sub(last.time) < echoWindow {
		return true
	}
	*last = sighting{hash, p.time, at}
	return false
}
