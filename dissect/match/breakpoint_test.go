package match_test

import (
	"fmt"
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

func TestBreakpointAmongTheMessagesOfOneKill(t *testing.T) {
	for before := 1; before < 4; before++ {
		blue, purple := duelists()
		sent := blue.Missed(func() { kill(annie, ezreal, blue, purple) })
		blue.Arrive(sent[:before])
		blue.Wait(time.Minute)
		blue.Arrive(sent[before:])
		expect(t, "kills", told(t, blue, describeKill), []string{"Annie 300 true 0 true"})
	}
}

func TestBreakpointBetweenAPartAndItsPurchase(t *testing.T) {
	blue, purple := duelists()
	send("ItemAdded", ezreal, dt.Fields{"item": dt.U32(1036), "inSlot": {1}}, blue, purple)
	send("RemoveItemAnswer", ezreal, nil, blue)
	blue.Wait(time.Minute)
	send("RemoveItemAnswer", ezreal, nil, purple)
	send("ItemAdded", ezreal, dt.Fields{"item": dt.U32(3134), "inSlot": {1}}, blue, purple)
	expect(t, "events", told(t, blue, func(e *match.ItemEvent) string { return fmt.Sprint(e.Kind, " ", e.Item.ID, len(e.Parts)) }),
		[]string{"purchase 1036 0", "purchase 3134 1"})
}
