package dissect

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A Match is the connections to one server that overlap in time or take up from one another.
type Match struct {
	// Number counts from 1.
	Number int

	server netip.AddrPort
	// members has the open connections, and each player's last closed one for a reconnect to take up.
	members []*Connection
	// over says that no connection can join any more.
	over bool
}

// membership is what places a connection in a match.
type membership struct {
	playerID, clientID uint64
	registered, seated bool
	// placed says that Match is final. Until then it is the server's latest.
	placed               bool
	began, heard         int64
	disconnected, closed bool
}

type matchmaker struct {
	open     []*Match
	numbered int
}

// current is the match that a connection to its server would join.
func (s *session) current(c *Connection) *Match {
	s.endMatches(func(m *Match) bool {
		return m.over || !slices.ContainsFunc(m.members, func(member *Connection) bool { return member.recent(c.began) })
	})
	for _, m := range s.matches.open {
		if m.server == c.Server && !m.over && !c.Recorded() {
			return m
		}
	}
	return nil
}

// recent says whether the connection was open within the last minute.
func (c *Connection) recent(now int64) bool {
	limit := enet.Silence
	if !c.disconnected {
		limit += enet.Silence
	}
	// A capture's time steps back where files are given out of order.
	return !c.closed || now-c.heard < int64(limit) && c.began-now < int64(enet.Silence)
}

func (s *session) enrol(c *Connection) {
	c.began, c.heard = s.now, s.now
	if c.Match = s.current(c); c.Match == nil {
		s.place(c, false)
	}
}

// The first of these messages says whether a connection joins from the top or in the middle of play.
var (
	joiningFromTheTop = builds.SetOf(builds.ClientVersion, builds.VersionSync, builds.SpawnStart, builds.CreateChampion)
	joiningInPlay     = builds.SetOf(builds.ValueMessages...).With(builds.Creations...).
				With(builds.ReconnectedInMatch, builds.SoftReconnect, builds.ClockSync)
)

func (s *session) placeBy(f *framed) {
	if fromTheTop := joiningFromTheTop.Has(f.kind); fromTheTop || joiningInPlay.Has(f.kind) {
		s.place(f.conn, fromTheTop)
	}
}

func (s *session) place(c *Connection, fromTheTop bool) {
	if c.placed {
		return
	}
	m := s.current(c)
	if m != nil && fromTheTop && m.abandonedBefore(c) {
		m.over = true
		s.endMatches(func(m *Match) bool { return m.over })
		m = nil
	}
	if m == nil {
		s.matches.numbered++
		m = &Match{Number: s.matches.numbered, server: c.Server, over: c.Recorded()}
		s.matches.open = append(s.matches.open, m)
	}
	if earlier := m.bestInformed(c); earlier != nil && !fromTheTop && c.Readable() {
		c.resume(earlier)
	}
	m.members = slices.DeleteFunc(m.members, func(old *Connection) bool { return old.closed && old.playerID == c.playerID })
	m.members = append(m.members, c)
	c.Match, c.placed = m, true
}

// abandonedBefore says whether all of a match's connections had ended when a new
// one began. A killed server sends no Disconnect, so it also counts that all have
// fallen silent and that one of their players is back.
func (m *Match) abandonedBefore(c *Connection) bool {
	const silent = int64(time.Second)
	ended, playerIsBack := true, false
	for _, member := range m.members {
		gone := member.disconnected || member.closed
		if !gone && c.began-member.heard < silent {
			return false
		}
		ended = ended && gone
		playerIsBack = playerIsBack || member.samePlayer(c)
	}
	return ended || playerIsBack
}

func (c *Connection) samePlayer(other *Connection) bool {
	return c.registered && other.registered && c.playerID == other.playerID || c.Client == other.Client
}

// bestInformed is the member that a reconnect learns from: the same player's, or else one that saw the spawn.
func (m *Match) bestInformed(c *Connection) (best *Connection) {
	for _, member := range m.members {
		if member.Readable() && (member.samePlayer(c) || best == nil && member.Spawned) {
			best = member
		}
	}
	return best
}

func (c *Connection) resume(earlier *Connection) {
	c.Resumed = true
	c.Map, c.Mode = cmp.Or(c.Map, earlier.Map), cmp.Or(c.Mode, earlier.Mode)
	c.inherit(earlier)
	if earlier.Champion != nil && earlier.samePlayer(c) {
		c.Champion = c.unit(earlier.Champion.ID)
	}
}

func (s *session) leave(c *Connection) {
	c.closed = true
	s.endMatches(func(m *Match) bool { return m.over })
}

// endMatches ends the chosen matches whose connections have all closed.
func (s *session) endMatches(chosen func(*Match) bool) {
	s.matches.open = slices.DeleteFunc(s.matches.open, func(m *Match) bool {
		if !chosen(m) || slices.ContainsFunc(m.members, func(c *Connection) bool { return !c.closed }) {
			return false
		}
		if s.OnMatchEnd != nil && s.err == nil {
			s.err = s.OnMatchEnd(m)
		}
		m.members = nil
		return true
	})
}
