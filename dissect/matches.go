package dissect

import (
	"cmp"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/grouping"
)

// A Match is the connections that saw one game.
type Match struct {
	// Number counts from 1.
	Number int
	// NextSync is the ClockSync that followed the server's latest silence.
	NextSync NextSync
}

type (
	member     = grouping.Member[*Connection]
	matchGroup = grouping.Match[*Connection]
)

// membership is what places a connection in a match.
type membership struct {
	member   member
	clientID uint64
	seated   bool
	// placed says that Match is final. Until then it is the server's latest.
	placed bool
	// lastPayload is the capture time of the server's latest, and synced says that it has sent a ClockSync.
	lastPayload int64
	synced      bool
	// opened is when the connection was announced, by the wall clock.
	opened time.Time
}

// matches joins the session to package grouping.
type matches struct {
	grouper grouping.Grouper[*Connection]
	public  map[*matchGroup]*Match
	// unplaced are the connections that have shown how they came in, and wait for a verdict.
	unplaced []*Connection
}

func (s *session) beginMatches() {
	s.matches.public = map[*matchGroup]*Match{}
	s.matches.grouper.OnEnd = func(group *matchGroup) {
		s.matchEnd(s.matches.public[group])
		delete(s.matches.public, group)
	}
}

func (s *session) enrol(c *Connection) {
	c.member.Owner, c.opened = c, time.Now()
	c.member.Client, c.member.Server, c.member.Handshake, c.member.Began = c.Client, c.Server, c.Handshake, s.now
	if c.Match = s.matches.public[s.matches.grouper.Latest(&c.member)]; c.Match == nil {
		s.place(c, grouping.Next)
	}
}

// heardFromServer takes a connectionHeard.
func (s *session) heardFromServer(c *Connection, e *enet.Envelope) {
	c.member.Heard(e.UnixNano)
	if e.Sent >= 0 {
		c.member.ServerClock(enet.HostClock{Lead: uint16(e.Sent), Known: true})
	}
	if c.Key == NoKeyFits && !c.placed && s.matches.grouper.Judge(&c.member, s.now) == grouping.Same {
		s.place(c, grouping.Same)
	}
}

// The first of these messages says whether a connection joins from the top or in the middle of play.
var (
	joiningFromTheTop = builds.SetOf(builds.ClientVersion, builds.VersionSync, builds.SpawnStart, builds.CreateChampion)
	joiningInPlay     = builds.SetOf(builds.ValueMessages...).With(builds.Creations...).
				With(builds.ReconnectedInMatch, builds.SoftReconnect, builds.ClockSync)
)

// placeBy takes a message of a connection that is not placed yet, before it is decoded.
func (s *session) placeBy(f *framed) {
	c, how := f.conn, grouping.InPlay
	if joiningFromTheTop.Has(f.kind) {
		how = grouping.FromTheTop
	} else if !joiningInPlay.Has(f.kind) {
		return
	}
	if c.member.Entrance() == grouping.NotShown {
		c.member.Enter(how, s.now)
		s.matches.unplaced = append(s.matches.unplaced, c)
	}
	if f.kind == builds.Replication || f.kind == builds.ClockSync {
		noteEvidence(s.decoder.readFields(f))
	}
	if verdict := s.matches.grouper.Judge(&c.member, s.now); verdict != grouping.Open {
		s.place(c, verdict)
	}
}

// noteEvidence takes from a message what tells one match from another.
func noteEvidence(m *Message) {
	switch {
	case m.Err != nil:
	case m.Type == builds.Replication:
		m.Conn.member.SyncID(m.SyncID)
	case m.Type == builds.ClockSync:
		m.Conn.member.ClockSync(m.Field("elapsed").Number(), m.UnixNano)
		m.Conn.synced = true
	case m.Type == builds.Register:
		m.Conn.member.Register(m.Field("playerId").Bits)
	}
}

// placeJudged places the waiting connections that there is a verdict on, and says whether any are left.
func (s *session) placeJudged() (waiting bool) {
	for _, c := range slices.Clone(s.matches.unplaced) {
		if verdict := s.matches.grouper.Judge(&c.member, s.now); verdict != grouping.Open {
			s.place(c, verdict)
		}
	}
	return len(s.matches.unplaced) > 0
}

// placeNow places a connection by the evidence so far.
func (s *session) placeNow(c *Connection) {
	if !c.placed {
		s.place(c, s.matches.grouper.Guess(&c.member))
	}
}

func (s *session) place(c *Connection, verdict grouping.Verdict) {
	s.matches.unplaced = slices.DeleteFunc(s.matches.unplaced, func(other *Connection) bool { return other == c })
	group, earlier := s.matches.grouper.Place(&c.member, verdict)
	if s.matches.public[group] == nil {
		s.matches.public[group] = &Match{Number: group.Number}
	}
	c.Match, c.placed = s.matches.public[group], true
	s.guessAgain(c, earlier)
	if best := bestInformed(earlier, c); best != nil && c.member.Entrance() != grouping.FromTheTop && c.Readable() {
		c.resume(best)
	}
}

// likelyFellows are the members of the match that a connection is in, or so far seems to be in.
func (s *session) likelyFellows(c *Connection) []*member {
	group := s.matches.grouper.Latest(&c.member)
	if group == nil || c.placed && s.matches.public[group] != c.Match || !c.placed && !c.Handshake && s.matches.grouper.Guess(&c.member) != grouping.Same {
		return nil
	}
	return group.Members
}

// bestInformed is the member that a reconnect learns from: the same player's, or else one that saw the spawn.
func bestInformed(members []*member, c *Connection) (best *Connection) {
	for _, m := range members {
		if m.Owner.Readable() && (m.SamePlayer(&c.member.Evidence) || best == nil && m.Owner.Spawned) {
			best = m.Owner
		}
	}
	return best
}

func (c *Connection) resume(earlier *Connection) {
	c.Resumed = true
	c.Map, c.Mode = cmp.Or(c.Map, earlier.Map), cmp.Or(c.Mode, earlier.Mode)
	c.inherit(earlier)
	if earlier.Champion != nil && earlier.member.SamePlayer(&c.member.Evidence) {
		c.Champion = c.unit(earlier.Champion.ID)
	}
}
