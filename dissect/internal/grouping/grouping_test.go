package grouping_test

import (
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/grouping"
)

type member = grouping.Member[struct{}]

func at(seconds float64) int64 { return int64((1e6 + seconds) * float64(time.Second)) }

var server = netip.MustParseAddrPort("198.51.100.7:5119")

// arrive makes a player's connection, which a server with a clock answers at a time.
func arrive(player uint16, seconds float64, lead uint16, how grouping.Entrance, handshake bool) *member {
	m := new(member)
	m.Client, m.Server = netip.AddrPortFrom(netip.MustParseAddr("192.0.2.1"), player+uint16(seconds)), server
	m.Began, m.Key, m.Handshake = at(seconds), 1, handshake
	if handshake {
		m.Register(uint64(player))
	}
	m.Heard(m.Began)
	m.ServerClock(enet.HostClock{Lead: lead, Known: true})
	m.Enter(how, m.Began)
	return m
}

func TestVerdicts(t *testing.T) {
	const own, other = 100, 30000
	type change func(old, m *member)
	for name, test := range map[string]struct {
		m           *member
		then        change
		early, late grouping.Verdict
	}{
		"another player joins":                  {arrive(2, 100.2, own, grouping.FromTheTop, true), nil, grouping.Same, grouping.Same},
		"the server is started again":           {arrive(1, 110, other, grouping.FromTheTop, true), nil, grouping.Open, grouping.Next},
		"the same, at once, for another player": {arrive(2, 100.2, other, grouping.FromTheTop, true), nil, grouping.Open, grouping.Next},
		"the same, with the machine's clock":    {arrive(2, 110, own, grouping.FromTheTop, true), nil, grouping.Open, grouping.Next},
		"a client restarts as the server goes on": {
			arrive(1, 110, own, grouping.FromTheTop, true), func(old, _ *member) { old.Heard(at(110.1)) }, grouping.Same, grouping.Same,
		},
		"a reconnect":                   {arrive(1, 900, own, grouping.InPlay, true), nil, grouping.Same, grouping.Same},
		"a reconnect under another key": {arrive(1, 110, own, grouping.InPlay, true), func(_, m *member) { m.Key = 2 }, grouping.Open, grouping.Next},
		"in play on another server":     {arrive(1, 110, other, grouping.InPlay, false), nil, grouping.Open, grouping.Next},
		"in play as a stranger":         {arrive(2, 110, own, grouping.InPlay, false), func(_, m *member) { m.Key = 2 }, grouping.Open, grouping.Next},
		"in play with earlier syncIds":  {arrive(1, 110, own, grouping.InPlay, false), func(_, m *member) { m.SyncID(7) }, grouping.Open, grouping.Next},
		"in play with the match's clock": {
			arrive(1, 110, own, grouping.InPlay, false), func(_, m *member) { m.ClockSync(110, at(110)) }, grouping.Same, grouping.Same,
		},
		"in play with an earlier clock": {
			arrive(1, 110, own, grouping.InPlay, false), func(_, m *member) { m.ClockSync(50, at(110)) }, grouping.Open, grouping.Next,
		},
	} {
		var g grouping.Grouper[struct{}]
		old := arrive(1, 0, own, grouping.FromTheTop, true)
		g.Place(old, g.Judge(old, old.Began))
		old.Heard(at(100))
		old.SyncID(50_000)
		old.ClockSync(100, at(100))
		if test.then != nil {
			test.then(old, test.m)
		}
		early, late := g.Judge(test.m, test.m.Began), g.Judge(test.m, test.m.Began+int64(time.Minute))
		if early != test.early || late != test.late || g.Guess(test.m) != late {
			t.Errorf("%s: got %d, then %d, and the guess %d", name, early, late, g.Guess(test.m))
		}
	}
}

func TestClockSyncDoesNotDecideBeforeTheHeadersClock(t *testing.T) {
	var g grouping.Grouper[struct{}]
	old := arrive(1, 0, 100, grouping.FromTheTop, true)
	g.Place(old, grouping.Next)
	old.ClockSync(0, at(0))
	m := &member{Evidence: grouping.Evidence{Server: server, Key: 1, Began: at(20)}}
	m.Heard(m.Began)
	m.Enter(grouping.InPlay, m.Began)
	m.ClockSync(20, m.Began)
	before := g.Judge(m, m.Began)
	m.ServerClock(enet.HostClock{Lead: 30000, Known: true})
	if after := g.Judge(m, at(22)); before != grouping.Open || after != grouping.Next {
		t.Errorf("got %d, then %d", before, after)
	}
}

func TestOneServersMatchesEndInOrder(t *testing.T) {
	var ended []int
	g := grouping.Grouper[struct{}]{OnEnd: func(m *grouping.Match[struct{}]) { ended = append(ended, m.Number) }}
	var members []*member
	for i := range 3 {
		members = append(members, arrive(1, float64(i), 0, grouping.FromTheTop, true))
		g.Place(members[i], grouping.Next)
	}
	for _, m := range slices.Backward(members) {
		g.Leave(m)
	}
	if !slices.Equal(ended, []int{1, 2}) {
		t.Errorf("while the last may be rejoined, %v have ended", ended)
	}
	if g.Finish(); !slices.Equal(ended, []int{1, 2, 3}) {
		t.Errorf("%v have ended", ended)
	}
}
