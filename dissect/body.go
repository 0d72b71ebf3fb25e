package dissect

import (
	"bytes"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/replication"
	"github.com/riftcap/riftcap/dissect/internal/tallies"
	"github.com/riftcap/riftcap/tables"
)

// A bodyDecoder decodes bodies into one Message that it reuses. It changes nothing else.
type bodyDecoder struct {
	message     Message
	replication replication.Reader
}

// readFields reads what needs no knowledge of the units.
func (d *bodyDecoder) readFields(c *Connection, f *framing.Message) *Message {
	m, layouts := &d.message, c.Build.Layouts(f.Type)
	m.Envelope, m.Header, m.Conn, m.Type = f.Envelope, f.Header, c, f.Type
	m.Described, m.Unit, m.SyncID, m.Entries, m.TallyList, m.namesAhead = len(layouts) > 0, nil, 0, nil, nil, nil
	if m.Err = f.Decode(layouts, &m.Tree); m.Err != nil || m.Type != builds.Replication && m.Type != builds.TransientAck {
		return m
	}
	if m.SyncID = uint32(m.Nodes[0].Bits); m.Type == builds.Replication {
		m.takeRest()
		if _, whole := d.replication.Split(c.Build, m.Body); whole {
			m.Entries = d.replication.Entries
		} else {
			m.Err = replication.ErrShort
		}
	}
	return m
}

// readValues finishes the message with what is known of its units by now.
func (d *bodyDecoder) readValues() *Message {
	m := &d.message
	c := m.Conn
	if id, named := m.subject(); named {
		m.Unit = c.Unit(id)
	} else if !m.Described {
		if u := c.units.Find(m.NetID); u != nil && u.Kind != tables.Unknown {
			m.Unit = u
		}
	}
	switch {
	case m.Err != nil:
	case m.Type == builds.Replication:
		d.replication.Read(&m.Tree, c.units)
	case m.Type == builds.ChampionStats:
		m.TallyList, m.Err = tallies.Read(&m.Tree, m.takeRest(), c.Build, c.Mode)
	}
	if m.Err != nil || m.Ambiguous || m.Surplus() > 0 {
		m.blankKey()
	}
	return m
}

// blankKey is for bytes that are printed as they are. They may be a StreamMetadata
// that was not recognised, in a broken container or under another build's number.
func (m *Message) blankKey() {
	const member = `"encryptionKey"`
	if at := bytes.Index(m.Body, []byte(member)); at >= 0 {
		m.Body = bytes.Clone(m.Body)
		clear(m.Body[at+len(member):])
	}
}

// appendAwaited appends the ids of the units that the message names, and that later traffic may make clearer.
func (m *Message) appendAwaited(ids []uint32) []uint32 {
	known := m.Conn.units
	if m.Entries != nil {
		for i := range m.Entries {
			if u := m.Entries[i].Unit; known.Awaits(u) {
				ids = append(ids, u.ID)
			}
		}
		return ids
	}
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Type == tables.UnitID && n.Bits != 0 && known.Awaits(known.Unit(uint32(n.Bits))) {
			ids = append(ids, uint32(n.Bits))
		}
	}
	if m.Type.About == layout.AboutHeader && known.Awaits(m.Unit) || !m.Described && known.Awaits(known.Unit(m.NetID)) {
		ids = append(ids, m.NetID)
	}
	return ids
}

// subject is the id of the unit that the message is about.
func (m *Message) subject() (id uint32, named bool) {
	switch m.Type.About {
	case layout.AboutHeader:
		return m.NetID, true
	case layout.AboutNone:
		return 0, false
	}
	v := m.Find(m.Type.About)
	return uint32(v.Bits), v.Exists()
}

// takeRest gives the offset of the bytes that a layout has left for code to read, and takes their node out of the tree.
func (m *Message) takeRest() (offset int) {
	surplus := m.Surplus()
	if surplus > 0 {
		m.Nodes = m.Nodes[:len(m.Nodes)-1]
	}
	return len(m.Body) - surplus
}
