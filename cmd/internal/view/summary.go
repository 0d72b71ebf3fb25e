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
		if s.Format == render.JSON {
			s.writeJSON(c)
		} else {
			s.writeCSV(c)
		}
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
	s.header(columns...)
}

func (s *Summary) writeCSV(c *Connection) {
	own := cmp.Or(c.own, new(dissect.Unit))
	var champions []string
	for _, u := range c.champions {
		champions = append(champions, render.Label(u))
	}
	cells := []string{
		strconv.Itoa(c.match), strconv.Itoa(c.number), c.client, c.server, c.build, render.Cell(c.version), render.Cell(c.buildFrom.String()),
		c.key.String(), unlessZero(c.mapNumber), tables.MapName(c.mapNumber), render.Cell(c.mode), c.start(), seconds(c.length()), seconds(c.clock),
		render.Cell(own.Name), render.Cell(own.Player), unlessZero(own.Side), render.Cell(strings.Join(champions, ", ")),
	}
	for _, counter := range c.counters() {
		cells = append(cells, strconv.Itoa(counter.count))
	}
	for _, m := range s.Messages {
		cells = append(cells, strconv.Itoa(c.counts[m.Index].Messages), strconv.Itoa(c.counts[m.Index].Bytes))
	}
	s.record(cells...)
}

func (s *Summary) writeJSON(c *Connection) {
	o := newObject().integer("match", c.match).integer("connection", c.number).text("client", c.client).text("server", c.server).
		text("header", c.header).text("build", c.build).text("version", c.version).text("buildFrom", c.buildFrom.String()).
		text("key", c.key.String()).boolean("readable", c.readable).boolean("fromTheTop", c.fromTheTop)
	if c.mapNumber == 0 {
		o.null("map")
	} else {
		o.integer("map", c.mapNumber)
	}
	o.text("mapName", tables.MapName(c.mapNumber)).text("mode", c.mode).text("start", c.start()).seconds("seconds", c.length()).seconds("clock", c.clock)
	if c.own == nil {
		o.null("champion")
	} else {
		o.unit("champion", c.own)
	}
	o.array("champions")
	for _, u := range c.champions {
		o.unit("", u)
	}
	o.endArray()
	for _, counter := range c.counters() {
		o.integer(counter.name, counter.count)
	}
	o.texts("caveats", c.caveats).open("messages")
	for _, m := range messageCounts(s.Messages, c) {
		o.open(m.name).integer("count", m.Messages).integer("bytes", m.Bytes).end()
	}
	s.write(o.end().line())
}

type messageCount struct {
	name string
	dissect.Count
}

// messageCounts adds up the chosen messages, or else all that occur, with the most bytes first.
func messageCounts(chosen []*builds.Message, connections ...*Connection) (counts []messageCount) {
	for _, m := range builds.Messages() {
		sum := messageCount{name: m.Name}
		for _, c := range connections {
			sum.Messages += c.counts[m.Index].Messages
			sum.Bytes += c.counts[m.Index].Bytes
		}
		if len(chosen) == 0 && sum.Messages > 0 || slices.Contains(chosen, m) {
			counts = append(counts, sum)
		}
	}
	slices.SortStableFunc(counts, func(a, b messageCount) int { return b.Bytes - a.Bytes })
	return counts
}

func (s *Summary) writeTables(connections []*Connection) {
	s.heading("Match %d: %s", connections[0].match, strings.Join(setting(connections), ", "))
	s.grid(s.championGrid(connections))
	for _, c := range connections {
		s.heading("Connection %d", c.number)
		g := render.Grid{Columns: make([]render.Column, 2)}
		for _, f := range c.facts() {
			if f.Trouble {
				f.Text = s.palette.Warning.Paint(f.Text)
			}
			g.Add("  "+f.Name, f.Text)
		}
		s.keep(g.Write(s.out, &s.palette))
	}
	s.grid(messageGrid(messageCounts(s.Messages, connections...)))
}

// setting is the map, mode and length of a match, as far as any of its connections knows them.
func setting(connections []*Connection) (parts []string) {
	var (
		mapNumber int
		mode      string
		last      match.Moment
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
		parts = append(parts, render.Plain(mode))
	}
	if last.Known {
		parts = append(parts, "up to "+minutes(last.Seconds))
	}
	return parts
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
		g.Add(ink.Paint(cmp.Or(tables.SideName(u.Side), nothing)), ink.Paint(character(u)), render.Plain(u.Player),
			strconv.FormatUint(uint64(u.ID), 10), cmp.Or(strings.Join(playedOn[u.ID], ", "), nothing))
	}
	return g
}

// A fact is a line of a connection's description.
type fact struct {
	Name, Text string
	Trouble    bool
}

func (c *Connection) facts() []fact {
	addresses, traffic := "a replay file", count(c.stats.Payloads)+" records, "+humanize.Bytes(uint64(c.stats.Bytes))
	if c.header != "" {
		addresses = c.client + " to server " + c.server
		traffic = fmt.Sprintf("%s datagrams, %s, %s retransmitted, %s out of order",
			count(c.stats.Datagrams), humanize.Bytes(uint64(c.stats.Bytes)), count(c.stats.Repeats), count(c.stats.Late))
	}
	build := cmp.Or(c.build, "not known")
	if c.version != "" {
		build += " (" + render.Plain(c.version) + ")"
	}
	switch {
	case c.buildFrom == dissect.FromTraffic:
		build += ", " + c.buildFrom.String()
	case c.buildFrom != dissect.NoEvidence:
		build += ", from " + c.buildFrom.String()
	}
	captured := minutes(c.length().Seconds) + " from " + c.start()
	if !c.fromTheTop {
		captured += ", without the connection's opening"
	}
	facts := []fact{{"client", addresses, false}}
	if c.own != nil {
		facts = append(facts, fact{"plays", render.Label(c.own), false})
	}
	return append(facts, []fact{
		{"build", build, c.buildFrom == dissect.FromTraffic},
		{"key", c.key.String(), c.key == dissect.NoKeyFits},
		{"captured", captured, !c.fromTheTop},
		{"traffic", traffic, false},
		{"losses", cmp.Or(strings.Join(c.caveats, ", "), "none"), len(c.caveats) > 0},
	}...)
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
