package match

import (
	"hash/maphash"
	"slices"

	"github.com/riftcap/riftcap/dissect"
)

// copies tells the messages of one kind from their copies to other clients.
type copies struct{ recent []original }

type original struct {
	netID    uint32
	body     uint64
	unixNano int64
	// got has the clients that have had their copy. A further one to any of them is another message.
	got viewerSet
}

const (
	// copiesWithin is how far apart in capture time two copies may be handed on, if one waits behind a gap.
	copiesWithin = dissect.HoldFor
	maxOriginals = 512
)

var bodySeed = maphash.MakeSeed()

// seen says whether another client has had this message already. body is what its copies have in common.
func (c *copies) seen(e *Event, body []byte, to *viewer, clients int) bool {
	if e.Conn.Recorded() {
		return false
	}
	for len(c.recent) >= maxOriginals || len(c.recent) > 0 && e.Conn.Apart(e.UnixNano, c.recent[0].unixNano) > copiesWithin {
		c.recent = c.recent[1:]
	}
	this := original{e.NetID, maphash.Bytes(bodySeed, body), e.UnixNano, to.bit}
	i := -1
	if clients > 1 {
		i = slices.IndexFunc(c.recent, func(o original) bool {
			return o.body == this.body && o.netID == this.netID && o.got&to.bit == 0
		})
	}
	if i >= 0 {
		c.recent[i].got |= to.bit
	} else {
		c.recent = append(c.recent, this)
	}
	return i >= 0
}
