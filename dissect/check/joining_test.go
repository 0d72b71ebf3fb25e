package check_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
)

// An edit changes the lines of a joining.
type edit = func([]Line) []Line

func unchanged(lines []Line) []Line { return lines }

func placeOfLine(lines []Line, message string) int { return len(Before(lines, message)) }

func endingBefore(message string) edit {
	return func(lines []Line) []Line { return Before(lines, message) }
}

func without(message string) edit {
	return func(lines []Line) []Line {
		return slices.DeleteFunc(lines, func(l Line) bool { return l.Message == message })
	}
}

func with(message, field string, value []byte) edit {
	return func(lines []Line) []Line {
		line := &lines[placeOfLine(lines, message)]
		if line.Fields == nil {
			line.Fields = Fields{}
		}
		line.Fields[field] = value
		return lines
	}
}

func adding(before string, added ...Line) edit {
	return func(lines []Line) []Line { return slices.Insert(lines, placeOfLine(lines, before), added...) }
}

func moving(message, before string) edit {
	return func(lines []Line) []Line {
		moved := lines[placeOfLine(lines, message)]
		return adding(before, moved)(without(message)(lines))
	}
}

func both(edits ...edit) edit {
	return func(lines []Line) []Line {
		for _, e := range edits {
			lines = e(lines)
		}
		return lines
	}
}

func idling(seconds time.Duration) func(server) {
	return func(s server) { s.Idle(seconds * time.Second) }
}

func playing(s server) { s.pass(5) }

// keepOnly leaves one direction in the capture.
func (s server) keepOnly(from builds.Sender) {
	s.Datagrams = slices.DeleteFunc(s.Datagrams, func(d capture.Datagram) bool { return d.Src == s.Server != (from == builds.Server) })
}

var (
	secondPlayer = with("VersionSync", "seats[1].playerId", U64(7))
	secondLoaded = adding("CharacterSelected",
		Line{Message: "Registered", Fields: Fields{"playerId": U64(7), "clientId": U32(1)}},
		Line{Message: "SeatLoadProgress", Fields: Fields{"playerId": U64(7), "clientId": U32(1), "loaded": {1}}})
)

var joinScenes = map[string][]scene{
	"join-stalled": {
		{name: "J1", version: "3.8.0.154", join: both(with("Registered", "playerId", U64(9)), endingBefore("QueryStatus")), play: idling(31), want: "error join-stalled", detail: "own playerId"},
		{name: "J1, silence", join: endingBefore("Registered"), play: idling(31), want: "error join-stalled", detail: "sent Register"},
		{name: "J1, a script goes on", join: with("Registered", "playerId", U64(9)), play: playing, want: "error join-stalled", detail: "no seat's"},
		{name: "J1, late", want: "warning join-stalled", join: func(lines []Line) []Line { lines[1].After = 35 * time.Second; return lines }},
		{name: "J3", join: endingBefore("QueryStatusAnswer"), play: idling(11), want: "error join-stalled", detail: "QueryStatusAnswer"},
		{name: "J3, never ready", join: both(with("QueryStatusAnswer", "ready", []byte{0}), endingBefore("ClientVersion")), play: idling(31), want: "error join-stalled", detail: "is not that"},
		{name: "J4", version: everyAge, join: endingBefore("VersionSync"), play: idling(11), want: "error join-stalled", detail: "waiting for VersionSync 11.0 s later"},
		{name: "J8, no spawn", version: everyAge, join: endingBefore("SpawnStart"), play: idling(11), want: "error join-stalled", detail: "SpawnStart"},
		{name: "J8, no champion", version: everyAge, join: both(with("CreateChampion", "clientId", U32(1)), endingBefore("ClientReady")), want: "error join-stalled", detail: "own clientId"},
		{name: "J8, no end", version: everyAge, join: endingBefore("SpawnEnd"), play: idling(11), want: "error join-stalled", detail: "SpawnEnd"},
		{name: "J8, a script goes on", join: without("SpawnEnd"), want: "error join-stalled", detail: "StartGame came while"},
		{name: "J9", version: everyAge, join: endingBefore("StartGame"), play: idling(11), want: "error join-stalled", detail: "StartGame"},
		{name: "J9, all have loaded", join: both(secondPlayer, secondLoaded, endingBefore("StartGame")), play: idling(11), want: "error join-stalled"},
		{name: "faultless", version: everyAge, join: unchanged, play: playing},
	},
	"play-not-reached": {
		{name: "a short wait", version: everyAge, join: endingBefore("SpawnEnd"), play: idling(3), want: "note play-not-reached", detail: "waiting for SpawnEnd 3.0 s later"},
		{name: "the client's turn", join: endingBefore("CharacterSelected"), play: idling(60), want: "note play-not-reached", detail: "no CharacterSelected, so SpawnStart"},
		{name: "another player loads", join: both(secondPlayer, endingBefore("StartGame")), play: idling(60), want: "note play-not-reached", detail: "another player"},
		{name: "one direction", join: endingBefore("StartGame"), want: "note play-not-reached", detail: "no datagram from the server", play: func(s server) {
			s.Idle(time.Minute)
			s.keepOnly(builds.Client)
		}},
		{name: "the player gives up", join: endingBefore("StartGame"), play: func(s server) { s.Disconnect() }, want: "note play-not-reached"},
		{name: "StartGame was missed", join: endingBefore("StartGame"), play: func(s server) { s.Missed(func() { s.Say(Line{Message: "StartGame"}) }); s.Sync(0) }},
	},
	"join-refused": {
		{name: "J2", version: everyAge, join: both(with("Registered", "clientId", U32(253)), with("CreateChampion", "clientId", U32(253))), want: "error join-refused", detail: "253"},
		{name: "J2, the highest", join: both(with("Registered", "clientId", U32(252)), with("CreateChampion", "clientId", U32(252)))},
		{name: "J4", version: everyAge, join: with("VersionSync", "buildMatches", []byte{0}), want: "error join-refused"},
		{name: "J5", version: riot412, join: with("VersionSync", "features.quickChat", []byte{1}), want: "error join-refused", detail: "quickChat"},
		{name: "J5, a later build", join: with("VersionSync", "features.quickChat", []byte{1})},
		{name: "J6", join: with("VersionSync", "features.menuBack", []byte{0}), want: "warning join-refused"},
		{name: "J6, an earlier build", version: riot412, join: with("VersionSync", "features.menuBack", []byte{0})},
		{name: "J10", version: everyAge, join: endingBefore("SpawnEnd"), play: func(s server) { s.Drop() }, want: "error join-refused", detail: "SpawnEnd"},
		{name: "J10, in play", join: unchanged, play: func(s server) { s.Drop() }},
	},
	"join-order": {
		{name: "J7", version: everyAge, join: moving("SpawnStart", "LoadingProgress"), want: "error join-order", detail: "before CharacterSelected"},
		{name: "J7, not of the spawn", join: adding("LoadingProgress", Line{Message: "GameSpeed", Fields: Fields{"speed": F32(1)}}), want: "warning join-order"},
		{name: "J7, allowed", join: adding("LoadingProgress", Line{Message: "MatchIdentity"})},
		{name: "J8", version: everyAge, join: moving("SpawnEnd", "CreateChampion"), want: "error join-order", detail: "own clientId"},
		{name: "J9", join: moving("StartGame", "SpawnEnd"), want: "error join-order", detail: "SpawnEnd"},
	},
	"join-incomplete": {
		{name: "J3", join: adding("QueryStatusAnswer", Line{Message: "QueryStatus"}), want: "warning join-incomplete", detail: "1 of its 2"},
		{name: "J11, no place", version: everyAge, join: with("Roster", "bluePlayers[0]", U64(0)), want: "warning join-incomplete", detail: "Roster"},
		{name: "J11, no name", version: everyAge, join: without("SeatName"), want: "warning join-incomplete", detail: "SeatName"},
		{name: "J11, what may have been missed", join: without("SeatChampion"), want: "note join-incomplete", detail: "SeatChampion"},
		{name: "J11, another player", join: secondPlayer, want: "note join-incomplete x4", detail: "Registered"},
		{name: "J12", version: everyAge, join: with("SeatLoadProgress", "playerId", U64(^uint64(0))), want: "warning join-incomplete", detail: "playerId is -1"},
		{name: "J13", version: everyAge, join: without("EnterSight"), play: playing, want: "warning join-incomplete", detail: "EnterSight"},
		{name: "J13, after the spawn", join: moving("EnterSight", "ClockSync"), play: playing},
		{name: "J14", version: everyAge, join: without("Loadout"), play: playing, want: "warning join-incomplete", detail: "Loadout"},
		{name: "J15, missing", version: everyAge, join: without("MatchStarted"), play: playing, want: "warning join-incomplete", detail: "MatchStarted"},
		{name: "J15, the capture ends first", join: without("MatchStarted")},
		{name: "J15, the timer", join: with("MatchStarted", "startedAt", F32(40)), want: "warning join-incomplete", detail: "startedAt is 40"},
		{name: "J15, the clock", join: with("ClockSync", "elapsed", F32(40)), want: "warning join-incomplete", detail: "elapsed is 40"},
	},
}

// TestDamageBlamesNoServer cuts, thins and shuffles a faultless match in every age.
func TestDamageBlamesNoServer(t *testing.T) {
	for _, version := range ages {
		s := server{New().Client(version, 50000)}
		s.Handshake()
		s.Say(s.Joining("CLASSIC", ezreal)...)
		s.playWell()
		if found := findingsIn(t, s.Pcap()); len(found) > 0 {
			t.Errorf("%s: the whole match has %s", version, digest(found))
		}
		expectOnlyNotes(t, version, s.Datagrams, nil, len(s.Datagrams), rand.New(rand.NewPCG(1, 2)))
	}
}
