package dissect

import (
	"fmt"

	"github.com/riftcap/riftcap/builds"
)

// A Notice tells of something that was assumed or cannot be read.
type Notice struct {
	Conn *Connection
	Kind NoticeKind
	// Text says what happened. What to do about it is for the program to say.
	Text string
}

func (n Notice) String() string { return n.Conn.String() + ": " + n.Text }

// A NoticeKind is what a Notice is about.
type NoticeKind uint8

const (
	// NoticeNoKey says that none of the keys fits the connection.
	NoticeNoKey NoticeKind = iota
	// NoticeNoBuild says that the build is not stated, and that the traffic fits none that has tables.
	NoticeNoBuild
	// NoticeNoTables says that the stated build has no tables.
	NoticeNoTables
	// NoticeBuildAssumed says that the build is not stated, and was taken from the traffic or its header.
	NoticeBuildAssumed
	// NoticeTablesGuessed says that no recording confirms the build's unit tables.
	NoticeTablesGuessed
	// NoticeOtherTallies says that ChampionStats is read by another build's or mode's list.
	NoticeOtherTallies
	// NoticeBrokenChunk says that a chunk of a spectator stream is corrupt.
	NoticeBrokenChunk
	// NoticeNotSaved says that the connection is a replay's, and so is missing from the Dissector's Save.
	NoticeNotSaved
)

func (d *dispatcher) notify(c *Connection, kind NoticeKind, format string, args ...any) {
	d.notice(Notice{c, kind, fmt.Sprintf(format, args...)})
}

// notifyOfBuild says what is unsure about a connection's new build.
func (d *dispatcher) notifyOfBuild(c *Connection) {
	const unstated = "the capture does not state the build"
	switch {
	case c.Build == nil:
		d.notify(c, NoticeNoBuild, unstated+", and its traffic fits none that has tables")
	case !c.Build.Readable():
		d.notify(c, NoticeNoTables, "build %s has no tables, so no message can be named", c.Version)
	case c.BuildFrom == FromTraffic:
		d.notify(c, NoticeBuildAssumed, unstated+"; its traffic fits %s, so only what holds for all of those is named", c.Build)
	case c.BuildFrom == FromHeader:
		d.notify(c, NoticeBuildAssumed, unstated+"; %s is assumed from the datagram header", c.Build)
	}
	if c.Readable() && c.Build.Exact() && !c.Build.Shows(builds.UnitTablesFact) {
		d.notify(c, NoticeTablesGuessed, "no recording of build %s is known, so its unit tables are a guess: the %s", c.Build, c.Build.Evidence)
	}
}

// Problems counts what could not be read, or only in part.
type Problems struct {
	// Malformed counts the messages that have an Err.
	Malformed int
	// Surplus counts those that have bytes which no field takes, and Ambiguous those that the builds which fit read differently.
	Surplus, Ambiguous int
	// UnreadRuns have values that were not read. UnnamedValues were read without a name.
	UnreadRuns, UnnamedValues int
	// InferredUnits got their kind from their runs, and no message created them.
	InferredUnits int
	// OtherTallies were read by a list that is not the mode's, and UnreadTallies by none.
	OtherTallies, UnreadTallies int
	// StreamChunks of a spectator stream lacked a fragment or were corrupt.
	StreamChunks int
}

func (d *dispatcher) countProblems(m *Message) {
	problems := &m.Conn.Problems
	if m.Ambiguous {
		problems.Ambiguous++
	} else if m.Type != builds.Unknown && m.Surplus() > 0 {
		problems.Surplus++
	}
	switch {
	case m.Err != nil:
		problems.Malformed++
	case m.Type == builds.Replication:
		for i := range m.Entries {
			problems.countEntry(&m.Entries[i])
		}
	case m.Type != builds.ChampionStats:
	case m.TallyList == nil:
		problems.UnreadTallies++
	case m.OtherTallies():
		if problems.OtherTallies++; problems.OtherTallies == 1 {
			d.notify(m.Conn, NoticeOtherTallies, "its ChampionStats is read by the %s list, which fits, and not by one of build %s in mode %q",
				m.TallyList.Name, m.Conn.Build, m.Conn.Mode)
		}
	}
}

func (p *Problems) countEntry(e *Entry) {
	for i := range e.Runs {
		if e.Runs[i].Fault != NoFault {
			p.UnreadRuns++
		}
	}
	for i := range e.Values {
		if !e.Values[i].Named() {
			p.UnnamedValues++
		}
	}
}

// Caveats lists what was lost, skipped or guessed on a closed connection, as "3 gaps".
func (c *Connection) Caveats() (caveats []string) {
	unknown := c.Counts[builds.Unknown.Index].Messages
	if !c.Readable() {
		unknown = 0
	}
	for _, caveat := range []struct {
		count     int
		one, many string
	}{
		{c.Stats.Gaps, "gap in the reliable messages", "gaps in the reliable messages"},
		{c.Stats.Lost, "unreliable payload missing", "unreliable payloads missing"},
		{c.Stats.Incomplete, "payload with fragments missing", "payloads with fragments missing"},
		{c.Stats.Refused, "fragment refused at a limit", "fragments refused at a limit"},
		{c.Stats.Malformed, "malformed datagram", "malformed datagrams"},
		{c.Stats.Cut, "datagram cut short", "datagrams cut short"},
		{c.Problems.Malformed, "malformed message", "malformed messages"},
		{c.Problems.Surplus, "message with bytes that no field takes", "messages with bytes that no field takes"},
		{c.Problems.Ambiguous, "message that the builds which fit read differently", "messages that the builds which fit read differently"},
		{unknown, "message with no known command", "messages with no known command"},
		{c.Source.Flaws.MissingChunks, "chunk missing", "chunks missing"},
		{c.Source.Flaws.MissingKeyFrames, "key frame missing", "key frames missing"},
		{c.Source.Flaws.Doubled, "chunk or key frame stored twice", "chunks or key frames stored twice"},
		{c.Problems.StreamChunks, "spectator chunk not read whole", "spectator chunks not read whole"},
		{c.Problems.UnreadRuns, "run left raw", "runs left raw"},
		{c.Problems.UnnamedValues, "value without a name", "values without a name"},
		{c.Problems.InferredUnits, "unit whose kind is inferred", "units whose kind is inferred"},
		{c.Problems.OtherTallies, "ChampionStats read by another list", "ChampionStats read by another list"},
		{c.Problems.UnreadTallies, "ChampionStats left raw, as its list is not recorded", "ChampionStats left raw, as their list is not recorded"},
	} {
		if caveat.count == 1 {
			caveats = append(caveats, "1 "+caveat.one)
		} else if caveat.count > 1 {
			caveats = append(caveats, fmt.Sprint(caveat.count, " ", caveat.many))
		}
	}
	return caveats
}
