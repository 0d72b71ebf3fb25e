package match_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
)

// follow gives a text for each event of one kind.
func follow(t *testing.T, c *dt.Client, kind *builds.Message, describe func(*match.Event) string) (texts []string) {
	t.Helper()
	d := dissect.Dissector{Messages: builds.SetOf(kind)}
	match.Follow(&d, func(e *match.Event) error {
		texts = append(texts, describe(e))
		return nil
	})
	if _, err := d.Read(t.Context(), dissect.File(c.File(t))); err != nil {
		t.Fatal(err)
	}
	return texts
}

// play sends a script of steps such as "sync 10, wait 2", and then a message to be stamped.
func play(c *dt.Client, script string) {
	for step := range strings.SplitSeq(script, ",") {
		var (
			verb   string
			number float32
		)
		_, _ = fmt.Sscan(step, &verb, &number)
		switch verb {
		case "sync":
			c.Sync(number)
		case "nan":
			c.Sync(float32(math.NaN()))
		case "wait":
			c.Wait(time.Duration(number * float32(time.Second)))
		case "trip":
			c.Send(builds.ClockConvergence, 0, dt.F32(0), dt.F32(number))
		case "speed":
			c.Send(builds.GameSpeed, 0, dt.F32(number))
		case "start":
			c.Send(builds.MatchStarted, 0, dt.F32(number))
		case "pause":
			c.Send(builds.Paused, 0, dt.U32(0), dt.U32(uint32(number)), []byte{0})
		case "ask":
			c.Send(builds.MustMessage("Pause"), 0, dt.U32(0), dt.U32(60), []byte{0})
		case "resume":
			c.Send(builds.Resumed, 0, dt.U32(0), []byte{0})
		case "reconnect":
			c.Disconnect()
			c.Connect()
		}
	}
	c.Send(builds.StatTick, 0, dt.F32(0))
}

func TestClock(t *testing.T) {
	for _, test := range []struct{ rule, version, script, want string }{
		{"no clock before the first ClockSync", "3.10", "speed 2, start 0, wait 5", "none"},
		{"it runs on the capture's time", "4.20", "sync 10, wait 2.5", "12.5 shows 12.5"},
		{"a later ClockSync corrects it", "4.20", "sync 10, wait 5, sync 13, wait 1", "14 shows 14"},
		{"a NaN does not spoil it", "4.20", "sync 10, wait 1, nan, wait 1", "12 shows 12"},
		{"no allowance without ClockConvergence", "3.10", "start 0, sync 10", "10 shows 10"},
		{"the allowance takes a tenth of the round trip", "3.10", "start 0, trip 1, sync 10", "10.1 shows 10.1"},
		{"and keeps 0.8 of itself", "3.01", "start 0, trip 1, trip 2, sync 10", "10.28 shows 10.28"},
		{"it counts from the next ClockSync", "3.8", "sync 0, trip 1, wait 1", "1 shows 1"},
		{"1.0.0.126 has it too", "1.0.0.126", "start 0, trip 1, sync 10", "10.1 shows 10.1"},
		{"3.11 has none", "3.11", "trip 1, sync 10", "10 shows 10"},
		{"4.x has none", "4.12", "trip 1, sync 10", "10 shows 10"},
		{"GameSpeed sets the pace", "3.8", "sync 0, wait 1, speed 2, wait 3", "7 shows 7"},
		{"in 4.x too", "4.20", "speed 0.5, sync 0, wait 4", "2 shows 2"},
		{"a hold stops it", "3.8", "sync 0, wait 1, pause 60, wait 9, resume, wait 1", "2 shows 2"},
		{"a ClockSync during a hold sets it and leaves it stopped", "4.20", "sync 0, pause 60, sync 4, wait 9", "4 shows 4"},
		{"a speed during a hold waits for its end", "3.8", "sync 0, pause 60, speed 3, wait 9, resume, wait 1", "3 shows 3"},
		{"a hold with no time left is none", "4.17", "sync 0, pause 0, wait 2", "2 shows 2"},
		{"but is one from 4.18", "4.18", "sync 0, pause 0, wait 2", "0 shows 0"},
		{"a client's request is no hold", "4.20", "sync 0, ask, wait 2", "2 shows 2"},
		{"3.10 limits the speed to 10", "3.10", "sync 0, speed 50, wait 1", "10 shows 10"},
		{"and to 0", "3.10", "sync 0, wait 1, speed -2, wait 1", "1 shows 1"},
		{"3.9 does not", "3.9", "sync 0, speed 50, wait 1", "50 shows 50"},
		{"until MatchStarted the timer counts from the first reading", "3.10", "sync 20, wait 2", "22 shows 2"},
		{"MatchStarted replaces that", "3.10", "sync 20, start 5, wait 2", "22 shows 17"},
		{"the timer is negative before it", "3.10", "sync 20, start 30, wait 2", "22 shows -8"},
		{"a reconnecting client keeps its clock", "4.20", "sync 10, wait 3, reconnect, wait 1", "14 shows 14"},
	} {
		version := test.version
		if strings.Count(version, ".") == 1 {
			version += ".0.1"
		}
		c := dt.New().Client(version, 1).Join("CLASSIC")
		play(c, test.script)
		got := follow(t, c, builds.StatTick, func(e *match.Event) string {
			if !e.Clock.Known {
				return "none"
			}
			return fmt.Sprint(e.Clock.Seconds, " shows ", e.Shown.Seconds)
		})
		if !slices.Equal(got, []string{test.want}) {
			t.Errorf("%s (%s): got %q, want %q", test.rule, test.version, got, test.want)
		}
	}
}
