package dissect

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

// A Message is one deciphered message. It and its slices are reused, and valid
// only during the call that receives it. Connections and units stay valid.
type Message struct {
	enet.Envelope
	Header
	Conn *Connection
	// Type is builds.Unknown for a command that the build lacks.
	Type *builds.Message
	// Tree has the body and its fields. Field, Find and At give them as values.
	layout.Tree
	// Described says that the build has a layout for the body. Without one, all of it is unread.
	Described bool

	// Unit is the unit that the message is about, if it is about one.
	Unit *Unit
	// SyncID numbers a Replication, or the batch that a TransientAck answers.
	SyncID uint32
	// Entries lead to the values of each unit of a Replication.
	Entries []Entry
	// TallyList is the list that a ChampionStats was read by, or nil.
	TallyList *tables.TallyList

	// Err says why the message cannot be read. It then has the fields before the fault.
	Err error
}

// A Header is what comes before a message's body.
type Header struct {
	Family builds.Family
	// Contained says that the message is an entry of a container, which packs its header.
	Contained bool
	Command   uint16
	NetID     uint32
	// Wide says that the command is the 16-bit one behind command 254.
	Wide bool
	// Broken says that there is no header to be had, and Body is what was left of the payload.
	Broken bool
	// carrier is one more than the Index of the message that this one came inside, or 0.
	carrier uint16
}

// Carrier is the kind of message that this one came inside, or nil.
func (h *Header) Carrier() *builds.Message {
	if h.carrier == 0 {
		return nil
	}
	return builds.Messages()[h.carrier-1]
}

// Time is when the message was captured.
func (m *Message) Time() time.Time { return time.Unix(0, m.UnixNano).UTC() }

// Clone is a copy that stays valid after the call that received the message. It has no Entries.
func (m *Message) Clone() *Message {
	copied := *m
	copied.Tree, copied.Entries = m.Tree.Clone(), nil
	return &copied
}

// AppendBytes appends the message as it would be sent alone, before enciphering. A field that may hold a key is given as zeros.
func (m *Message) AppendBytes(b []byte) []byte {
	switch {
	case m.Broken || m.Family == builds.Bare:
	case m.Family != builds.Game:
		b = append(b, byte(m.Command))
	case m.Wide:
		b = binary.LittleEndian.AppendUint32(append(b, builds.WideCommand), m.NetID)
		b = binary.LittleEndian.AppendUint16(b, m.Command)
	default:
		b = binary.LittleEndian.AppendUint32(append(b, byte(m.Command)), m.NetID)
	}
	b = append(b, m.Body...)
	if m.Conn.Build.Layouts(m.Type).Secret() {
		secret := slices.IndexFunc(m.Nodes, func(n layout.Node) bool { return n.Type == tables.Secret })
		if body := b[len(b)-len(m.Body):]; secret < 0 {
			clear(body)
		} else {
			clear(body[m.Nodes[secret].Start:])
		}
	}
	return b
}

// An Entry is what a Replication says of one unit.
type Entry struct {
	Unit *Unit
	// Present is the byte that names the entry's groups, as sent.
	Present uint8
	Runs    []Run
	// Values are the message's Nodes for all the runs, as far as they could be read.
	Values []layout.Node
	// Tables are the ones that the runs were read by.
	Tables builds.TableSet

	id uint32
	// start is where the entry begins in the body, and first the place of its first value.
	start, first int
}
