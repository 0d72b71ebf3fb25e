package diff

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A Profile is the habits of the server of one input, over all its connections.
// Give it every message with Event, and every connection with Close.
type Profile struct {
	// Selects, if set, says whether an event counts. It may hide the entries that do not.
	Selects func(*match.Event) bool

	circumstances
	// server and client have an element for each of builds.Messages.
	server []*sending
	client []counter
	// unselected marks the messages that the server sent and that did not count.
	unselected []bool
	recent     recent
	// replicated has the values sent for each sort of unit, by group.
	replicated [sorts][tables.Groups]counter
}

// A sending is what a server did with one message.
type sending struct {
	all counter
	// own counts those about the client's own champion, or about any champion for a spectator.
	own counter
	// inPlay leaves out loading and key frames.
	inPlay                       counter
	header, channel, reliability choice
	fields                       field
	// company is set for the messages that mark an event, by the sort of their unit.
	company [sorts]*company
}

// NewProfile has seen nothing yet.
func NewProfile() *Profile {
	messages := len(builds.Messages())
	return &Profile{server: make([]*sending, messages), client: make([]counter, messages), unselected: make([]bool, messages)}
}

// Event takes the next message.
func (p *Profile) Event(e *match.Event) {
	conn := p.follow(e)
	if e.Type == builds.Unknown || p.Selects != nil && !p.Selects(e) {
		p.unselected[e.Type.Index] = p.unselected[e.Type.Index] || e.Sender == builds.Server
		return
	}
	if p.count(conn, e); e.Sender == builds.Client {
		p.client[e.Type.Index].add(placeOf(e))
		return
	}
	s := p.server[e.Type.Index]
	if s == nil {
		s = new(sending)
		p.server[e.Type.Index] = s
	}
	s.all.add(placeOf(e))
	if e.Unit != nil && e.Unit == e.Conn.Champion || conn.watching() && sortOf(e.Unit) == tables.Champion {
		s.own.add(placeOf(e))
	}
	if e.Err == nil {
		p.takeMembers(&s.fields, e, 0, len(e.Nodes), placeOf(e))
		s.takeHeader(e)
	}
	// A key frame restates the match, and does not show when or how the server sends things.
	if e.KeyFrame {
		return
	}
	if s.takeRoute(e); conn.playing {
		s.inPlay.add(placeOf(e))
		p.recent.add(s, e)
	}
}

// Close takes a connection that has ended.
func (p *Profile) Close(c *dissect.Connection) { p.close(c) }

// Heard says whether any message that only a server sends was counted.
func (p *Profile) Heard() bool {
	return slices.ContainsFunc(builds.Messages(), func(m *builds.Message) bool {
		return p.server[m.Index] != nil && !slices.Contains(m.Senders, builds.Client)
	})
}

// sent counts a message, from whichever end.
func (p *Profile) sent(m *builds.Message) counter {
	if s := p.server[m.Index]; s != nil {
		return s.all.plus(p.client[m.Index])
	}
	return p.client[m.Index]
}

// atTheEnding says that a moment is in the last seconds of a match that ended, when all stand still and nobody can be hurt.
func (p *Profile) atTheEnding(clock float64) bool {
	const endingLasts = 15
	ended := p.sent(builds.GameEnded)
	return ended.count > 0 && clock >= ended.clock-endingLasts
}
