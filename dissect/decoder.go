package dissect

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

// A Decoder reads deciphered payloads that come from no capture. It remembers
// the units that they create.
type Decoder struct {
	// Build must be set.
	Build *builds.Build
	// As is the kind of the units that no message has created. Left Unknown, their runs tell.
	As tables.Kind
	// Mode picks ChampionStats' list: CLASSIC, ARAM, ODIN and so on.
	Mode string
	// Keys decipher the proof in a Register.
	Keys []Key
	// OnMessage must be set. It receives each message of a payload.
	OnMessage func(*Message) error
	OnNotice  func(Notice)

	session *session
	conn    *Connection
	count   int
}

// Decode reads one payload, header included. Who sent it and on which channel is taken from its command.
func (d *Decoder) Decode(bytes []byte) error {
	if d.session == nil {
		d.session = newSession(&Dissector{Build: d.Build, OnMessage: d.OnMessage, OnNotice: d.OnNotice})
		d.conn = &Connection{Number: 1, Key: KeyNotNeeded, Mode: d.Mode}
		d.session.open(d.conn)
		d.conn.assumed = d.As
	}
	d.count++
	e := d.envelopeFor(bytes)
	if r, isRegister := readRegister(&e, bytes); isRegister {
		bytes = r.withProofDeciphered(newKeyring(d.Keys).proven(r).cipher)
	}
	d.session.unwrapPayload(d.conn, &e, &payload{bytes: bytes}, false)
	d.session.releaseAll()
	return d.session.err
}

func (d *Decoder) envelopeFor(bytes []byte) enet.Envelope {
	e := enet.Envelope{Frame: d.count, Sent: int64(d.count), Sender: builds.Client, Channel: builds.RegistrationChannel}
	if _, isRegister := readRegister(&e, bytes); isRegister {
		return e
	}
	var f frame
	f.cut(d.Build, builds.Game, bytes)
	e.Sender, e.Channel = builds.Server, builds.EventsChannel
	kind := d.Build.Lookup(builds.Game, builds.Server, f.Command)
	if fromClient := d.Build.Lookup(builds.Game, builds.Client, f.Command); kind == builds.Unknown && fromClient != builds.Unknown {
		kind, e.Sender, e.Channel = fromClient, builds.Client, builds.RequestsChannel
	}
	if number, known := d.Build.ChannelOf(kind); known {
		e.Channel = number
	}
	return e
}
