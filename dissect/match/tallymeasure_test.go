package match_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// tallyPoints gives the values that a timeline has for Ezreal's tally, or for the blue side's.
func tallyPoints(t *testing.T, c *dt.Client, tally string, sum bool) (values []string) {
	t.Helper()
	m := match.NewModel()
	timeline := match.Timeline{Measures: []*match.Measure{match.MeasureOf(tables.Tally(tally))}, Sides: []int{tables.Blue}}
	timeline.OnPoint = func(s *match.Series, _ match.Moment) {
		if sum && s.IsSum() || !sum && s.Unit.ID == ezreal {
			values = append(values, map[bool]string{true: fmt.Sprint(s.Last.Number()), false: "-"}[s.Last.Known()])
		}
	}
	timeline.Follow(m)
	fill(t, m, c)
	return values
}

func TestTimelineHasTheScoreboardsTallies(t *testing.T) {
	blue, _ := duelists()
	blue.Send(builds.ChampionStats, ezreal, dt.Tallies(tables.ClassicTallies, nil))
	for range 2 {
		blue.Wait(20 * time.Second)
		hit(ezreal, annie, 40, blue)
		kill(annie, ezreal, blue)
	}
	blue.Wait(time.Second)
	blue.Missed(func() { hit(ezreal, annie, 7, blue) })
	hit(ezreal, annie, 8, blue)
	expect(t, "kills", tallyPoints(t, blue, "championKills", false), []string{"0", "1", "2"})
	expect(t, "damage", tallyPoints(t, blue, "magicDamageToChampions", false), []string{"0", "40", "80", "-"})
	expect(t, "a tally that is left empty", len(tallyPoints(t, blue, "wardsPlaced", false)), 0)
}

func TestRemovedChampionLeavesTheSum(t *testing.T) {
	const third = 0x40000077
	blue, _ := duelists()
	blue.Champion(third, "Ashe", "Three", tables.Blue, 7)
	for _, id := range []uint32{ezreal, third} {
		blue.Send(builds.ChampionStats, id, dt.Tallies(tables.ClassicTallies, dt.Fields{"minionsKilled": dt.U32(5)}))
	}
	blue.Wait(time.Second)
	send("ChampionRemoved", third, nil, blue)
	expect(t, "sums", tallyPoints(t, blue, "minionsKilled", true), []string{"10", "5"})
}
