package view

import (
	"slices"
	"strconv"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

// A Connection is what a summary keeps of a closed connection, which can then be let go.
type Connection struct {
	match, number        int
	client, server       string
	header               string
	file                 string
	game                 replay.Game
	build, version       string
	buildFrom            dissect.Evidence
	key                  dissect.KeyState
	readable, fromTheTop bool
	recorded             bool
	mapNumber            int
	mode                 string
	clock                match.Moment
	own                  *dissect.Unit
	champions            []*dissect.Unit
	stats                enet.Stats
	problems             dissect.Problems
	caveats              []string
	counts               []dissect.Count
	// LeftOut are the messages that a chosen command number stands for only in other builds.
	LeftOut    builds.Set
	unanswered unanswered
}

// Summarise takes a connection as it closes, with the last reading of its clock and the champions to list.
func Summarise(c *dissect.Connection, last match.Moment, chosen func(*dissect.Unit) bool) *Connection {
	s := &Connection{
		match: c.Match.Number, number: c.Number, client: c.ClientName(), server: c.ServerName(),
		version: c.Version, buildFrom: c.BuildFrom, key: c.Key, readable: c.Readable(), fromTheTop: c.Handshake || c.Spawned,
		recorded: c.Recorded(), mapNumber: c.Map, mode: c.Mode, clock: last, own: c.Champion,
		stats: c.Stats, problems: c.Problems, caveats: c.Caveats(), counts: c.Counts, file: c.Source.Name, game: c.Source.Game,
	}
	if c.Header != nil {
		s.header = c.Header.Name
	}
	if c.Build != nil {
		s.build = c.Build.String()
	} else if patch, err := builds.ParsePatch(c.Version); err == nil {
		s.build = patch.String()
	} else if c.Header != nil {
		s.build, s.buildFrom = c.Header.Span.String(), dissect.FromHeader
	}
	for u := range c.Units() {
		if u.Kind == tables.Champion && chosen(u) {
			s.champions = append(s.champions, u)
		}
	}
	slices.SortFunc(s.champions, match.CompareUnits)
	return s
}

// Number is the connection's number in the input.
func (c *Connection) Number() int { return c.number }

// Build is the connection's build in words, or "" if it is not known.
func (c *Connection) Build() string { return c.build }

// Source is where the connection was read from.
func (c *Connection) Source() (file string, game replay.Game) { return c.file, c.game }

// Captured is the time of the connection's first packet. It is zero if the input does not tell.
func (c *Connection) Captured() time.Time {
	// A replay that does not say when it began counts from 1970.
	if c.recorded && c.stats.First.UTC().Year() <= 1970 {
		return time.Time{}
	}
	return c.stats.First
}

func (c *Connection) length() match.Moment {
	return match.Moment{Seconds: c.stats.Last.Sub(c.stats.First).Seconds(), Known: c.timed()}
}

// start is empty if the input does not tell it.
func (c *Connection) start() string {
	if c.Captured().IsZero() {
		return ""
	}
	return c.stats.First.UTC().Format(time.RFC3339)
}

// gameID is text, as JSON's numbers do not hold 64 bits. It is empty if it is not known.
func (c *Connection) gameID() string {
	if c.game.ID == 0 {
		return ""
	}
	return strconv.FormatUint(c.game.ID, 10)
}

// date is empty if the file gives none, and has a time zone only if the file does.
func (c *Connection) date() string {
	switch {
	case c.game.Date.IsZero():
		return ""
	case c.game.Zoneless:
		return c.game.Date.Format("2006-01-02T15:04:05")
	}
	return c.game.Date.UTC().Format(time.RFC3339)
}

func (c *Connection) timed() bool { return !c.stats.First.IsZero() }

// A counter is one of a connection's counts under its name in JSON and CSV.
type counter struct {
	name  string
	count int
}

func (c *Connection) counters() []counter {
	s, d := &c.stats, &c.problems
	return []counter{
		{"datagrams", s.Datagrams}, {"bytes", s.Bytes}, {"payloads", s.Payloads}, {"retransmissions", s.Repeats}, {"late", s.Late},
		{"gaps", s.Gaps}, {"lost", s.Lost}, {"incomplete", s.Incomplete}, {"malformedDatagrams", s.Malformed}, {"cut", s.Cut},
		{"malformedMessages", d.Malformed}, {"unreadRuns", d.UnreadRuns}, {"unnamedValues", d.UnnamedValues}, {"inferredUnits", d.InferredUnits},
	}
}
