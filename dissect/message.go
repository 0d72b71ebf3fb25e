package dissect

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/riftcap/riftcap/builds"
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
	// Layout is nil where the body is not described.
	Layout *builds.Layout
	Body   []byte

	// Unit is the unit that the message is about, if it is about one.
	Unit *Unit
	// Fields are the parts of the layout.
	Fields []Value
	// SyncID numbers a Replication, or the batch that a TransientAck answers.
	SyncID uint32
	// Entries are the units of a Replication.
	Entries []Entry
	// Tallies are those of a ChampionStats, in the order of TallyList, which is nil where the build's is not recorded.
	Tallies   []Value
	TallyList *tables.TallyList

	// Surplus counts the bytes left over after a body that was read to its end.
	Surplus int
	// Err says why the message cannot be read. It then has no values.
	Err error
}

// A Header is what comes before a message's body.
type Header struct {
	Family  builds.Family
	Command uint16
	NetID   uint32
	// Wide says that the command is the 16-bit one behind command 254.
	Wide bool
	// Broken says that there is no header to be had, and Body is what was left of the payload.
	Broken bool
}

// Time is when the message was captured.
func (m *Message) Time() time.Time { return time.Unix(0, m.UnixNano).UTC() }

// HasSyncID says whether SyncID means anything.
func (m *Message) HasSyncID() bool {
	return m.Err == nil && (m.Type == builds.Replication || m.Type == builds.TransientAck)
}

// Field finds one of the message's Fields by name. One that it lacks is Absent.
func (m *Message) Field(name string) *Value {
	for i := range m.Fields {
		if m.Fields[i].Name == name {
			return &m.Fields[i]
		}
	}
	return &absent
}

var absent = Value{Field: &tables.Field{}, Absent: true}

// AppendBytes appends the message as it would be sent alone, before enciphering.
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
	return append(b, m.Body...)
}

// A Value is a field with what the wire holds for it. Field.Type says which member that is.
type Value struct {
	*tables.Field
	// Bits holds a number: a float32's bits, or an integer's.
	Bits uint64
	// Bytes holds text or bytes. Text comes from the wire and may be anything.
	Bytes []byte
	Unit  *Unit
	// Group and Bit are the place of a value in a Replication.
	Group, Bit uint8
	// Absent marks a field that this message's flags leave out.
	Absent bool
}

// Float32 is the value of a field of type tables.Float.
func (v *Value) Float32() float32 { return math.Float32frombits(uint32(v.Bits)) }

// Int is the value of a field that is not a float.
func (v *Value) Int() int64 {
	if v.Type == tables.Signed {
		return int64(int32(v.Bits))
	}
	return int64(v.Bits)
}

// Number is the value of any numeric field.
func (v *Value) Number() float64 {
	if v.Type == tables.Float {
		return float64(v.Float32())
	}
	return float64(v.Int())
}

// Label is the name of an enumerated value, or "" if it has none.
func (v *Value) Label() string {
	if v.Type == tables.Enum && v.Bits < uint64(len(v.Names)) {
		return v.Names[v.Bits]
	}
	return ""
}

// UnusedBits is what a flags field holds above its named bits.
func (v *Value) UnusedBits() uint64 {
	if v.Type != tables.Flags {
		return 0
	}
	return v.Bits >> len(v.Names)
}

// An Entry is what a Replication says of one unit.
type Entry struct {
	Unit *Unit
	// Present is the byte that names the entry's groups, as sent.
	Present uint8
	Runs    []Run
	// Values are those of all the runs, as far as they could be read.
	Values []Value
	// Tables are the ones that the runs were read by.
	Tables builds.TableSet

	id uint32
}
