package dissect

import (
	"slices"

	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/keys"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
	"github.com/riftcap/riftcap/tables/names"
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
	// Map is the map's number, which gives packed paths their origin.
	Map int
	// Senders and Channel say who may have sent the payloads, and on which channel. Left empty, the command tells.
	Senders []builds.Sender
	Channel string
	// Names has further names for hashes.
	Names *names.Book
	// Keys decipher the proof in a Register.
	Keys []Key
	// OnMessage must be set. It receives each message of a payload.
	OnMessage func(*Message) error
	OnNotice  func(Notice)

	pipeline *pipeline
	conn     *connState
	count    int
}

// Decode reads one payload, header included.
func (d *Decoder) Decode(bytes []byte) error {
	d.count++
	return d.DecodeSent(d.EnvelopeFor(bytes), bytes)
}

// DecodeSent is Decode for a payload of which it is known how it travelled.
func (d *Decoder) DecodeSent(e enet.Envelope, bytes []byte) error {
	if d.pipeline == nil {
		d.pipeline = newPipeline(&Dissector{Build: d.Build, Names: d.Names, subscribers: []Subscriber{{OnMessage: d.OnMessage, OnNotice: d.OnNotice}}})
		d.conn = d.pipeline.open(&handover.Opening{Number: 1, Key: KeyNotNeeded, Mode: d.Mode, Map: d.Map})
		d.conn.units.Assumed = d.As
	}
	// A VersionSync among the payloads does not move the map.
	d.conn.Map = d.Map
	if r, isRegister := keys.ReadRegister(&e, bytes); isRegister {
		bytes = r.WithProofDeciphered(keys.NewRing(d.Keys).Proven(r).Cipher)
	}
	d.conn.unwrapper.Unwrap(&e, &ecb.Payload{Bytes: bytes}, false)
	d.pipeline.held.ReleaseAll()
	return d.pipeline.err
}

// Decipherings gives a payload as each of Keys deciphers it, then as the published key does, and last as it is.
func (d *Decoder) Decipherings(payload []byte) (readings [][]byte) {
	for _, key := range keys.NewRing(d.Keys) {
		readings = append(readings, key.Deciphered(payload))
	}
	return readings
}

// EnvelopeFor picks the sender and the channel that Decode reads a payload with.
func (d *Decoder) EnvelopeFor(bytes []byte) enet.Envelope {
	e := enet.Envelope{Frame: d.count, Sent: int64(d.count), Sender: builds.Client, Channel: builds.RegistrationChannel}
	senders := d.Senders
	if len(senders) == 0 {
		senders = builds.Senders
	}
	channel, given := d.Build.ChannelNamed(d.Channel)
	if _, isRegister := keys.ReadRegister(&e, bytes); isRegister && channel == e.Channel && slices.Contains(senders, e.Sender) {
		return e
	}
	e.Sender, e.Channel = senders[0], channel
	if !given {
		e.Channel = [...]uint8{builds.Server: builds.EventsChannel, builds.Client: builds.RequestsChannel}[e.Sender]
	}
	var f framing.Message
	f.Cut(d.Build, d.Build.Channel(e.Channel).Family, bytes)
	for _, sender := range senders {
		if kind := d.Build.Lookup(f.Family, sender, f.Command); kind != builds.Unknown {
			if e.Sender = sender; !given {
				e.Channel, _ = d.Build.ChannelNamed(kind.Channel)
			}
			break
		}
	}
	return e
}
