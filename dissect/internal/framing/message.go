// Package framing finds the messages in a payload. It reads their headers, and opens
// containers, the messages that carry others, and the chunks of a spectator stream.
package framing

import (
	"iter"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A Message is one whose header has been read and whose body has not.
type Message struct {
	Header
	Envelope enet.Envelope
	Type     *builds.Message
	Body     []byte
	Err      error
}

// Decode reads the body into a tree by its layouts. Without any, all of it is unread.
func (m *Message) Decode(layouts layout.Layouts, t *layout.Tree) error {
	switch t.Reset(m.Body); {
	case m.Err != nil:
	case len(layouts) == 0:
		t.AddUnread(0)
	default:
		return layouts.Decode(t, m.Body)
	}
	return m.Err
}

// Messages yields the message in a payload of a game channel, or those of its container. They have no Envelope or Type.
func Messages(build *builds.Build, payload []byte) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		var m Message
		if !IsContainer(builds.Game, payload) {
			m.Cut(build, builds.Game, payload)
			yield(m)
			return
		}
		for entries := openContainer(payload); entries.next(build, &m) && yield(m); {
		}
	}
}
