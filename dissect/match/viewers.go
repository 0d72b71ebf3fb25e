package match

import (
	"github.com/riftcap/riftcap/dissect"
)

// A viewerSet has a bit for each of a match's connected clients.
type viewerSet uint64

// A viewer is a client whose view a Model takes.
type viewer struct {
	bit  viewerSet
	left bool
	// outlasted says that it was sent something after the model's Until.
	outlasted bool
	// lossy says that the capture lacks something that the server sent it.
	lossy bool
	record
}

// maxRecentViewers is far above the clients of a match with all their reconnections.
const maxRecentViewers = 1024

// viewers are the chosen clients of a match.
type viewers struct {
	open map[*dissect.Connection]*viewer
	// recent also has those that have left, unless that is long ago.
	recent  []*viewer
	joined  int
	present viewerSet
	// leavers have closed since the last event.
	leavers     viewerSet
	lossyLeaver bool
}

func (a *viewers) of(c *dissect.Connection) *viewer {
	v := a.open[c]
	if v == nil {
		if a.open == nil {
			a.open = map[*dissect.Connection]*viewer{}
		}
		// The lowest free bit. Clients beyond the set's size have none, and add nothing to what is in sight.
		taken := a.present | a.leavers
		v = &viewer{bit: ^taken & (taken + 1), record: record{conn: c}}
		a.recent = appendUpTo(a.recent, v, maxRecentViewers)
		a.open[c], a.present = v, a.present|v.bit
		a.joined++
	}
	return v
}

func (a *viewers) lossy() bool {
	for _, v := range a.open {
		if v.lossy {
			return true
		}
	}
	return a.lossyLeaver
}

// Leave tells the model that a connection has closed.
func (m *Model) Leave(c *dissect.Connection) {
	a := &m.viewers
	if v := a.open[c]; v != nil {
		v.left, a.present, a.leavers = true, a.present&^v.bit, a.leavers|v.bit
		a.lossyLeaver = a.lossyLeaver || v.lossy
		delete(a.open, c)
	}
}

// dropLeavers puts out of sight what only closed connections saw. It waits
// for the next event, so that the end of the input hides nothing.
func (m *Model) dropLeavers() {
	if m.viewers.leavers == 0 {
		return
	}
	for _, u := range m.Units() {
		u.sight.forget(m.viewers.leavers)
		m.Changed(u)
	}
	m.viewers.leavers = 0
}
