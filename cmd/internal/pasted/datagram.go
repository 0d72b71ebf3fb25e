package pasted

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/advice"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A datagram is a UDP payload as one form of the header reads it.
type datagram struct {
	enet.Datagram
	// fit is that of its best payload.
	fit fit
	// keyFits says that a payload fits, and not as it stands.
	keyFits bool
}

// cipherBlock is the size below which a payload travels clear.
const cipherBlock = 8

// likeliest reads bytes as a datagram, or gives nil. Of several readings it
// takes the one whose payloads fit best, and then the one with the build's own header.
func (r *Reader) likeliest(bytes []byte) (best *datagram) {
	for _, read := range enet.ReadDatagram(bytes) {
		d := &datagram{Datagram: read}
		if len(r.Senders) > 0 && len(d.Senders) > 1 {
			d.Senders = r.Senders
		}
		for i := range d.Commands {
			if c := &d.Commands[i]; c.HasData() && !c.IsFragment() {
				found := r.open(d, c, c.Data())
				d.fit = max(d.fit, found.fit)
				d.keyFits = d.keyFits || found.fit >= likely && !slices.Equal(found.bytes, c.Data())
			}
		}
		if best == nil || d.fit > best.fit || d.fit == best.fit && d.Header == r.Build.Header() {
			best = d
		}
	}
	return best
}

// open deciphers the payload of a command.
func (r *Reader) open(d *datagram, c *enet.Command, payload []byte) reading {
	found := r.decipher(payload, d.Senders, r.Build.Channel(c.Channel).Name)
	sender := found.envelope.Sender
	found.envelope = c.Envelope
	found.envelope.Sender = sender
	return found
}

func (r *Reader) readDatagram(d *datagram) error {
	if own := r.Build.Header(); own != nil && d.Header != own && d.Header != r.toldHeader && slices.ContainsFunc(d.Commands, hasData) {
		r.toldHeader = d.Header
		r.Say("input %d has the datagram header of %s, but is read as build %s; name its build with -b", r.count, spanName(d.Header.Span), r.Build)
	}
	for i := range d.Commands {
		c := &d.Commands[i]
		payload := c.Data()
		if !c.HasData() || c.IsFragment() {
			r.Say("input %d is a datagram with %s", r.count, c)
		}
		if c.IsFragment() {
			var err error
			if payload, err = r.fragments.Add(c); err != nil {
				r.fail("cannot be joined: %v", err)
			}
		}
		if !c.HasData() || payload == nil {
			continue
		}
		if found := r.open(d, c, payload); found.fit < likely && len(payload) >= cipherBlock {
			r.fail("is a datagram with %s that no key fits in build %s; %s", c, r.Build, advice.Key)
		} else if err := r.decode(found); err != nil {
			return err
		}
	}
	return nil
}

func hasData(c enet.Command) bool { return c.HasData() }

func spanName(s builds.Span) string {
	if s.From == s.To {
		return "build " + s.String()
	}
	return "builds " + s.String()
}
