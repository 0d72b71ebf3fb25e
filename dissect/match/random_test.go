package match_test

import (
	"math/rand/v2"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func TestRandomBodiesGiveEventsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, version := range []string{"1.0.0.126", "3.8.0.154", "4.12.0.356", "4.20.0.315"} {
		c := dt.New().Client(version, 1).Join("CLASSIC")
		c.Champion(ezreal, "Ezreal", "One", tables.Blue, c.PlayerID)
		c.Sync(0)
		m := match.NewModel(match.Story, match.Scores)
		for _, message := range m.Messages().Members() {
			layouts := c.Build.Layouts(message)
			if len(layouts) == 0 || message.Creates || message.Family != builds.Game || message == builds.ClockSync {
				continue
			}
			for range 40 {
				body := make([]byte, layouts[0].Size+random.IntN(2)*random.IntN(80))
				for i := range body {
					body[i] = []byte{0, 0, 1, 4, byte(random.Uint32())}[random.IntN(5)]
				}
				c.Send(message, []uint32{0, ezreal, annie}[random.IntN(3)], body)
			}
		}
		events, last := 0, 0.0
		match.OnEvent(m, func(e match.GameEvent) {
			if events++; e.Common().Clock.Seconds < last {
				t.Errorf("%s: %+v comes after %v s", version, e, last)
			}
			last = e.Common().Clock.Seconds
		})
		if score := m.Score(fill(t, m, c)[ezreal]); events == 0 || len(score) == 0 {
			t.Errorf("%s: %d events and %d tallies", version, events, len(score))
		}
	}
}
