package pasted

import (
	"errors"
	"fmt"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A Reader passes to its Decoder the messages in bytes of any sort: a message,
// deciphered or not, a UDP payload, or a whole frame.
type Reader struct {
	*dissect.Decoder
	// Say receives notes on what the bytes were taken for, and on the commands that carry no message.
	Say func(format string, args ...any)

	// count numbers what has been given, as a capture numbers its frames.
	count      int
	probe      probe
	fragments  enet.Joiner
	toldHeader *builds.Header
	faults     []error
}

// maxFaults is how many faults are told one by one.
const maxFaults = 10

// Read takes one run of bytes. Its error is the Decoder's; Faults has what could not be read.
func (r *Reader) Read(bytes []byte) error {
	r.count++
	message := r.try(bytes, r.Senders, r.Channel)
	// A channel's name says that it is a payload. Without a net id, too many of those pass for datagrams.
	if r.Channel == "" {
		// A message may pass for a frame, but hardly for one with ENet inside.
		headed := message.fit >= mapID && builds.IsGameChannel(message.envelope.Channel)
		if inner, isFrame := capture.ReadFrame(bytes); isFrame && (!headed || inner != nil && enet.ReadDatagram(inner.Payload) != nil) {
			return r.readFrame(inner)
		}
		// It may also pass for ENet's commands, but hardly for ones that a key opens.
		if d := r.likeliest(bytes); d != nil && (!headed || d.keyFits || !message.whole && d.fit >= likely) {
			return r.readDatagram(d)
		}
	}
	if message.fit < mapID {
		if deciphered := r.decipher(bytes, r.Senders, r.Channel); deciphered.whole && deciphered.fit >= likely {
			r.Say("input %d is an enciphered message, and a key fits it", r.count)
			message = deciphered
		} else if !message.whole {
			r.Say("input %d is read as a message, but does not open as one; it may be enciphered with a key that was not given, or be part of a datagram", r.count)
		}
	}
	return r.decode(message)
}

func (r *Reader) decode(payload reading) error {
	if payload.messages == 0 {
		r.Say("input %d has a container with no message in it", r.count)
	}
	payload.envelope.Frame, payload.envelope.Sent = r.count, int64(r.count)
	return r.DecodeSent(payload.envelope, payload.bytes)
}

func (r *Reader) readFrame(inner *capture.Datagram) error {
	if inner == nil {
		r.fail("is a whole frame, but holds no whole UDP datagram")
		return nil
	}
	d := r.likeliest(inner.Payload)
	if d == nil {
		r.fail("is a whole frame from %s to %s, whose UDP payload is not the game's", inner.Src, inner.Dst)
		return nil
	}
	r.Say("input %d is a whole frame from %s to %s", r.count, inner.Src, inner.Dst)
	return r.readDatagram(d)
}

func (r *Reader) fail(format string, args ...any) {
	if len(r.faults) < maxFaults {
		r.faults = append(r.faults, fmt.Errorf("input %d %s", r.count, fmt.Sprintf(format, args...)))
	} else if len(r.faults) == maxFaults {
		r.faults = append(r.faults, fmt.Errorf("more cannot be read, from input %d on", r.count))
	}
}

// Faults says what could not be read, once all has been given.
func (r *Reader) Faults() error {
	err := errors.Join(r.faults...)
	if unfinished := r.fragments.Unfinished(); unfinished > 0 {
		err = errors.Join(err, fmt.Errorf("fragments are missing from %d of the payloads; give all of a payload's datagrams on standard input, one a line", unfinished))
	}
	return err
}
