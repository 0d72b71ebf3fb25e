package dissect

import (
	"fmt"

	"github.com/riftcap/riftcap/builds"
)

func (s *session) countDoubts(m *Message) {
	doubts := &m.Conn.Doubts
	if m.Ambiguous {
		doubts.Ambiguous++
	} else if m.Type != builds.Unknown && m.Surplus() > 0 {
		doubts.Surplus++
	}
	switch {
	case m.Err != nil:
		doubts.Malformed++
	case m.Type == builds.Replication:
		for i := range m.Entries {
			doubts.countEntry(&m.Entries[i])
		}
	case m.Type != builds.ChampionStats:
	case m.TallyList == nil:
		doubts.UnreadTallies++
	case m.OtherTallies():
		if doubts.OtherTallies++; doubts.OtherTallies == 1 {
			s.notify(m.Conn, fmt.Sprintf("its ChampionStats is read by the %s list, which fits, and not by one of build %s in mode %q",
				m.TallyList.Name, m.Conn.Build, m.Conn.Mode))
		}
	}
}

func (d *Doubts) countEntry(e *Entry) {
	for i := range e.Runs {
		if e.Runs[i].Fault != NoFault {
			d.UnreadRuns++
		}
	}
	for i := range e.Values {
		if !e.Values[i].Named() {
			d.UnnamedValues++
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
		{c.Doubts.Malformed, "malformed message", "malformed messages"},
		{c.Doubts.Surplus, "message with bytes that no field takes", "messages with bytes that no field takes"},
		{c.Doubts.Ambiguous, "message that the builds which fit read differently", "messages that the builds which fit read differently"},
		{unknown, "message with no known command", "messages with no known command"},
		{c.Source.Flaws.MissingChunks, "chunk missing", "chunks missing"},
		{c.Source.Flaws.MissingKeyFrames, "key frame missing", "key frames missing"},
		{c.Source.Flaws.Doubled, "chunk or key frame stored twice", "chunks or key frames stored twice"},
		{c.Doubts.StreamChunks, "spectator chunk not read whole", "spectator chunks not read whole"},
		{c.Doubts.UnreadRuns, "run left raw", "runs left raw"},
		{c.Doubts.UnnamedValues, "value without a name", "values without a name"},
		{c.Doubts.InferredUnits, "unit whose kind is inferred", "units whose kind is inferred"},
		{c.Doubts.OtherTallies, "ChampionStats read by another list", "ChampionStats read by another list"},
		{c.Doubts.UnreadTallies, "ChampionStats left raw, as its list is not recorded", "ChampionStats left raw, as their list is not recorded"},
	} {
		if caveat.count == 1 {
			caveats = append(caveats, "1 "+caveat.one)
		} else if caveat.count > 1 {
			caveats = append(caveats, fmt.Sprint(caveat.count, " ", caveat.many))
		}
	}
	return caveats
}
