package diff_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/diff"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

const (
	own       = 0x40000001
	minion    = 0x40000020
	champions = 6
)

// A server plays a made-up match. Each of its fields changes one habit, or one circumstance.
type server struct {
	*Client
	version string
	// rounds are two seconds each, in which every champion attacks, earns gold and is replicated.
	rounds int
	// omits are messages and replicated values that it does not send, and values replaces the latter.
	omits  []string
	values map[string]float32
	// sends replaces the sending of a message.
	sends map[string]func(s *server, m *builds.Message, netID uint32, fields Fields)
	// eachRound is sent besides.
	eachRound func(s *server, round int)
	late      bool
}

func (s *server) send(name string, netID uint32, fields Fields) {
	m := builds.MustMessage(name)
	if instead := s.sends[name]; instead != nil {
		instead(s, m, netID, fields)
	} else if !slices.Contains(s.omits, name) {
		s.SendFields(m, netID, fields)
	}
}

// replicate sends a champion's values, given in the order of their places.
func (s *server) replicate(syncID int, id uint32, fields []*tables.Field, usual ...float32) {
	table := s.Build.First(s.Build.ChampionTables)
	for i, f := range fields {
		value, replaced := s.values[f.Name]
		if !replaced {
			value = usual[i]
		}
		for group, row := range table.Rows {
			if bit := slices.Index(row[:], f); bit >= 0 && !slices.Contains(s.omits, f.Name) {
				s.Replicate(uint32(syncID), Entry(id, Run(uint8(group), 1<<bit, Measured(value))))
			}
		}
	}
}

func (s server) play() dissect.Input {
	if s.version == "" {
		s.version = "4.20.0.315"
	}
	if s.rounds == 0 {
		s.rounds = 40
	}
	s.Client = New().Client(s.version, 50000)
	if !s.late {
		// Only the Register shows that a client has no key.
		s.Key = ""
	}
	s.Join("CLASSIC")
	for i := range uint32(champions) {
		s.Champion(own+i, "Ezreal", fmt.Sprint("Player", i), tables.Blue, s.PlayerID+uint64(i))
		s.replicate(1, own+i, []*tables.Field{tables.CooldownMod, tables.PercentArmorPen}, -0.1, 1)
	}
	s.Minion(minion)
	s.Send(builds.StartGame, 0, []byte{1})
	if s.late {
		s.Datagrams = nil
	}
	for round := range s.rounds {
		s.Sync(float32(2 * round))
		for id := uint32(own); id < own+champions; id++ {
			s.send("AttackFrom", id, nil)
			s.send("StopAttack", id, nil)
			s.Wait(100 * time.Millisecond)
			s.send("GoldGained", id, Fields{"unit": U32(id), "source": U32(minion), "amount": F32(float32(10 + round))})
			s.send("LevelUp", id, Fields{"level": {byte(1 + round)}})
			s.send("HealthBar", id, nil)
			s.Wait(100 * time.Millisecond)
			s.replicate(2+round, id, []*tables.Field{tables.Gold, tables.TotalGold}, float32(1+round), float32(2+round))
		}
		if s.eachRound != nil {
			s.eachRound(&s, round)
		}
		s.Wait(800 * time.Millisecond)
	}
	return dissect.Reader("test", bytes.NewReader(s.Pcap()))
}

func read(t testing.TB, input dissect.Input, each func(*match.Event), closed func(*dissect.Connection), keys ...dissect.Key) {
	t.Helper()
	d := dissect.Dissector{Keys: keys}
	d.Subscribe(dissect.Subscriber{OnClose: func(c *dissect.Connection) error { closed(c); return nil }})
	match.Follow(&d, func(e *match.Event) error { each(e); return nil })
	if _, err := d.Read(t.Context(), input); err != nil {
		t.Fatal(err)
	}
}

func profileOf(t testing.TB, s server) *diff.Profile {
	p := diff.NewProfile()
	read(t, s.play(), p.Event, p.Close)
	return p
}

// digest has a line for each difference, as "values Replication gold: always 0 | filled (1)".
func digest(found []diff.Difference, apart bool) string {
	var lines []string
	for _, d := range found {
		if what := strings.TrimSpace(fmt.Sprint(d.Aspect, " ", d.Message, " ", d.Field)); d.Apart == "" && !apart {
			lines = append(lines, fmt.Sprintf("%s: %s | %s", what, d.Habits[0].Does, d.Habits[1].Does))
		} else if d.Apart != "" && apart {
			lines = append(lines, fmt.Sprintf("%s: %s", what, d.Apart))
		}
	}
	return strings.Join(lines, "\n")
}

type sends = map[string]func(*server, *builds.Message, uint32, Fields)

// with sends a message with one field replaced.
func with(name, field string, value []byte) sends {
	return sends{name: func(s *server, m *builds.Message, netID uint32, fields Fields) {
		fields[field] = value
		s.SendFields(m, netID, fields)
	}}
}

func headed(name string, netID uint32) sends {
	return sends{name: func(s *server, m *builds.Message, _ uint32, fields Fields) { s.SendFields(m, netID, fields) }}
}

func routed(name, channel string, how enet.Delivery) sends {
	return sends{name: func(s *server, m *builds.Message, netID uint32, fields Fields) {
		number, _ := s.Build.ChannelNamed(channel)
		s.Payload(builds.Server, number, how, s.Message(m, netID, s.Body(m, fields)))
	}}
}

func sending(name string) func(*server, int) {
	return func(s *server, _ int) { s.send(name, own, Fields{"owner": U32(own)}) }
}

func TestDifferences(t *testing.T) {
	for name, c := range map[string]struct {
		first, second server
		// habits is all that is found, and apart is among what is set apart.
		habits, apart string
	}{
		"alike":          {},
		"a longer match": {first: server{rounds: 200}},

		"message": {first: server{omits: []string{"StopAttack"}}, habits: "sent StopAttack: never sent in 240 attacks | sent"},
		"message for the owner": {
			first: server{omits: []string{"GoldGained"}}, second: server{eachRound: sending("GoldEarned")},
			habits: "sent GoldGained: never sent in 40 own attacks | sent", apart: "sent GoldEarned: spectator",
		},
		"answer": {
			first:  server{eachRound: sending("Camera")},
			second: server{eachRound: sending("CameraAck")},
			habits: "sent CameraAck: never sent in 40 requests | sent", apart: "sent Camera: client",
		},
		"value":                    {first: server{omits: []string{"totalGold"}}, habits: "sent Replication totalGold: never sent | sent"},
		"value sent at spawn":      {first: server{omits: []string{"percentArmorPen"}}, habits: "sent Replication percentArmorPen: never sent | sent"},
		"too few occasions":        {first: server{rounds: 3, omits: []string{"StopAttack"}}, apart: "sent StopAttack: chance"},
		"a champion's own message": {first: server{eachRound: sending("SpellToggled")}, apart: "sent SpellToggled: chance"},
		"no start":                 {first: server{late: true}, apart: "sent SpawnStart: incomplete"},
		"not in the build":         {first: server{version: "3.8.0.154"}, second: server{eachRound: sending("UnitLookAt")}, apart: "sent UnitLookAt: build"},

		"zero":       {first: server{values: map[string]float32{"percentArmorPen": 0}}, habits: "values Replication percentArmorPen: always 0 | always 1"},
		"sign":       {first: server{values: map[string]float32{"cooldownMod": 0.1}}, habits: "values Replication cooldownMod: positive (0.1) | negative (-0.1)"},
		"zero field": {first: server{sends: with("GoldGained", "amount", F32(0))}, habits: "values GoldGained amount: always 0 | filled (10)"},
		"constant":   {first: server{sends: with("GoldGained", "amount", F32(10))}, habits: "values GoldGained amount: always 10 | varies"},
		"kind":       {first: server{sends: with("GoldGained", "source", U32(own+1))}, habits: "values GoldGained source: names a champion | names a minion"},
		"field of another season": {
			first: server{version: "3.8.0.154", sends: with("GoldGained", "amount", F32(0))}, apart: "values GoldGained amount: build",
		},

		"header of another field": {first: server{sends: headed("GoldGained", minion)}, habits: "header GoldGained: names field source | names field unit"},
		"empty header":            {first: server{sends: headed("StopAttack", 0)}, habits: "header StopAttack: names nothing (0) | names its unit"},

		"channel":     {first: server{sends: routed("StopAttack", "clock", enet.Reliable)}, habits: "delivery StopAttack: on channel clock | on channel events"},
		"reliability": {first: server{sends: routed("StopAttack", "events", enet.Unreliable)}, habits: "delivery StopAttack: unreliable | reliable"},
		"rate": {
			first: server{sends: sends{"StopAttack": func(s *server, m *builds.Message, netID uint32, _ Fields) {
				for range 12 {
					s.SendFields(m, netID, nil)
				}
			}}},
			habits: "delivery StopAttack: 12 per attack | 1 per attack",
		},

		"company": {
			first: server{sends: sends{"HealthBar": func(s *server, m *builds.Message, netID uint32, _ Fields) {
				s.Wait(70 * time.Millisecond)
				s.SendFields(m, netID, nil)
			}}},
			habits: "company LevelUp: without HealthBar | with HealthBar",
		},
		"order": {
			first: server{omits: []string{"HealthBar"}, sends: sends{"LevelUp": func(s *server, m *builds.Message, netID uint32, fields Fields) {
				s.SendFields(builds.MustMessage("HealthBar"), netID, nil)
				s.SendFields(m, netID, fields)
			}}},
			habits: "company LevelUp: after HealthBar | before HealthBar",
		},
	} {
		t.Run(name, func(t *testing.T) {
			first, second := profileOf(t, c.first), profileOf(t, c.second)
			found := diff.Compare(first, second)
			if got := digest(found, false); got != c.habits {
				t.Errorf("got\n%s\nwant\n%s", got, c.habits)
			}
			if got := digest(found, true); !strings.Contains(got, c.apart) {
				t.Errorf("%q is not among\n%s", c.apart, got)
			}
			if own := diff.Compare(first, first); len(own) > 0 {
				t.Errorf("the first differs from itself: %+v", own)
			}
			swapped := diff.Compare(second, first)
			for i := range swapped {
				slices.Reverse(swapped[i].Habits[:])
			}
			if !slices.Equal(found, swapped) {
				t.Errorf("the other way round gives\n%+v\nand not\n%+v", swapped, found)
			}
		})
	}
}

func TestExamplesAreFramesOfTheMessage(t *testing.T) {
	servers := [2]server{{values: map[string]float32{"cooldownMod": 0.1}, omits: []string{"percentArmorPen"}}, {omits: []string{"percentArmorPen"}}}
	d := diff.Compare(profileOf(t, servers[0]), profileOf(t, servers[1]))[0]
	for side, s := range servers {
		var frames []int
		read(t, s.play(), func(e *match.Event) {
			if len(e.Entries) > 0 && e.Entries[0].Values[0].Field == tables.CooldownMod {
				frames = append(frames, e.Frame)
			}
		}, func(*dissect.Connection) {})
		if h := d.Habits[side]; h.Count != champions || len(frames) != champions || h.Frame != frames[0] || d.Kind != tables.Champion {
			t.Errorf("side %d: %+v, but the frames are %v", side, d, frames)
		}
	}
}

func TestAKnownMessageIsCountedWithoutAllocating(t *testing.T) {
	p, seen := diff.NewProfile(), 0
	read(t, server{}.play(), func(e *match.Event) {
		if seen++; seen%97 != 0 {
			p.Event(e)
		} else if allocations := testing.AllocsPerRun(10, func() { p.Event(e) }); allocations > 0 {
			t.Errorf("%s: %v allocations", e.Type, allocations)
		}
	}, p.Close)
}
