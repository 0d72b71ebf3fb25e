package dissect

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/tables/names"

	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/replication"
	"github.com/riftcap/riftcap/dissect/internal/tallies"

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
	// SyncID numbers a Replication, or the one that a TransientAck answers.
	SyncID uint32
	// Entries lead to the values of each unit of a Replication.
	Entries []Entry
	// TallyList is the list that a ChampionStats was read by, or nil.
	TallyList *tables.TallyList

	// Err says why the message cannot be read. It then has the fields before the fault.
	Err error

	// namesAhead, if set, has more names than the connection does so far.
	namesAhead *names.Book
	// lookups is nil except in a snapshot, where it has an element for each node.
	lookups []lookup
}

// A Header is what comes before a message's body: its Family, Command and NetID. It is Wide behind
// command 254, Contained in a container, and Broken if the payload had none. Carrier is what it came inside.
type Header = framing.Header

// Time is when the message was captured.
func (m *Message) Time() time.Time { return time.Unix(0, m.UnixNano).UTC() }

// Clone is a copy that stays valid after the call that received the message. It has no Entries.
func (m *Message) Clone() *Message {
	copied := *m
	copied.Tree, copied.Entries, copied.lookups = m.Tree.Clone(), nil, slices.Clone(m.lookups)
	return &copied
}

// AppendBytes appends the message as it would be sent alone, before enciphering. A field that may hold a key is given as zeros.
func (m *Message) AppendBytes(b []byte) []byte {
	b = append(framing.AppendHeader(b, &m.Header), m.Body...)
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

// Creates says whether the message puts its Unit on the field.
func (m *Message) Creates() bool {
	return m.Type.Creates && m.Unit != nil && m.Unit.ID != 0
}

// Tallies are those of a ChampionStats, in the order of TallyList. They do not Exist if that is nil.
func (m *Message) Tallies() Value { return m.Find(tallies.Record.Name) }

// OtherTallies says that a ChampionStats was read by a list that is not its build's and mode's.
func (m *Message) OtherTallies() bool { return tallies.Other(m.TallyList, m.Conn.Build, m.Conn.Mode) }

// ErrTallies is the Err of a ChampionStats that should follow a known list, and follows none.
var ErrTallies = tallies.ErrNoList

// An Entry is what a Replication says of one Unit: its Runs, and the message's nodes for their Values.
type Entry = replication.Entry

// A Run is the Bytes of one Group's values in an Entry. Its Mask has a bit for each value.
type Run = replication.Run

// A RunFault says why some or all of a run's values were not read.
type RunFault = replication.Fault

const (
	NoFault = replication.NoFault
	// WrongLength: under the unit's table the values do not end on the run's length.
	WrongLength = replication.WrongLength
	// UnknownBit: the unit's table lacks a bit. The values below it are read.
	UnknownBit = replication.UnknownBit
	// Unrecorded: the build's table is not known at a bit. The values below it are read.
	Unrecorded = replication.Unrecorded
	// Ambiguous: the tables that the unit may have disagree.
	Ambiguous = replication.Ambiguous
)

// RawRuns is the definition of the list of an entry's runs that were not read to their end.
var RawRuns = replication.RawRuns
