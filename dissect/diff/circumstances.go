package diff

import (
	"slices"
	"strconv"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// circumstances are what an input is a recording of. They explain differences that are not the server's doing.
type circumstances struct {
	builds []*builds.Build
	maps   []int
	// spectator and player say who the connections belong to.
	spectator, player bool
	// start says that the loading of a match was counted, and gaps that reliable messages are missing.
	start, gaps bool
	// repacked says that messages were taken out of the datagrams that the server sent them in.
	repacked bool
	// play has a case for each second of play on each connection.
	play counter
	// firstClock and lastClock are the earliest and the latest reading of the match clock, and timed says that there was one.
	firstClock, lastClock float64
	timed                 bool

	open   map[*dissect.Connection]*connection
	latest *connection
}

type connection struct {
	*dissect.Connection
	playing, counted bool
	// second is the last second of capture time that was counted as play.
	second int64
	// watches says that it was sent what only spectators get, and acts that its client did what only players do.
	watches, acts bool
	// views has the champions that each team was said to see.
	views [2]uint64
}

// watching says that the client is a spectator, as far as the connection has shown.
func (c *connection) watching() bool { return !c.acts && (c.watches || c.views[0]&c.views[1] != 0) }

// follow takes every message, selected or not.
func (c *circumstances) follow(e *match.Event) *connection {
	if c.latest == nil || c.latest.Connection != e.Conn {
		if c.open == nil {
			c.open = map[*dissect.Connection]*connection{}
		}
		if c.open[e.Conn] == nil {
			c.open[e.Conn] = &connection{Connection: e.Conn}
		}
		c.latest = c.open[e.Conn]
	}
	conn, traits := c.latest, known().traits[e.Type.Index]
	conn.playing = conn.playing || e.Clock.Known || !e.Conn.Spawned && traits&showsPlay != 0
	conn.watches = conn.watches || e.KeyFrame || traits&showsSpectator != 0
	conn.acts = conn.acts || traits&showsPlayer != 0
	if traits&tellsTeamSight != 0 && sortOf(e.Unit) == tables.Champion {
		conn.views[e.Find("view").Bits%2] |= 1 << (e.Unit.ID % 64)
	}
	return conn
}

// count takes a selected message.
func (c *circumstances) count(conn *connection, e *match.Event) {
	conn.counted = true
	c.start = c.start || e.Conn.Spawned && !conn.playing
	c.gaps = c.gaps || e.AfterGap()
	if e.Clock.Known && (!c.timed || e.Clock.Seconds < c.firstClock) {
		c.firstClock, c.timed = e.Clock.Seconds, true
	}
	c.lastClock = max(c.lastClock, e.Clock.Seconds)
	// Seconds without any message, as at a breakpoint, are not play.
	if second := e.UnixNano / int64(time.Second); conn.playing && second > conn.second {
		conn.second = second
		c.play.add(placeOf(e))
	}
}

func (c *circumstances) close(closed *dissect.Connection) {
	conn := c.open[closed]
	delete(c.open, closed)
	if c.latest = nil; conn == nil || !conn.counted {
		return
	}
	if !slices.ContainsFunc(c.builds, func(b *builds.Build) bool { return b.Span == closed.Build.Span }) {
		c.builds = append(c.builds, closed.Build)
	}
	if closed.Map != 0 && !slices.Contains(c.maps, closed.Map) {
		c.maps = append(c.maps, closed.Map)
	}
	c.repacked = c.repacked || closed.Header == nil || closed.Counts[builds.StreamChunk.Index].Messages > 0
	watches := conn.watching()
	c.spectator, c.player = c.spectator || watches, c.player || !watches
}

// has says that all of the input's builds have a message.
func (c *circumstances) has(m *builds.Message) bool {
	return !slices.ContainsFunc(c.builds, func(b *builds.Build) bool { _, exists := b.Number(m); return !exists })
}

// Describe says what the input is a recording of: its build, its map, whose view it is, and what it lacks.
func (p *Profile) Describe() (words []string) {
	for _, b := range p.builds {
		words = append(words, b.String())
	}
	for _, number := range p.maps {
		words = append(words, "map "+strconv.Itoa(number))
	}
	idle := p.play.count == 0 && p.server[builds.Replication.Index] == nil
	for _, fact := range []struct {
		holds bool
		words string
	}{{p.player, "a player's view"}, {p.spectator, "a spectator's view"}, {!p.start, "without the start"}, {idle, "without any play"}, {p.gaps, "with gaps"}} {
		if fact.holds {
			words = append(words, fact.words)
		}
	}
	return words
}

// outlasts says that the input goes on well past a moment of another match, so that what began then had time to begin here.
func (c *circumstances) outlasts(clock float64) bool { return c.lastClock >= 2*clock }
