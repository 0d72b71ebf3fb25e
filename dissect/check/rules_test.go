package check_test

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/check"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

// A scene is what a server sends once play has begun, and all that is then found.
type scene struct {
	name string
	// version and mode are 4.20 and CLASSIC unless they are set.
	version, mode string
	// loading keeps play from beginning.
	loading bool
	// join changes the lines of the joining.
	join func([]Line) []Line
	play func(server)
	// want is the findings' digest, and detail a part of the first example's.
	want, detail string
}

const (
	riot412 = "4.12.0.356"
	// everyAge runs a scene in each of ages.
	everyAge = "every age"
	// Bits of the champion's group 1.
	attackRange, cooldownMod, passiveEnd, armorPen = 13, 21, 22, 25
)

// ages has a build for each numbering of the commands.
var ages = []string{"1.0.0.126", "3.8.0.154", "4.5.0.260", riot412, "4.20.0.315"}

var (
	// lowByteFF is a float that needs its escape.
	lowByteFF = math.Float32frombits(0x43ED80FF)
	notNumber = float32(math.NaN())

	earlyState = Entry(ezreal, Run(0, 0x03FFFFFF, Measured(475), Measured(475), make([]byte, 4), bytes.Repeat(Measured(0), 20)))
	lateState  = Entry(ezreal, Run(0, 0x0FFFFFFF, Measured(475), Measured(475), make([]byte, 6), bytes.Repeat(Measured(0), 20)))
	blankState = Entry(ezreal, Run(1, 1<<attackRange|1<<armorPen, Measured(0), Measured(0)))
	classic    = Tallies(tables.ClassicTallies, nil)
)

func replicating(entries ...[]byte) func(server) {
	return func(s server) {
		for i, entry := range entries {
			s.Replicate(uint32(i+1), entry)
		}
	}
}

func sending(m *builds.Message, netID uint32, body ...[]byte) func(server) {
	return func(s server) { s.Send(m, netID, body...) }
}

func sendingName(length int) func(server) {
	return sending(builds.ChampionStats, ezreal, Tallies(tables.ClassicTallies, Fields{"name": bytes.Repeat([]byte("a"), length)}))
}

func numberedFor(version string, play func(server)) func(server) {
	return func(s server) {
		s.Build = New().Client(version, 1).Build
		play(s)
	}
}

func passive(end, length float32) []byte {
	return Entry(ezreal, Run(1, 3<<passiveEnd, Measured(end), Measured(length)))
}

func nexusHealth(health float32) []byte { return Entry(nexus, Run(1, 1, Measured(health))) }

var scenes = map[string][]scene{
	"run-length": {
		{name: "a byte too many", play: replicating(Entry(ezreal, Run(0, 1, F32(475), []byte{0}))), want: "error run-length"},
		{name: "another kind's table", play: replicating(Entry(ezreal, Run(1, 3, F32(400), F32(450)))), want: "error run-length", detail: "would fit turret, minion"},
		{name: "tables that are inferred", version: "3.12.0.251", play: replicating(Entry(ezreal, Run(3, 1, Counted(1)))), want: "warning run-length"},
		{name: "both forms of zero", play: replicating(gold(0), Entry(ezreal, Run(0, 1, F32(0))))},
		{name: "a bit that is not recorded", version: "3.6.0.388", play: replicating(Entry(ezreal, Run(3, 1<<13, Counted(1))))},
	},
	"unknown-bit": {
		{name: "a bit", play: replicating(stat(3, 20, 1)), want: "error unknown-bit", detail: "no bit 20"},
		{name: "a group", play: replicating(stat(4, 0, 1)), want: "error unknown-bit"},
		{name: "an empty group", play: replicating(Entry(ezreal, Run(4, 0)))},
	},
	"float-escape": {
		{name: "missing", play: replicating(Entry(ezreal, Run(0, 3, F32(lowByteFF), F32(1)))), want: "error float-escape"},
		{name: "needless", play: replicating(Entry(ezreal, Run(0, 3, F32(1), []byte{0xFE}, F32(475)))), want: "warning float-escape", detail: "totalGold 475"},
		{name: "needed", play: replicating(gold(lowByteFF))},
		{name: "254 inside other values", play: replicating(Entry(ezreal, Run(0, 5, U32(0x43FEFE01), Counted(0xFE))))},
	},
	"table-layout": {
		{name: "late in 4.12", version: riot412, play: replicating(lateState, gold(1)), want: "error table-layout"},
		{name: "early in 4.20", play: replicating(earlyState), want: "error table-layout"},
		{name: "early in 4.12", version: riot412, play: replicating(earlyState)},
		{name: "a build that may have either", version: "4.16.0.238", play: replicating(earlyState)},
	},
	"sync-zero": {
		{name: "zero", play: func(s server) { s.Replicate(0, gold(1)); s.Replicate(0, gold(2)) }, want: "error sync-zero x2"},
		{name: "no values to lose", play: func(s server) { s.Replicate(0) }},
	},
	"sync-order": {
		{name: "repeated", play: func(s server) { s.Replicate(5, gold(1)); s.Replicate(5, gold(2)) }, want: "error sync-order"},
		{name: "stepping back", play: func(s server) { s.Replicate(5, gold(1)); s.Replicate(3, gold(2)); s.Replicate(4, gold(3)) }, want: "error sync-order x2"},
		{name: "repeated on another channel", want: "error sync-order", play: func(s server) {
			s.replicateOn(builds.EventsChannel, enet.Reliable, 5, gold(1))
			s.replicateOn(builds.TransientChannel, enet.Unsequenced, 5, gold(2))
		}},
		{name: "stepping back, which the network undoes", want: "error sync-order", detail: "sent before", play: func(s server) {
			late := s.Missed(func() { s.Replicate(5, gold(1)) })
			s.Replicate(4, gold(2))
			s.Arrive(late)
		}},
		{name: "far behind another channel", want: "warning sync-order", play: func(s server) {
			s.replicateOn(builds.EventsChannel, enet.Reliable, 5, gold(1))
			s.pass(3)
			s.Replicate(4, gold(2))
		}},
		{name: "swapped and doubled by the network", play: func(s server) {
			late := s.Missed(func() { s.Replicate(4, gold(1)) })
			s.Replicate(5, gold(2))
			s.Arrive(slices.Concat(late, late))
		}},
		{name: "a full state that was retransmitted", play: func(s server) {
			late := s.Missed(func() { s.replicateOn(builds.EventsChannel, enet.Reliable, 4, gold(1)) })
			s.Replicate(5, gold(2))
			s.Wait(5 * time.Second)
			s.Arrive(late)
		}},
		{name: "another group", play: func(s server) { s.Replicate(5, gold(1)); s.Replicate(5, stat(3, 0, 1)) }},
		{name: "again after the creation", play: func(s server) { s.Replicate(5, minionHealth(1)); s.Minion(minion); s.Replicate(5, minionHealth(1)) }},
	},
	"unit-unknown": {
		{name: "never created", play: replicating(minionHealth(1), minionHealth(2)), want: "note unit-unknown", detail: "no message creates"},
		{name: "not sent again", play: func(s server) { s.Replicate(1, minionHealth(1)); s.Minion(minion) }, want: "note unit-unknown", detail: "before its creation"},
		{name: "sent again", play: func(s server) { s.Replicate(1, minionHealth(1)); s.Minion(minion); s.Replicate(2, minionHealth(1)) }},
		{name: "a missed creation", play: func(s server) { s.Missed(func() { s.Minion(minion) }); s.Replicate(1, minionHealth(1)); s.pass(1) }},
		{name: "a late start", play: func(s server) { s.startLate(); replicating(minionHealth(1), minionHealth(2))(s) }},
	},
	"unacknowledged": {
		{name: "one skipped", play: func(s server) { replicating(gold(1), gold(2))(s); s.ack(2) }, want: "note unacknowledged", detail: "syncId 1"},
		{name: "the capture ends first", play: func(s server) { replicating(gold(1), gold(2))(s); s.ack(1) }},
		{name: "the answer is captured first", play: func(s server) { s.ack(1); s.Replicate(1, gold(1)); s.pass(5) }},
		{name: "a spectator", play: func(s server) { s.Replicate(1, gold(1)); s.pass(5) }},
	},
	"bad-number": {
		{name: "NaN", play: replicating(gold(notNumber)), want: "error bad-number", detail: "gold is NaN"},
		{name: "infinite gold", play: sending(builds.GoldGained, 0, U32(ezreal), U32(0), F32(float32(math.Inf(1)))), want: "error bad-number"},
		{name: "NaN on the clock", play: func(s server) { s.Wait(time.Second); s.Sync(notNumber) }, want: "error bad-number"},
		{name: "level 19", play: replicating(Entry(ezreal, Run(3, 1<<13, Counted(19)))), want: "error bad-number"},
		{name: "past a lowered cap", want: "error bad-number", detail: "cap of 6", play: func(s server) {
			s.Send(builds.LevelCap, ezreal, []byte{6})
			s.Send(builds.LevelUp, ezreal, []byte{7, 1})
		}},
		{name: "within a raised cap", play: func(s server) {
			s.Send(builds.LevelCap, ezreal, []byte{30})
			s.Send(builds.LevelUp, ezreal, []byte{19, 1})
		}},
		{name: "a minion's level", play: func(s server) { s.Minion(minion); s.Send(builds.LevelUp, minion, []byte{25, 0}) }},
		{name: "too much health", play: replicating(stat(3, 2, 500), stat(3, 0, 900)), want: "warning bad-number", detail: "maximum of 500"},
		{name: "the maximum follows", play: replicating(stat(3, 2, 500), stat(3, 0, 900), stat(3, 2, 900))},
		{name: "a missed maximum", play: func(s server) {
			s.Replicate(1, stat(3, 2, 500))
			s.Missed(func() { s.Replicate(2, stat(3, 2, 900)) })
			s.Replicate(3, stat(3, 0, 900))
		}},
	},
	"penetration-share": {
		{name: "never put right", play: func(s server) { s.Replicate(1, stat(1, armorPen, 0)); s.pass(3) }, want: "error penetration-share"},
		{name: "standing at the end", play: replicating(stat(1, armorPen, 0)), want: "error penetration-share"},
		{name: "for a while in play", want: "error penetration-share", play: func(s server) {
			s.Replicate(1, stat(1, armorPen, 1))
			s.Replicate(2, stat(1, armorPen, 0))
			s.pass(5)
			s.Replicate(3, stat(1, armorPen, 1))
		}},
		{name: "sent in play", play: func(s server) { s.pass(30); s.Replicate(1, stat(1, armorPen, 0)) }, want: "error penetration-share"},
		{name: "sent again and again", want: "error penetration-share x3", play: func(s server) {
			for syncID := range uint32(3) {
				s.Replicate(syncID+1, stat(1, armorPen, 0))
				s.pass(15)
			}
		}},
		{name: "a blank state whose successor may be lost", play: func(s server) { s.Replicate(1, blankState); s.pass(30) }, want: "warning penetration-share"},
		{name: "put right after a stall", play: func(s server) {
			s.Replicate(1, blankState)
			s.pass(5)
			s.Replicate(2, stat(1, armorPen, 1))
			s.pass(30)
		}},
		{name: "put right in a missed batch", play: func(s server) {
			s.Replicate(1, stat(1, armorPen, 0))
			s.Missed(func() { s.Replicate(2, stat(1, armorPen, 1)) })
			s.Replicate(3, gold(1))
			s.pass(30)
		}},
		{name: "while loading", loading: true, play: func(s server) {
			s.Replicate(1, blankState)
			s.pass(50)
			s.start()
			s.Replicate(2, stat(1, armorPen, 1))
		}},
	},
	"cooldown-sign": {
		{name: "positive", play: replicating(stat(1, cooldownMod, 0.1)), want: "error cooldown-sign"},
		{name: "negative, or a rounding error", play: replicating(stat(1, cooldownMod, -0.1), stat(1, cooldownMod, 1e-8))},
	},
	"passive-moment": {
		{name: "the time left", play: func(s server) { s.pass(50); s.Replicate(1, passive(10, 10)) }, want: "warning passive-moment"},
		{name: "milliseconds", play: func(s server) { s.pass(50); s.Replicate(1, passive(60000, 10)) }, want: "warning passive-moment"},
		{name: "a moment", play: func(s server) { s.pass(50); s.Replicate(1, passive(60, 10)) }},
	},
	"building-health": {
		{name: "a wrong figure", play: replicating(nexusHealth(100)), want: "warning building-health"},
		{name: "damage", play: replicating(nexusHealth(5500), nexusHealth(5400))},
		{name: "first seen under attack", play: func(s server) { s.syncs(0, 1, 9); s.Replicate(1, nexusHealth(900)) }},
		{name: "the map's figure", play: replicating(nexusHealth(5500))},
	},
	"stats-layout": {
		{name: "another mode's", mode: "ODIN", play: sending(builds.ChampionStats, ezreal, classic), want: "error stats-layout", detail: "Dominion"},
		{name: "another build's", version: riot412, play: sending(builds.ChampionStats, ezreal, classic), want: "error stats-layout"},
		{name: "no list", play: sending(builds.ChampionStats, ezreal, U32(8), U32(0)), want: "error stats-layout"},
		{name: "a list that is inferred", version: "4.5.0.260", play: sending(builds.ChampionStats, ezreal, classic), want: "warning stats-layout"},
		{name: "a mode that is not recorded", version: riot412, mode: "ARAM", play: sending(builds.ChampionStats, ezreal, classic)},
		{name: "the mode's", play: sending(builds.ChampionStats, ezreal, classic)},
	},
	"stats-no-champion": {
		{name: "zero", play: sending(builds.ChampionStats, 0, classic), want: "error stats-no-champion"},
		{name: "a building", play: sending(builds.ChampionStats, nexus, classic), want: "error stats-no-champion"},
		{name: "a stranger", play: sending(builds.ChampionStats, minion, classic), want: "error stats-no-champion"},
		{name: "a late start", play: func(s server) { s.startLate(); s.Replicate(1, gold(1)); s.Send(builds.ChampionStats, minion, classic) }},
	},
	"stats-size": {
		{name: "without itself", play: sending(builds.ChampionStats, ezreal, U32(300), classic[4:]), want: "warning stats-size"},
		{name: "with itself", play: sending(builds.ChampionStats, ezreal, U32(304), classic[4:])},
	},
	"stats-text": {
		{name: "a long name", play: sendingName(64), want: "error stats-text", detail: "name has 64 bytes"},
		{name: "the longest name", play: sendingName(63)},
		{name: "an earlier build", version: "4.17.0.1", play: sendingName(254)},
		{name: "too long for that", version: "4.17.0.1", play: sendingName(255), want: "error stats-text"},
	},
	"clock-missing": {
		{name: "gold and no clock", loading: true, want: "error clock-missing, warning join-incomplete", play: func(s server) {
			s.Send(builds.StartGame, 0, []byte{1})
			s.pass(3)
		}},
		{name: "none", loading: true, play: func(s server) { s.Send(builds.StartGame, 0, []byte{1}); s.Replicate(1, gold(1)); s.pass(20) }, want: "error clock-missing, warning join-incomplete"},
		{name: "the capture ends among the first messages", loading: true, play: func(s server) { s.Send(builds.StartGame, 0, []byte{1}); s.Replicate(1, gold(1)); s.pass(0.5) }},
		{name: "missed", loading: true, play: func(s server) { s.Send(builds.StartGame, 0, []byte{1}); s.Missed(func() { s.Sync(0) }); s.pass(20) }},
		{name: "the capture ends first", loading: true, play: sending(builds.StartGame, 0, []byte{1})},
		{name: "still loading", loading: true, join: endingBefore("ClientReady"), play: func(s server) { s.Replicate(1, gold(1)); s.pass(50) }},
	},
	"clock-pace": {
		{name: "in milliseconds", play: func(s server) { s.syncs(0, 1000, 3) }, want: "error clock-pace"},
		{name: "standing still", play: func(s server) { s.syncs(0, 0, 3) }, want: "warning clock-pace"},
		{name: "fast", play: func(s server) { s.syncs(0, 2, 4) }, want: "error clock-pace x2", detail: "2.00 times"},
		{name: "slow, and briefly", play: func(s server) { s.syncs(0, 0.5, 2) }, want: "error clock-pace"},
		{name: "one interval", play: func(s server) { s.syncs(0, 1.5, 1) }, want: "warning clock-pace"},
		{name: "GameSpeed may be hidden", play: func(s server) { s.startLate(); s.Replicate(1, gold(1)); s.syncs(100, 2, 4) }, want: "warning clock-pace"},
		{name: "with GameSpeed", play: func(s server) { s.Send(builds.GameSpeed, 0, F32(2)); s.syncs(0, 2, 4) }},
		{name: "set once", play: func(s server) { s.syncs(0, 1, 1); s.syncs(100, 1, 2) }},
		{name: "a lag spike", play: func(s server) {
			s.Wait(35 * time.Second)
			s.Sync(10)
			s.Sync(20)
			s.Sync(30)
			s.Wait(5 * time.Second)
			s.Sync(40)
		}},
		{name: "a pause", play: func(s server) {
			s.SendFields(builds.Paused, 0, Fields{"timeLeft": U32(60)})
			s.syncs(0, 0, 4)
			s.SendFields(builds.Resumed, 0, nil)
			s.Wait(5 * time.Second)
			s.syncs(0, 1, 1)
		}},
	},
	"clock-convergence": {
		{name: "none in 3.10", version: "3.10.0.237", play: func(s server) { s.syncs(0, 1, 2) }, want: "warning clock-convergence"},
		{name: "sent", version: "3.10.0.237", play: func(s server) { s.SendFields(builds.ClockConvergence, 0, nil); s.syncs(0, 1, 2) }},
		{name: "none in 4.20", play: func(s server) { s.syncs(0, 1, 2) }},
	},
	"message-length": {
		{name: "short", play: sending(builds.GoldGained, 0, U32(ezreal)), want: "error message-length"},
		{name: "long", play: sending(builds.LevelUp, ezreal, []byte{2, 1, 0}), want: "warning message-length"},
		{name: "a unit too many", play: sending(builds.Replication, 0, Batch(1, gold(1)), gold(2)), want: "error message-length"},
		{name: "a container", want: "error message-length", play: func(s server) {
			s.Payload(builds.Server, builds.EventsChannel, enet.Reliable, append(Container(s.Message(builds.LevelUp, ezreal, []byte{2, 1})), 0))
		}},
		{name: "Riot's spare byte", version: "3.8.0.1", play: sending(builds.HealthBar, ezreal, []byte{1, 0})},
		{name: "Riot's spare byte in 4.13", version: "4.13.0.1", play: sending(builds.HealthBar, ezreal, []byte{1, 0})},
		{name: "the client's", play: sending(builds.TransientAck, 0)},
		{name: "any recorded message", play: sending(builds.MustMessage("Damage"), ezreal, U32(ezreal)), want: "error message-length", detail: "it has 4 bytes"},
		{name: "with spare bytes", play: sending(builds.MustMessage("CameraAck"), 0, U32(1)), want: "warning message-length", detail: "end after 1"},
		{name: "one that nobody has recorded", play: sending(builds.MustMessage("UnitStopped"), ezreal, U32(1)), want: "warning message-length"},
		{name: "that with spare bytes", play: sending(builds.MustMessage("UnitStopped"), ezreal, make([]byte, 29)), want: "note message-length"},
		{name: "a form that nobody has recorded", version: "1.0.0.126", play: sending(builds.WaypointGroup, 0, U32(1)), want: "warning message-length"},
		{name: "a guessed build", version: riot412, want: "note message-length", play: func(s server) {
			s.startLate()
			replicating(gold(1), gold(2), gold(3), gold(4))(s)
			s.Send(builds.MustMessage("AttackFrom"), ezreal, U32(ezreal))
		}},
	},
	"unused-bits": {
		{name: "flags", play: sending(builds.ShieldAdded, ezreal, []byte{0xFB}, F32(50)), want: "warning unused-bits"},
		{name: "groups", play: replicating(append([]byte{0x40}, U32(ezreal)...)), want: "warning unused-bits"},
		{name: "every named flag", play: sending(builds.ShieldAdded, ezreal, []byte{0x07}, F32(50))},
	},
	"datagram-size": {
		{name: "997 bytes", play: datagramOf(builds.Server, 997), want: "error datagram-size", detail: "997"},
		{name: "996 bytes", play: datagramOf(builds.Server, 996)},
		{name: "the client's", play: datagramOf(builds.Client, 1200)},
	},
	"command-map": {
		{name: "4.10's Replication in 4.20", play: numberedFor("4.10.0.379", replicating(gold(1))), want: "error command-map", detail: "CampCleared"},
		{name: "4.11's Replication in 4.10", version: "4.10.0.379", play: numberedFor(riot412, replicating(gold(1))), want: "error command-map"},
		{name: "on events", want: "error command-map", play: numberedFor("4.10.0.379", func(s server) { s.replicateOn(builds.EventsChannel, enet.Reliable, 1, gold(1)) })},
		{name: "tallies", play: numberedFor("4.10.0.379", sending(builds.ChampionStats, ezreal, classic)), want: "error command-map"},
		{name: "without its symptoms", want: "error command-map", play: numberedFor("4.10.0.379", func(s server) {
			s.Replicate(1, gold(1))
			s.Send(builds.MustMessage("AppearancePopped"), ezreal, U32(1))
		})},
		{name: "a true CampCleared", play: saying(Line{Message: "CampCleared", Fields: Fields{"killer": U32(ezreal), "camp": U32(3)}})},
	},
}

// datagramOf sends a datagram of a size that holds no message of interest.
func datagramOf(from builds.Sender, size int) func(server) {
	return func(s server) {
		const framing, unassigned = 16, 0x7FFF
		s.Payload(from, builds.TransientChannel, enet.Unreliable, slices.Concat([]byte{builds.WideCommand}, U32(0), U16(unassigned), make([]byte, size-framing-7)))
	}
}

func TestRules(t *testing.T) {
	for _, rule := range check.Rules {
		var fires, spares bool
		for _, scene := range slices.Concat(scenes[rule.Name], unitScenes[rule.Name], joinScenes[rule.Name]) {
			fires, spares = fires || strings.HasPrefix(scene.want, rule.Severity.String()+" "+rule.Name), spares || scene.want == ""
			for _, version := range scene.versions() {
				t.Run(rule.Name+"/"+scene.name+"/"+version, func(t *testing.T) { scene.run(t, rule, version) })
			}
		}
		if !fires || !spares {
			t.Errorf("%s needs a scene in which it fires at its severity, and one in which it does not fire", rule)
		}
	}
}

func (sc scene) versions() []string {
	if sc.version == everyAge {
		return ages
	}
	return []string{cmp.Or(sc.version, "4.20.0.315")}
}

func (sc scene) run(t *testing.T, rule *check.Rule, version string) {
	s := spawned(version, cmp.Or(sc.mode, "CLASSIC"))
	if sc.join != nil {
		s = server{New().Client(version, 50000)}
		s.Handshake()
		s.Say(sc.join(s.Joining("CLASSIC", ezreal))...)
	} else if !sc.loading {
		s.start()
	}
	if sc.play != nil {
		sc.play(s)
	}
	// Scenes leave out what these rules ask for, unless they are about it.
	found := slices.DeleteFunc(findingsIn(t, s.Pcap()), func(f check.Finding) bool {
		aside := f.Rule.Name == "values-missing" || f.Rule.Name == "play-not-reached" && sc.loading || f.Rule.Name == "clock-convergence"
		return aside && f.Rule != rule
	})
	if got := digest(found); got != sc.want {
		t.Fatalf("found %q, want %q\n%+v", got, sc.want, found)
	}
	if sc.detail != "" && !strings.Contains(found[0].Examples[0].Detail, sc.detail) {
		t.Errorf("the detail %q lacks %q", found[0].Examples[0].Detail, sc.detail)
	}
}

func TestKeyFrameIsNumberedApart(t *testing.T) {
	s := server{New().Client("3.8.0.1", 50000)}
	batch := func(syncID uint32) []byte { return s.Message(builds.Replication, 0, Batch(syncID, gold(1))) }
	for _, keyFrame := range []bool{true, false} {
		got := digest(findingsIn(t, Rofl(s.Version,
			replay.Segment{ID: 1, KeyFrame: keyFrame, Next: 5, Data: Records(60, batch(9))},
			replay.Segment{ID: 5, Data: Records(61, batch(8))})))
		if (got == "") != keyFrame {
			t.Errorf("with key frame %v, found %q", keyFrame, got)
		}
	}
}

func TestExamplesAreTheFirstOfTheWorst(t *testing.T) {
	s := spawned("4.20.0.315", "CLASSIC")
	s.start()
	for range 2 * check.UsualExamples {
		s.Send(builds.LevelUp, ezreal, []byte{2, 1, 0})
	}
	s.Send(builds.LevelUp, ezreal)
	found := findingsIn(t, s.Pcap())
	if got := digest(found); got != "error message-length x11" {
		t.Fatalf("found %q", got)
	}
	if e := found[0].Examples; len(e) != check.UsualExamples || e[0].Frame != len(s.Datagrams) || e[1].Frame != len(s.Datagrams)-2*check.UsualExamples {
		t.Errorf("the examples are %+v", e)
	}
}
