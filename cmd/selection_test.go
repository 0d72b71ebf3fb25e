package cmd

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
	"github.com/riftcap/riftcap/tables/names"
)

var messageMember = regexp.MustCompile(`"message":"(\w+)"`)

// expectLinesOfAll splits the messages of an input into so many sets, and compares each set's -m with --all.
func expectLinesOfAll(t *testing.T, sets int, input ...string) {
	t.Helper()
	all := slices.Collect(strings.Lines(run(t, slices.Concat(input, []string{"--all", "--json"})...).stdout))
	kinds, distinct := make([]string, len(all)), map[string]bool{}
	for i, line := range all {
		kinds[i] = messageMember.FindStringSubmatch(line)[1]
		distinct[kinds[i]] = true
	}
	if len(distinct) < 2 {
		t.Fatalf("--all gives only %v", distinct)
	}
	for chosen := range slices.Chunk(slices.Sorted(maps.Keys(distinct)), (len(distinct)+sets-1)/sets) {
		got := slices.Collect(strings.Lines(run(t, slices.Concat(input, []string{"--json", "-m", strings.Join(chosen, ",")})...).stdout))
		for i, want := range all {
			if !slices.Contains(chosen, kinds[i]) {
				continue
			}
			if len(got) == 0 || got[0] != want {
				t.Fatalf("-m %v gives\n%swhere --all gives\n%s", chosen, got[:min(len(got), 1)], want)
			}
			got = got[1:]
		}
		if len(got) > 0 {
			t.Fatalf("-m %v gives more than --all: %s", chosen, got[0])
		}
	}
}

func TestChosenMessagesReadAsInAll(t *testing.T) {
	t.Run("duel", func(t *testing.T) { expectLinesOfAll(t, 3, dt.Duel()) })
	for _, name := range []string{"riot-4.12-late", "riot-4.12-gaps", "riot-4.12-rough", "renumbered-4.10"} {
		t.Run(name, func(t *testing.T) { expectLinesOfAll(t, 3, dt.CaseNamed(t, name).Args()...) })
	}
	for seed := range uint64(16) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { expectLinesOfAll(t, 20, disorderly(seed).File(t)) })
	}
}

// disorderly is traffic in which units are named before they are created, change sides and lose their ids to others, all within one another's waits.
func disorderly(seed uint64) *dt.Client {
	random := rand.New(rand.NewPCG(seed, 0))
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	if seed%4 == 3 {
		// The capture starts late.
		c.Datagrams = nil
	}
	for step := range uint32(250) {
		id, asset := tables.FirstMadeID+1+step/5+random.Uint32N(6), fmt.Sprint("Beast", random.IntN(40))
		switch random.IntN(12) {
		case 0:
			c.Minion(id)
		case 1:
			c.Champion(id, asset, "Ada", tables.Blue, 0)
		case 2:
			c.SendFields(builds.TeamChanged, 0, dt.Fields{"unit": dt.U32(id), "side": dt.U32(100 + 100*random.Uint32N(2))})
		case 3:
			c.Replicate(step+1, dt.Entry(id, dt.Run(1, 1, dt.Measured(float32(step)))))
		case 4:
			c.Replicate(step+1, dt.Entry(id, dt.Run(0, 1, dt.Measured(float32(step)))))
		case 5, 6:
			c.Send(builds.ExperienceGained, 0, dt.U32(id), dt.F32(1))
		case 7, 8:
			c.Send(builds.LevelUp, id, []byte{2, 1})
		case 9:
			c.SendFields(builds.MustMessage("EffectAdded"), id, dt.Fields{"effect": dt.U32(names.SDBM(asset))})
		default:
			c.Wait(time.Duration(random.IntN(30)) * time.Millisecond)
		}
	}
	return c
}
