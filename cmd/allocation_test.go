package cmd

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

// messagesPerRound is how many steadyPlay sends in a round.
const messagesPerRound = 9

// steadyPlay has messages of every way of reading: layouts, runs, tallies, a container, and one that waits for a unit in vain.
func steadyPlay(rounds int) *dt.Client {
	const hero, minion, stranger = tables.FirstMadeID + 1, tables.FirstMadeID + 2, tables.FirstMadeID + 3
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	c.Champion(hero, "Ezreal", "Ada", tables.Blue, c.PlayerID)
	c.Minion(minion)
	damage, stats := builds.MustMessage("Damage"), dt.Tallies(c.Build.Tallies("CLASSIC")[0], dt.Fields{"side": dt.U32(tables.Blue)})
	hit := c.Message(damage, minion, c.Body(damage, dt.Fields{"source": dt.U32(hero), "target": dt.U32(minion), "amount": dt.F32(7)}))
	for round := range uint32(rounds) {
		c.Wait(20 * time.Millisecond)
		c.Sync(float32(round) / 50)
		c.Replicate(round+1, dt.Entry(hero, dt.Run(0, 1, dt.Measured(float32(round)))), dt.Entry(minion, dt.Run(1, 1, dt.Measured(400))))
		c.Send(builds.TransientAck, 0, dt.U32(round+1))
		c.Send(builds.ExperienceGained, 0, dt.U32(stranger), dt.F32(1))
		c.Send(builds.LevelUp, hero, []byte{2, 1})
		c.Send(builds.ChampionStats, hero, stats)
		c.Payload(builds.Server, builds.EventsChannel, enet.Reliable, dt.Container(hit, hit, hit))
	}
	return c
}

// What a longer capture allocates beyond a shorter one is the cost of its further messages.
func TestMessagesDoNotAllocate(t *testing.T) {
	const few, many = 2500, 7500
	short, long := steadyPlay(few).File(t), steadyPlay(many).File(t)
	for _, line := range []string{"--json", "-o csv", "", "--all --json", "--all -o csv", "--all"} {
		allocations := func(file string) float64 {
			var before, after runtime.MemStats
			var stderr strings.Builder
			runtime.ReadMemStats(&before)
			if status := execute(t.Context(), append(strings.Fields(line), file), strings.NewReader(""), io.Discard, &stderr); status != 0 {
				t.Fatalf("%q: exit status %d\n%s", line, status, &stderr)
			}
			runtime.ReadMemStats(&after)
			return float64(after.Mallocs - before.Mallocs)
		}
		// The first run also compiles the layouts.
		base := min(allocations(short), allocations(short))
		if each := (allocations(long) - base) / ((many - few) * messagesPerRound); each > 0.02 {
			t.Errorf("%q: %.3f allocations a message", line, each)
		}
	}
}
