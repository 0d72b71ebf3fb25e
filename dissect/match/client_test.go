package match_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func TestValuesHaveAHistoryAndAFate(t *testing.T) {
	const champion, stranger = 0x40000001, 0x40000002
	gold := func(id uint32, amount float32) []byte { return dt.Entry(id, dt.Run(0, 1, dt.Measured(amount))) }
	c := dt.New().Client("4.20.0.315", 1).Join("CLASSIC")
	c.Champion(champion, "Ezreal", "Ada", tables.Blue, 0)
	c.Replicate(0, gold(champion, 1))
	c.Replicate(5, gold(champion, 3))
	c.Replicate(5, gold(champion, 3))
	c.Replicate(4, dt.Entry(champion, dt.Run(3, 1|4, dt.Measured(10), dt.Measured(20))))
	c.Replicate(9, gold(stranger, 1))
	c.Champion(stranger, "Annie", "Bo", tables.Purple, 0)
	c.Replicate(9, gold(stranger, 2))
	// Behind a gap, the creation may be what the capture missed.
	c.Missed(func() { c.Minion(stranger + 1) })
	c.Sync(0)
	c.Replicate(10, gold(stranger+1, 1))

	got := follow(t, c, builds.Replication, func(e *match.Event) string {
		u := e.Entries[0].Unit
		v := dissect.Value{Node: &e.Entries[0].Values[0]}
		text := v.Name
		if v.HasPrevious {
			text += fmt.Sprintf(" %+g", v.Change())
		}
		if limit, known := e.Limit(u, v); known {
			text += fmt.Sprint(" of ", limit.Number())
		}
		return text + ": " + v.Dropped.String()
	})
	want := []string{
		"gold: syncId is 0", "gold +2: ", "gold +0: syncId is not newer", "health of 20: ",
		"gold: unit not created yet", "gold +1: ", "gold: ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
