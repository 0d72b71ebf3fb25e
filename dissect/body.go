package dissect

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A bodyDecoder decodes bodies into one Message that it reuses. It changes
// nothing else, so a message reads the same whichever others are decoded.
type bodyDecoder struct {
	message Message
	entries []Entry
	runs    []Run
	// spare takes the readings that are only compared.
	spare []layout.Node
}

func (d *bodyDecoder) decode(f *framed) *Message {
	m := d.readFields(f)
	d.readValues(m)
	return m
}

// readFields reads what needs no knowledge of the units.
func (d *bodyDecoder) readFields(f *framed) *Message {
	m, layouts := &d.message, f.conn.Build.Layouts(f.kind)
	m.Envelope, m.Header, m.Conn, m.Type, m.Err = f.envelope, f.Header, f.conn, f.kind, f.err
	m.Described, m.Unit, m.SyncID, m.Entries, m.TallyList = len(layouts) > 0, nil, 0, nil, nil
	switch m.Reset(f.body); {
	case m.Err != nil:
	case !m.Described:
		m.AddUnread(0)
	default:
		m.Err = layouts.Decode(&m.Tree, f.body)
	}
	if m.Err == nil && (m.Type == builds.Replication || m.Type == builds.TransientAck) {
		m.SyncID = uint32(m.Nodes[0].Bits)
	}
	if m.Err == nil && m.Type == builds.Replication {
		d.findEntries(m)
	}
	return m
}

// readValues finishes a message with what is known of its units by now.
func (d *bodyDecoder) readValues(m *Message) {
	if id, named := m.subject(); named {
		m.Unit = m.Conn.Unit(id)
	} else if u := m.Conn.units[m.NetID]; !m.Described && u != nil && u.Kind != tables.Unknown {
		m.Unit = u
	}
	switch {
	case m.Err != nil:
	case m.Type == builds.Replication:
		d.readEntries(m)
	case m.Type == builds.ChampionStats:
		readTallies(m)
	}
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
