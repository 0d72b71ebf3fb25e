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

	// likely lets the right key pass with a body that is wrong, which is what a server's author is looking for.
	likely fit = 12
)

func fitOfID(id uint32) fit {
	const firstMadeID = 0x40000000
	switch {
	case id == 0:
		return zeroID
	case (id^firstMadeID)>>(32-madeID) == 0:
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
	whole bool
}

// try reads a payload with a decoder of its own, so that nothing is learnt from a wrong key's bytes.
func (r *Reader) try(bytes []byte, senders []builds.Sender, channel string) reading {
	found := reading{bytes: bytes, whole: true}
	probe := dissect.Decoder{Build: r.Build, As: r.As, Mode: r.Mode, Senders: senders, Channel: channel}
	probe.OnMessage = func(m *dissect.Message) error {
		known := m.Type != builds.Unknown
		found.whole = found.whole && known && m.Err == nil && (m.Surplus() == 0 || !m.Described)
		switch {
		case m.Broken:
		case m.Family != builds.Game:
			if known && m.Type.Channel == r.Build.Channel(m.Channel).Name {
				found.fit = command
			}
		case m.Command != 0 || len(m.Body) == 0:
			// Zeros open many things besides a message.
			found.fit = max(found.fit, fitOfID(m.NetID))
		}
		return nil
	}
	found.envelope = probe.EnvelopeFor(bytes)
	if probe.DecodeSent(found.envelope, bytes) == nil && found.whole {
		found.fit += exact
	}
	return found
}

// decipher gives the best reading of a payload under all keys and none. It has no fit if two are equally good.
func (r *Reader) decipher(payload []byte, senders []builds.Sender, channel string) (best reading) {
	tied := false
	for _, bytes := range r.Decipherings(payload) {
		if best.bytes != nil && slices.Equal(bytes, best.bytes) {
			continue
		}
		if next := r.try(bytes, senders, channel); best.bytes == nil || next.fit > best.fit {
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
