package match_test

import (
	"testing"
	"time"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// stalled is a match of 60 s whose gold is its clock. Its server falls silent at 13 s, and sends ClockSync every so many seconds.
func stalled(silence time.Duration, clockRuns bool, syncEvery int) (c *dt.Client, end float64) {
	blue, purple := duelists()
	for second := 1; second <= 60; second++ {
		blue.Wait(time.Second)
		if end++; second == 13 {
			if blue.Wait(silence); clockRuns {
				end += silence.Seconds()
			}
		}
		for _, c := range []*dt.Client{blue, purple} {
			if second%syncEvery == 0 {
				c.Sync(float32(end))
			}
			sendGold(c, uint32(second), ezreal, float32(end))
		}
	}
	return blue, end
}

func TestModelsClockFollowsTheServerThroughASilence(t *testing.T) {
	for _, silence := range []time.Duration{5 * time.Second, 5 * time.Minute, 50 * time.Minute} {
		for _, clockRuns := range []bool{false, true} {
			c, end := stalled(silence, clockRuns, 10)
			// These lie before and after the ClockSync that follows the silence.
			for _, until := range []float64{12, end - 45, end - 38, end} {
				m := newModel()
				m.Until = match.Moment{Seconds: until, Known: true}
				expect(t, "gold", fill(t, m, c)[ezreal].Replicated(tables.Gold).Number(), until)
			}
		}
	}
}

func TestLateClockSyncTakesALeapBack(t *testing.T) {
	c, end := stalled(5*time.Minute, false, 50)
	m := newModel()
	fill(t, m, c)
	expect(t, "the last moment", m.Now().Seconds, end)
}
