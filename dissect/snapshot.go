package dissect

import (
	"slices"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A Snapshotter copies messages so that other goroutines can read them while the dissector goes on. The zero value is ready.
//
// A snapshot's values give their units and names as they were. Its Entries have no Values, and its
// connection has no Names, Champion, Counts or units. Nothing in it may be changed.
type Snapshotter struct {
	// A unit or a connection seldom changes, so many snapshots share one copy of it.
	units [8192]struct {
		original, copied *Unit
		revision         int32
	}
	connections [256]*Connection
}

// A SnapshotStore is the memory of some snapshots. The zero value is ready.
type SnapshotStore struct {
	messages []Message
	bodies   []byte
	nodes    []layout.Node
	lookups  []lookup
	entries  []Entry
	runs     []Run
}

// A lookup is what the connection said of a node: the unit of an id, or the name of a hash.
type lookup struct {
	unit *Unit
	name string
}

// Reset makes the memory free for other snapshots.
func (s *SnapshotStore) Reset() {
	// Another core has just read it. Clearing fetches it back in one sweep, which is faster than line by line as it is filled.
	clear(s.messages)
	clear(s.bodies)
	clear(s.nodes)
	clear(s.lookups)
	*s = SnapshotStore{s.messages[:0], s.bodies[:0], s.nodes[:0], s.lookups[:0], s.entries[:0], s.runs[:0]}
}

// Take gives a snapshot that is valid until the store is Reset.
func (s *Snapshotter) Take(m *Message, store *SnapshotStore) *Message {
	firstByte, first := len(store.bodies), len(store.nodes)
	store.messages = append(store.messages, *m)
	store.bodies = append(store.bodies, m.Body...)
	store.nodes = append(store.nodes, m.Nodes...)
	store.lookups = slices.Grow(store.lookups, len(m.Nodes))[:len(store.nodes)]

	copied := &store.messages[len(store.messages)-1]
	copied.Tree = layout.Tree{Body: store.bodies[firstByte:], Nodes: store.nodes[first:], Ambiguous: m.Ambiguous}
	copied.Conn, copied.Unit, copied.lookups = s.connection(m.Conn), s.unit(m.Conn, m.Unit), store.lookups[first:]
	if copied.namesAhead = nil; m.Entries != nil {
		copied.Entries = s.entries(m, copied.Body, store)
	}
	for place := range m.Nodes {
		switch m.Nodes[place].Type {
		case tables.UnitID:
			copied.lookups[place].unit = s.unit(m.Conn, m.At(place).Unit())
		case tables.Hash:
			copied.lookups[place].name = m.At(place).Label()
		}
	}
	return copied
}

func (s *Snapshotter) entries(m *Message, body []byte, store *SnapshotStore) []Entry {
	first := len(store.entries)
	for i := range m.Entries {
		entry, firstRun := &m.Entries[i], len(store.runs)
		for _, run := range entry.Runs {
			run.Bytes = body[run.Start:][:len(run.Bytes)]
			store.runs = append(store.runs, run)
		}
		store.entries = append(store.entries, Entry{Unit: s.unit(m.Conn, entry.Unit), Present: entry.Present, Runs: store.runs[firstRun:], Tables: entry.Tables})
	}
	return store.entries[first:]
}

func (s *Snapshotter) unit(c *Connection, u *Unit) *Unit {
	if u == nil {
		return nil
	}
	slot := &s.units[c.UnitKey(u)%uint(len(s.units))]
	if slot.original != u || slot.revision != u.Revision {
		copied := *u
		slot.original, slot.copied, slot.revision = u, &copied, u.Revision
	}
	return slot.copied
}

// UnitKey is for caches. It differs for most units that are in play together, also where connections see the same ones.
func (c *Connection) UnitKey(u *Unit) uint {
	const stride = 197
	return uint(u.ID) + uint(c.Number)*stride
}

func (s *Snapshotter) connection(c *Connection) *Connection {
	slot := &s.connections[uint(c.Number)%uint(len(s.connections))]
	if old := *slot; old == nil || old.Number != c.Number || old.Match != c.Match || old.Map != c.Map || old.Mode != c.Mode || old.Build != c.Build ||
		!old.units.SameSlotNames(c.units) {
		copied := *c
		copied.Names, copied.Champion, copied.Counts, copied.units = nil, nil, nil, c.units.WithoutUnits()
		*slot = &copied
	}
	return *slot
}
