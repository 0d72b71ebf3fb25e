package check_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/check"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
)

const (
	ezreal = 0x40000001
	minion = 0x40000002
	nexus  = 0xFFF97DB5
)

// findingsIn checks an input by every rule.
func findingsIn(t *testing.T, input []byte) []check.Finding {
	t.Helper()
	found, connections := checkInput(t, input, nil)
	if connections != 1 {
		t.Fatalf("%d connections", connections)
	}
	return found
}

func checkInput(t *testing.T, input []byte, keys []dissect.Key) (found []check.Finding, connections int) {
	t.Helper()
	var tracker *match.Tracker
	checker := check.New(check.Rules, func(c *dissect.Connection) *match.Clock { return tracker.Clock(c) })
	d := dissect.Dissector{Messages: checker.Messages(), Keys: keys}
	d.Subscribe(dissect.Subscriber{
		OnLargeDatagram: checker.LargeDatagram,
		OnClose:         func(c *dissect.Connection) error { checker.Close(c); return nil },
	})
	tracker = match.Follow(&d, func(e *match.Event) error { checker.Event(e); return nil })
	totals, err := d.Read(t.Context(), dissect.Reader("test", bytes.NewReader(input)))
	if err != nil && totals.Connections > 0 {
		t.Log(err)
	}
	return checker.Findings(), totals.Connections
}

// digest is findings as "error sync-zero x2, note unit-unknown".
func digest(findings []check.Finding) string {
	var parts []string
	for _, f := range findings {
		part := fmt.Sprint(f.Severity, " ", f.Rule)
		if f.Count > 1 {
			part += fmt.Sprint(" x", f.Count)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// A server is a test's end of one connection.
type server struct{ *Client }

// spawned is a connection that has joined a match and been told of a champion.
func spawned(version, mode string) server {
	s := server{New().Client(version, 50000)}
	s.Handshake()
	s.Say(Before(s.Joining(mode, ezreal), "StartGame")...)
	return s
}

func (s server) start() {
	s.Send(builds.StartGame, 0, []byte{1})
	s.Sync(0)
	s.Send(builds.MatchStarted, 0, F32(0))
}

// pass lets time go by, and then sends something so that the capture shows it.
func (s server) pass(seconds float64) {
	s.Wait(time.Duration(seconds * float64(time.Second)))
	s.Send(builds.ExperienceGained, 0, U32(ezreal), F32(1))
}

// syncs sends a ClockSync every ten seconds, from a clock that runs at a pace.
func (s server) syncs(from, pace float32, count int) {
	for i := 1; i <= count; i++ {
		s.Wait(10 * time.Second)
		s.Sync(from + 10*pace*float32(i))
	}
}

func (s server) replicateOn(channel uint8, how enet.Delivery, syncID uint32, entries ...[]byte) {
	s.Payload(builds.Server, channel, how, s.Message(builds.Replication, 0, Batch(syncID, entries...)))
}

func (s server) ack(syncID uint32) { s.Send(builds.TransientAck, 0, U32(syncID)) }

// startLate drops all that the capture holds so far.
func (s server) startLate() { s.Datagrams = nil }

func gold(amount float32) []byte { return Entry(ezreal, Run(0, 1, Measured(amount))) }

// stat is one of the champion's measured values.
func stat(group, bit uint8, value float32) []byte {
	return Entry(ezreal, Run(group, 1<<bit, Measured(value)))
}

func minionHealth(health float32) []byte { return Entry(minion, Run(1, 1, Measured(health))) }
