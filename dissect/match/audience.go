package match

import (
	"hash/maphash"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// A viewerSet has a bit for each of a match's connected clients.
type viewerSet uint64

// A viewer is a client whose view a Model takes.
type viewer struct {
	bit  viewerSet
	left bool
	// lossy says that the capture lacks something that the server sent it.
	lossy bool
}

type audience struct {
	viewers map[*dissect.Connection]*viewer
	joined  int
	present viewerSet
	// leavers have closed since the last event.
	leavers     viewerSet
	lossyLeaver bool
}

func (a *audience) viewer(c *dissect.Connection) *viewer {
	v := a.viewers[c]
	if v == nil {
		if a.viewers == nil {
			a.viewers = map[*dissect.Connection]*viewer{}
		}
		// The lowest free bit. Clients beyond the set's size have none, and add nothing to what is in sight.
		taken := a.present | a.leavers
		v = &viewer{bit: ^taken & (taken + 1)}
		a.viewers[c], a.present = v, a.present|v.bit
		a.joined++
	}
	return v
}

func (a *audience) lossy() bool {
	for _, v := range a.viewers {
		if v.lossy {
			return true
		}
	}
	return a.lossyLeaver
}

// Leave tells the model that a connection has closed.
func (m *Model) Leave(c *dissect.Connection) {
	a := &m.audience
	if v := a.viewers[c]; v != nil {
		v.left, a.present, a.leavers = true, a.present&^v.bit, a.leavers|v.bit
		a.lossyLeaver = a.lossyLeaver || v.lossy
		delete(a.viewers, c)
	}
}

// dropLeavers puts out of sight what only closed connections saw. It waits
// for the next event, so that the end of the input hides nothing.
func (m *Model) dropLeavers() {
	if m.audience.leavers == 0 {
		return
	}
	for _, u := range m.Units() {
		u.sight.forget(m.audience.leavers)
		m.changed(u)
	}
	m.audience.leavers = 0
}

// copies tells a message from its copies to other clients.
type copies struct{ recent []original }

type original struct {
	kind     *builds.Message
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

// seen says whether another client has had this message already.
func (c *copies) seen(e *Event, to *viewer) bool {
	for len(c.recent) >= maxOriginals || len(c.recent) > 0 && time.Duration(e.UnixNano-c.recent[0].unixNano).Abs() > copiesWithin {
		c.recent = c.recent[1:]
	}
	this := original{e.Type, e.NetID, maphash.Bytes(bodySeed, e.Body), e.UnixNano, to.bit}
	i := slices.IndexFunc(c.recent, func(o original) bool {
		return o.body == this.body && o.kind == this.kind && o.netID == this.netID && o.got&to.bit == 0
	})
	if i >= 0 {
		c.recent[i].got |= to.bit
	} else {
		c.recent = append(c.recent, this)
	}
	return i >= 0
}
