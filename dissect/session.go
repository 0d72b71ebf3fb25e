package dissect

import (
	"fmt"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A session is the second stage: it turns batches into messages and callbacks.
type session struct {
	*Dissector
	// wanted goes to OnMessage. decoded is that and what the session learns from.
	wanted, decoded builds.Set
	framed          framed
	decoder         bodyDecoder
	hold            holdQueue
	matches         matchmaker
	// undetected are the connections whose payloads wait for a build.
	undetected []*Connection
	// These count towards limits, over all connections.
	units, pendingBytes, streamBytes int
	// now is the capture time of the latest record.
	now int64
	err error
}

// instructive are the messages that tell how to read others.
var instructive = builds.SetOf(builds.Creations...).With(
	builds.Replication, builds.ChampionStats, builds.TeamChanged, builds.EnterSight, builds.EnterLocalSight,
	builds.Register, builds.Registered, builds.ClientVersion, builds.VersionSync, builds.SpawnStart,
	builds.ReconnectedInMatch, builds.SoftReconnect, builds.ClockSync, builds.StreamChunk)

func newSession(d *Dissector) *session {
	s := &session{Dissector: d, wanted: d.Messages}
	switch {
	case d.OnMessage == nil:
		s.wanted = nil
	case d.Messages == nil:
		s.wanted = builds.SetOf(builds.Messages()...)
	}
	s.decoded = instructive.With(s.wanted.Members()...)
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
		s.advance(r.UnixNano)
		switch c := r.conn; r.event {
		case payloadCame, restatedPayloadCame:
			c.heard = s.now
			s.takePayload(c, &r.Envelope, &payload{b.bytes[r.start:r.end], r.cipher}, r.event == restatedPayloadCame)
		case connectionOpened:
			s.open(c)
		case connectionHeard:
			c.heard = s.now
		case largeDatagramCame:
			if s.OnLargeDatagram != nil {
				s.OnLargeDatagram(c, &r.Envelope)
			}
		case connectionDisconnected:
			c.disconnected = true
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
	if s.hold.waiting() || len(s.undetected) > 0 {
		s.stopWaiting(func(d deadline) bool { return time.Duration(now-d.captured).Abs() > d.patience })
	}
}

func (s *session) idle() {
	now := time.Now()
	s.stopWaiting(func(d deadline) bool { return now.Sub(d.began) > briefly })
	if s.OnIdle != nil && s.err == nil {
		s.err = s.OnIdle()
	}
}

func (s *session) stopWaiting(overdue func(deadline) bool) {
	s.guessOverdueBuilds(overdue)
	s.release(overdue)
}

func (s *session) open(c *Connection) {
	c.Counts = make([]Count, len(builds.Messages()))
	c.roster = newRoster(&s.units)
	s.enrol(c)
	if s.OnOpen != nil {
		s.OnOpen(c)
	}
	if c.Key == NoKeyFits {
		if c.Version != "" {
			c.BuildFrom = FromRegister
		}
		s.notify(c, "no key fits, so its messages cannot be read")
		s.place(c, false)
		return
	}
	s.beginDetection(c)
}

func (s *session) close(c *Connection, stats enet.Stats) {
	s.endDetection(c)
	s.place(c, false)
	s.releaseAll()
	c.Stats = stats
	c.Doubts.InferredUnits = c.inferredUnits()
	s.units -= len(c.units)
	s.dropSegment(c)
	if s.OnClose != nil && s.err == nil {
		s.err = s.OnClose(c)
	}
	s.leave(c)
}

func (s *session) finish() { s.endMatches(func(*Match) bool { return true }) }

func (s *session) notify(c *Connection, text string) {
	if s.OnNotice != nil {
		s.OnNotice(Notice{c, text})
	}
}

// takeMessage decodes a message that was wanted or is instructive, learns from it, and passes it on.
func (s *session) takeMessage(f *framed) {
	if s.err != nil {
		return
	}
	if !f.conn.placed {
		s.placeBy(f)
	}
	if s.hold.waiting() && s.recreates(f) {
		// What waits is about the unit that had the id before.
		s.releaseAll()
	}
	m := s.decoder.decode(f)
	s.learn(m)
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
	s.countDoubts(m)
	if s.err == nil && s.wanted.Has(m.Type) {
		s.err = s.OnMessage(m)
	}
}
