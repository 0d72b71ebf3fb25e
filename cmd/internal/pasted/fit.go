package pasted

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

// A fit is the evidence that some bytes are a deciphered payload. Random bytes show each sign about once in 2^n tries.
type fit int

const (
	zeroID  fit = 32
	madeID  fit = 12
	mapID   fit = 8
	command fit = 8 // where there is no net id, one of the channel's few commands
	exact   fit = 4 // a body that ends where its layout does

	// likely is low enough to accept the right key on a malformed body, since those are what a server's author pastes.
	likely fit = 12
)

func fitOfID(id uint32) fit {
	switch {
	case id == 0:
		return zeroID
	case (id^tables.FirstMadeID)>>(32-madeID) == 0:
		return madeID
	case tables.FromMap(id):
		return mapID
	}
	return 0
}

// A reading is a payload under one key.
type reading struct {
	bytes    []byte
	envelope enet.Envelope
	fit      fit
	// whole says that every message in it ends where its layout does.
	whole    bool
	messages int
}

// A probe decodes only to see how bytes fit, so that the Reader's own Decoder learns nothing from a wrong key's.
type probe struct {
	decoder *dissect.Decoder
	tries   int
	found   reading
}

// probeLife bounds how many false units a probe's decoder gathers.
const probeLife = 256

func (r *Reader) try(bytes []byte, senders []builds.Sender, channel string) reading {
	p := &r.probe
	if p.tries%probeLife == 0 {
		p.decoder = &dissect.Decoder{Build: r.Build, As: r.As, Mode: r.Mode, OnMessage: p.weigh}
	}
	p.tries++
	p.decoder.Senders, p.decoder.Channel = senders, channel
	p.found = reading{bytes: bytes, envelope: p.decoder.EnvelopeFor(bytes), whole: true}
	if p.decoder.DecodeSent(p.found.envelope, bytes) != nil {
		p.tries = 0 // its error would stay
	} else if p.found.whole {
		p.found.fit += exact
	}
	return p.found
}

func (p *probe) weigh(m *dissect.Message) error {
	found, known := &p.found, m.Type != builds.Unknown
	found.messages++
	found.whole = found.whole && known && m.Err == nil && (m.Surplus() == 0 || !m.Described)
	switch {
	case m.Broken:
	case m.Family != builds.Game:
		if known && m.Type.Channel == m.Conn.Build.Channel(m.Channel).Name {
			found.fit = command
		}
	case m.Command != 0 || len(m.Body) == 0:
		// Command 0 with a body is no evidence, because much other data begins with zeros.
		found.fit = max(found.fit, fitOfID(m.NetID))
	}
	return nil
}

// decipher gives the best reading of a payload under all keys and none. It has no fit if two are equally good.
func (r *Reader) decipher(payload []byte, senders []builds.Sender, channel string) (best reading) {
	tied := false
	for _, bytes := range r.Decipherings(payload) {
		if best.bytes != nil && slices.Equal(bytes, best.bytes) {
			continue
		}
		next := r.try(bytes, senders, channel)
		if next.envelope.Channel == builds.RegistrationChannel && !slices.Equal(bytes, payload) {
			// A Register is sent clear. The server's answer has the same form, and is enciphered.
			next = r.try(bytes, []builds.Sender{builds.Server}, r.Build.Channel(builds.RegistrationChannel).Name)
		}
		if best.bytes == nil || next.fit > best.fit {
			best, tied = next, false
		} else if next.fit == best.fit {
			tied = true
		}
	}
	if tied {
		best.fit = 0
	}
	return best
}
