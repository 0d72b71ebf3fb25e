package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A Summary writes connections, a match at a time.
type Summary struct {
	*Output
	// Messages, if any, are the only ones whose counts are given.
	Messages []*builds.Message
}

// Write writes the connections of one match.
func (s *Summary) Write(connections []*Connection) {
	if s.Format == render.Table {
		s.writeTables(connections)
		return
	}
	for _, c := range connections {
		s.writeRecord(c)
	}
}

// Begin writes a CSV's header.
func (s *Summary) Begin() {
	columns := []string{
		"match", "connection", "client", "server", "build", "version", "buildFrom", "key", "map", "mapName", "mode",
		"start", "seconds", "clock", "champion", "player", "side", "champions",
	}
	for _, c := range new(Connection).counters() {
		columns = append(columns, c.name)
	}
	for _, m := range s.Messages {
		columns = append(columns, m.Name, m.Name+"Bytes")
	}
	if columns = append(columns, "unanswered", "game", "platform", "date"); !s.NamesFiles {
		// A summary gives the file of a single input too.
		columns = append(columns, "file")
	}
	s.Header(columns...)
}

func (s *Summary) writeRecord(c *Connection) {
	r := s.Record().Text("file", c.file).Int("match", c.match).Int("connection", c.number).Text("client", c.client).Text("server", c.server).
		Text("header", c.header).Text("build", c.build).Text("version", c.version).Text("buildFrom", c.buildFrom.String()).
		Text("key", c.key.String()).Bool("readable", c.readable).Bool("fromTheTop", c.fromTheTop).
		IntUnlessZero("map", c.mapNumber).Text("mapName", tables.MapName(c.mapNumber)).Text("mode", c.mode).
		Text("game", c.gameID()).Text("platform", c.game.Platform).Text("date", c.date()).
		Text("start", c.start()).Seconds("seconds", c.length()).Seconds("clock", c.clock)
	inJSON := s.Format == render.JSON
	if inJSON {
		r.Unit("champion", c.own)
	} else if c.own != nil {
		r.Text("champion", c.own.Name).Text("player", c.own.Player).IntUnlessZero("side", c.own.Side)
	}
	r.Units("champions", c.champions)
	for _, counter := range c.counters() {
		r.Int(counter.name, counter.count)
	}
	c.unanswered.addTo(r, inJSON)
	if r.Texts("caveats", c.caveats); inJSON {
		r.Open("messages")
		for _, m := range messageCounts(s.Messages, c) {
			r.Open(m.name).Int("count", m.Messages).Int("bytes", m.Bytes).Close()
		}
	} else {
		for _, m := range s.Messages {
			if !c.LeftOut.Has(m) {
				r.Int(m.Name, c.counts[m.Index].Messages).Int(m.Name+"Bytes", c.counts[m.Index].Bytes)
			}
		}
	}
	r.End()
}

type messageCount struct {
	name string
	dissect.Count
}

// messageCounts adds up the chosen messages, or else all that occur, with the most bytes first.
func messageCounts(chosen []*builds.Message, connections ...*Connection) (counts []messageCount) {
	for _, m := range builds.Messages() {
		sum, selected := messageCount{name: m.Name}, false
		for _, c := range connections {
			if !c.LeftOut.Has(m) {
				sum.Messages += c.counts[m.Index].Messages
				sum.Bytes += c.counts[m.Index].Bytes
				selected = true
			}
		}
		if len(chosen) == 0 && sum.Messages > 0 || selected && slices.Contains(chosen, m) {
			counts = append(counts, sum)
		}
	}
	slices.SortStableFunc(counts, func(a, b messageCount) int { return b.Bytes - a.Bytes })
	return counts
}

func (s *Summary) writeTables(connections []*Connection) {
	setting, last := Setting(connections)
	if last.Known {
		setting = append(setting, "up to "+Minutes(last.Seconds))
	}
	s.heading("%s: %s", s.name(Match{Number: connections[0].match, File: connections[0].file}), strings.Join(setting, ", "))
	s.grid(s.championGrid(connections))
	for _, c := range connections {
		s.heading("Connection %d", c.number)
		g := render.Grid{Columns: make([]render.Column, 2)}
		for _, f := range append(c.Facts(), c.unanswered.facts()...) {
			if f.Trouble {
				f.Text = s.palette.Warning.Paint(f.Text)
			}
			g.Add("  "+f.Name, f.Text)
		}
		s.Keep(g.Write(s.Writer, &s.palette))
	}
	s.grid(messageGrid(messageCounts(s.Messages, connections...)))
}

// Setting is the map and mode of a match, and the last reading of its clock, as far as any of its connections knows them.
func Setting(connections []*Connection) (parts []string, last match.Moment) {
	var (
		mapNumber int
		mode      string
	)
	for _, c := range connections {
		if mapNumber, mode = cmp.Or(mapNumber, c.mapNumber), cmp.Or(mode, c.mode); c.clock.Known && c.clock.Seconds >= last.Seconds {
			last = c.clock
		}
	}
	if name := tables.MapName(mapNumber); name != "" {
		parts = append(parts, name)
	}
	if parts = append(parts, "map "+cmp.Or(unlessZero(mapNumber), "not known")); mode != "" {
		parts = append(parts, encode.Plain(mode))
	}
	return parts, last
}

func (s *Summary) championGrid(connections []*Connection) *render.Grid {
	known, playedOn := map[uint32]*dissect.Unit{}, map[uint32][]string{}
	for _, c := range connections {
		for _, u := range c.champions {
			if known[u.ID] == nil || u.Created {
				known[u.ID] = u
			}
		}
		if c.own != nil {
			playedOn[c.own.ID] = append(playedOn[c.own.ID], strconv.Itoa(c.number))
		}
	}
	g := &render.Grid{Columns: []render.Column{left("SIDE"), left("CHAMPION"), left("PLAYER"), left("ID"), left("CONNECTION")}}
	for _, u := range slices.SortedFunc(maps.Values(known), match.CompareUnits) {
		ink := s.palette.Side(u.Side)
		g.Add(ink.Paint(cmp.Or(tables.SideName(u.Side), nothing)), ink.Paint(Character(u)), encode.Plain(u.Player),
			strconv.FormatUint(uint64(u.ID), 10), cmp.Or(strings.Join(playedOn[u.ID], ", "), nothing))
	}
	return g
}

// A Fact is a line of a connection's description.
type Fact struct {
	Name, Text string
	Trouble    bool
}

// Facts describe the connection in words.
func (c *Connection) Facts() []Fact {
	addresses, traffic := "a replay file", count(c.stats.Payloads)+" records, "+humanize.Bytes(uint64(c.stats.Bytes))
	if !c.recorded {
		addresses = c.client + " to server " + c.server
	}
	if c.header != "" {
		traffic = fmt.Sprintf("%s datagrams, %s, %s retransmitted, %s out of order",
			count(c.stats.Datagrams), humanize.Bytes(uint64(c.stats.Bytes)), count(c.stats.Repeats), count(c.stats.Late))
	}
	build := cmp.Or(c.build, "not known")
	if c.version != "" {
		build += " (" + encode.Plain(c.version) + ")"
	}
	switch {
	case c.buildFrom == dissect.FromTraffic:
		build += ", " + c.buildFrom.String()
	case c.buildFrom != dissect.NoEvidence:
		build += ", from " + c.buildFrom.String()
	}
	captured := "without times"
	if c.timed() {
		captured = Minutes(c.length().Seconds)
	}
	if start := c.start(); start != "" {
		captured += " from " + start
	}
	if !c.fromTheTop {
		captured += ", without the connection's opening"
	}
	facts := []Fact{{"client", addresses, false}}
	game := slices.DeleteFunc([]string{c.gameID(), encode.Plain(c.game.Platform), c.date()}, func(part string) bool { return part == "" })
	if len(game) > 0 {
		facts = append(facts, Fact{"game", strings.Join(game, ", "), false})
	}
	if c.own != nil {
		facts = append(facts, Fact{"plays", render.Label(c.own), false})
	}
	return append(facts, []Fact{
		{"build", build, c.buildFrom == dissect.FromTraffic},
		{"key", c.key.String(), c.key == dissect.NoKeyFits},
		{"captured", captured, !c.fromTheTop},
		{"traffic", traffic, false},
		{"losses", cmp.Or(strings.Join(c.caveats, ", "), "none"), len(c.caveats) > 0},
	}...)
}

// MessageGrid counts all the messages of some connections.
func MessageGrid(connections []*Connection) *render.Grid {
	return messageGrid(messageCounts(nil, connections...))
}

// messageGrid has two columns of messages, as a match has some ninety.
func messageGrid(counts []messageCount) *render.Grid {
	const fewMessages = 12
	g := &render.Grid{Columns: []render.Column{left("MESSAGE"), right("COUNT"), right("BYTES")}}
	rows := len(counts)
	if rows > fewMessages {
		g.Columns, rows = slices.Concat(g.Columns, []render.Column{{}}, g.Columns), (rows+1)/2
	}
	for i, m := range counts {
		if cells := []string{m.name, count(m.Messages), count(m.Bytes)}; i < rows {
			g.Add(cells...)
		} else {
			g.Rows[i-rows] = slices.Concat(g.Rows[i-rows], []string{" "}, cells)
		}
	}
	return g
}
