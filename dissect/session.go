package dissect

import (
	"fmt"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/grouping"
)

// A session is the second stage: it turns batches into messages and callbacks.
type session struct {
	*Dissector
	*dispatcher
	// decoded is what is wanted and what the session learns from.
	decoded builds.Set
	framed  framed
	decoder bodyDecoder
	hold    holdQueue
	matches matches
	search  syncSearch
	// undetected are the connections whose payloads wait for a build.
	undetected []*Connection
	// These count towards limits, over all connections.
	units, pendingBytes, streamBytes int
	// now is the capture time of the latest record.
	now int64
}

// instructive are the messages that tell how to read others.
var instructive = builds.SetOf(builds.Creations...).With(
	builds.Replication, builds.ChampionStats, builds.TeamChanged, builds.EnterSight, builds.EnterLocalSight,
	builds.Register, builds.Registered, builds.ClientVersion, builds.VersionSync, builds.SpawnStart,
	builds.ReconnectedInMatch, builds.SoftReconnect, builds.ClockSync, builds.StreamChunk,
	builds.SpellSlotChanged, builds.SpellSlotChangedForOwner)

func newSession(d *Dissector) *session {
	s := &session{Dissector: d, dispatcher: newDispatcher(d)}
	s.beginMatches()
	s.decoded = instructive.With(s.wanted()...)
	return s
}

func (s *session) take(b *batch) {
	closing := b.closing
	for i := range b.records {
		r := &b.records[i]
		if s.err != nil {
			return
		}
		if r.event == inputIdle {
			s.idle()
			continue
		}
		if s.search.conn != nil || r.event == payloadCame && r.Sender == builds.Server && s.fromServer(r.conn, r.UnixNano) {
			if r.event == connectionClosed {
				s.search.kept.closing, closing = append(s.search.kept.closing, closing[0]), closing[1:]
			}
			s.keep(*r, b.bytes[r.start:r.end])
			continue
		}
		if r.event != connectionClosed && r.event != connectionDisconnected {
			// Those two have the time of the connection's last datagram, which may be long ago.
			s.advance(r.UnixNano)
		}
		switch c := r.conn; r.event {
		case payloadCame, restatedPayloadCame:
			s.takePayload(c, &r.Envelope, &payload{b.bytes[r.start:r.end], r.cipher}, r.event == restatedPayloadCame)
		case connectionOpened:
			s.open(c)
		case connectionHeard:
			s.heardFromServer(c, &r.Envelope)
		case largeDatagramCame:
			s.largeDatagram(c, &r.Envelope)
		case connectionDisconnected:
			c.member.Disconnected = true
		case connectionClosed:
			s.close(c, closing[0])
			closing = closing[1:]
		}
	}
}

// A deadline says when waiting for evidence ends: by the capture's time or,
// when input is live and has paused, by the wall clock.
type deadline struct {
	captured int64
	patience time.Duration
	began    time.Time
}

const (
	// HoldFor is how long, in capture time, a message waits for what would name its values.
	HoldFor = 2 * enet.GapWait
	// briefly is the same by the wall clock. It is also how long, in capture time, a message waits for its units' names.
	briefly = 50 * time.Millisecond
)

func (s *session) deadline(patience time.Duration) deadline {
	return deadline{s.now, patience, time.Now()}
}

func (s *session) advance(now int64) {
	s.now = now
	if s.hold.waiting() || len(s.undetected)+len(s.matches.unplaced) > 0 {
		s.stopWaiting(func(d deadline) bool { return time.Duration(now-d.captured).Abs() > d.patience })
	}
}

func (s *session) idle() {
	now := time.Now()
	if s.search.conn != nil && now.Sub(s.search.began) > briefly {
		s.endSearches()
	}
	for _, c := range slices.Clone(s.matches.unplaced) {
		if now.Sub(c.opened) > briefly {
			s.placeNow(c)
		}
	}
	s.stopWaiting(func(d deadline) bool { return now.Sub(d.began) > briefly })
	s.dispatcher.idle()
}

func (s *session) stopWaiting(overdue func(deadline) bool) {
	s.guessOverdueBuilds(overdue)
	if len(s.matches.unplaced) == 0 || !s.placeJudged() {
		s.release(overdue)
	}
}

func (s *session) open(c *Connection) {
	c.Counts = make([]Count, len(builds.Messages()))
	c.roster, c.Names = newRoster(&s.units), s.Names.Child()
	s.enrol(c)
	s.dispatcher.open(c)
	if c.Key == NoKeyFits {
		if c.Version != "" {
			c.BuildFrom = FromRegister
		}
		s.notify(c, "no key fits, so its messages cannot be read")
		return
	}
	s.beginDetection(c)
}

func (s *session) close(c *Connection, stats enet.Stats) {
	s.endDetection(c)
	s.placeNow(c)
	if slices.ContainsFunc(s.hold.messages[s.hold.first:], func(held heldMessage) bool { return held.conn == c }) {
		s.releaseAll()
	}
	c.Stats = stats
	c.Doubts.InferredUnits = c.inferredUnits()
	s.units -= len(c.units)
	s.dropSegment(c)
	s.dispatcher.close(c)
	s.matches.grouper.Leave(&c.member)
}

func (s *session) finish() {
	s.endSearches()
	s.matches.grouper.Finish()
}

func (s *session) notify(c *Connection, text string) {
	s.notice(Notice{c, text})
}

// takeMessage decodes a message that was wanted or is instructive, learns from it, and passes it on.
func (s *session) takeMessage(f *framed) {
	if s.err != nil {
		return
	}
	if !f.conn.placed {
		s.placeBy(f)
	}
	if s.hold.waiting() && s.changesKnownUnit(f) {
		// What waits is about the unit as it was before.
		s.releaseAll()
	}
	m := s.decoder.readFields(f)
	noteEvidence(m)
	s.learn(m)
	s.decoder.readValues(m)
	switch {
	case s.units > MaxUnits:
		s.err = fmt.Errorf("the open connections name more than the limit of %d units; all before frame %d was read", MaxUnits, m.Frame)
	case s.hold.waiting() || !m.settled():
		s.enqueue(f, m)
	default:
		s.emit(m)
	}
}

func (s *session) emit(m *Message) {
	if !m.Conn.placed && m.Conn.member.Entrance() != grouping.NotShown {
		// It could be held no longer.
		s.placeNow(m.Conn)
	}
	s.countDoubts(m)
	s.message(m)
}
