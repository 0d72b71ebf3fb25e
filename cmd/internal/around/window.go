// Package around keeps the messages that lie near an anchor in time, as grep keeps the lines near a match.
package around

import "time"

// A Moment is when a message was captured.
type Moment struct {
	UnixNano int64
	// Recording is 0 for captures, which share one clock. Each replay has its own, and so its own number here.
	Recording int
}

// MaxHeld is the most bytes of output that wait for an anchor.
const MaxHeld = 8 << 20

// A Window takes messages that are ready to print, and passes on those near an anchor: each once, in order, and as soon as it can.
type Window struct {
	Within time.Duration
	// Write is told whether messages were left out since the last one.
	Write func(message []byte, apart bool) error
	// Shortened counts the anchors for which more than MaxHeld came before, so that the earliest was lost.
	Shortened int

	// held[first:] wait, and text[start:] has their output.
	held         []held
	text         []byte
	first, start int

	anchor, overflow         Moment
	hasAnchor, hasOverflowed bool
	written, skipped         bool
}

type held struct {
	at     Moment
	size   int
	wanted bool
}

func (w *Window) near(a, b Moment) bool {
	return a.Recording == b.Recording && time.Duration(a.UnixNano-b.UnixNano).Abs() <= w.Within
}

// Near says that a moment is within reach of the last anchor.
func (w *Window) Near(at Moment) bool { return w.hasAnchor && w.near(w.anchor, at) }

// Add takes a copy of the next message.
func (w *Window) Add(at Moment, message []byte, anchor bool) error {
	if anchor {
		w.anchor, w.hasAnchor = at, true
		if w.hasOverflowed && w.near(w.overflow, at) {
			w.Shortened, w.hasOverflowed = w.Shortened+1, false
		}
		for i := w.first; i < len(w.held); i++ {
			w.held[i].wanted = w.held[i].wanted || w.near(w.held[i].at, at)
		}
	}
	w.makeRoom(len(message))
	w.held, w.text = append(w.held, held{at, len(message), w.Near(at)}), append(w.text, message...)
	return w.release(func(h held) bool {
		if len(w.text)-w.start > MaxHeld {
			w.overflow, w.hasOverflowed = h.at, true
			return true
		}
		return anchor || h.at.Recording != at.Recording || time.Duration(at.UnixNano-h.at.UnixNano) > w.Within
	})
}

// makeRoom takes a large text to its final size in one step, as the copies that append leaves behind would double the peak.
func (w *Window) makeRoom(more int) {
	const large, final = MaxHeld / 8, MaxHeld * 4 / 3
	if needed := len(w.text) + more; needed > max(cap(w.text), large) {
		w.text = append(make([]byte, 0, max(final+large, needed)), w.text...)
	}
}

// Finish writes what still waits behind a message that is not wanted, as it can where the times are out of order.
func (w *Window) Finish() error { return w.release(func(held) bool { return true }) }

// release writes or drops the oldest messages, up to one that a later anchor may want.
func (w *Window) release(hopeless func(held) bool) (err error) {
	for ; w.first < len(w.held) && err == nil; w.first++ {
		h := w.held[w.first]
		if !h.wanted && !hopeless(h) {
			break
		}
		if h.wanted {
			err = w.Write(w.text[w.start:][:h.size], w.written && w.skipped)
		}
		w.written, w.skipped, w.start = w.written || h.wanted, !h.wanted, w.start+h.size
	}
	// Moving the rest costs a fixed share of what was released, and the memory stays near what is held.
	if 4*w.start >= len(w.text) {
		w.held, w.text = append(w.held[:0], w.held[w.first:]...), append(w.text[:0], w.text[w.start:]...)
		w.first, w.start = 0, 0
	}
	return err
}
