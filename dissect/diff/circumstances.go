package diff

import (
	"slices"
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
	// play has a case for each second of play on each connection.
	play counter
	// lastClock is the latest reading of the match clock.
	lastClock float64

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
	if traits&tellsTeamSight != 0 && kindOf(e.Unit) == tables.Champion {
		conn.views[e.Find("view").Bits%2] |= 1 << (e.Unit.ID % 64)
	}
	return conn
}

// count takes a selected message.
func (c *circumstances) count(conn *connection, e *match.Event) {
	conn.counted = true
	c.start = c.start || e.Conn.Spawned && !conn.playing
	c.gaps = c.gaps || e.AfterGap
	c.lastClock = max(c.lastClock, e.Clock.Seconds)
	// Seconds without any message, as at a breakpoint, are not play.
	if second := e.UnixNano / int64(time.Second); conn.playing && second > conn.second {
		conn.second = second
		c.play.add(e.Frame, nil)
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
	if closed.Map != 0 && !slices.Contains(c.maps, closed.Map) && tables.MapByNumber(closed.Map) != nil {
		c.maps = append(c.maps, closed.Map)
	}
	watches := !conn.acts && (conn.watches || conn.views[0]&conn.views[1] != 0)
	c.spectator, c.player = c.spectator || watches, c.player || !watches
}

// has says that all of the input's builds have a message.
func (c *circumstances) has(m *builds.Message) bool {
	return !slices.ContainsFunc(c.builds, func(b *builds.Build) bool { _, exists := b.Number(m); return !exists })
}

// Describe says what the input is a recording of, as "4.20, a player's, without the start".
func (p *Profile) Describe() (words []string) {
	for _, b := range p.builds {
		words = append(words, b.String())
	}
	for _, number := range p.maps {
		words = append(words, tables.MapName(number))
	}
	for _, fact := range []struct {
		holds bool
		words string
	}{{p.player, "a player's view"}, {p.spectator, "a spectator's view"}, {!p.start, "without the start"}, {p.gaps, "with gaps"}} {
		if fact.holds {
			words = append(words, fact.words)
		}
	}
	return words
}

// sameView says that both inputs are players' or that both are spectators'.
func (c *comparison) sameView() bool {
	a, b := c.sides[0], c.sides[1]
	return a.player == b.player && a.spectator == b.spectator
}

// sameMap gives an unknown map the benefit of the doubt.
func (c *comparison) sameMap() bool {
	a, b := c.sides[0].maps, c.sides[1].maps
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(number int) bool { return slices.Contains(b, number) })
}

// excuse says why a side may lack a message, or send less of it, whatever its habits.
func (c *comparison) excuse(side int, m *builds.Message) Reason {
	p, traits := c.sides[side], known().traits[m.Index]
	switch {
	case !p.has(m):
		return Build
	case !c.sameView() && (p.player && traits&(forSpectators|forOwner) != 0 || p.spectator && traits&forPlayers != 0):
		return Spectator
	case !c.sameMap() && traits&byMap != 0:
		return Map
	}
	return ""
}
