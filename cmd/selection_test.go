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
	const crowd, stranger = 6, tables.FirstMadeID + 0xFFFF
	for step := range uint32(250) {
		// The ids move on, so that some are always new.
		id := tables.FirstMadeID + 1 + step/20 + random.Uint32N(crowd)
		asset := fmt.Sprint("Beast", id%100+random.Uint32N(8)/7)
		switch choice := random.IntN(20); {
		case choice == 0:
			c.Minion(id)
		case choice <= 3:
			c.Champion(id, asset, fmt.Sprint("Ada", random.IntN(2)), tables.Blue, 0)
		case choice == 4:
			c.SendFields(builds.TeamChanged, 0, dt.Fields{"unit": dt.U32(id), "side": dt.U32(100 + 100*random.Uint32N(2))})
		case choice <= 6 && seed%2 == 1:
			// A Replication's long wait hides the short ones, so half of the seeds have none.
			c.Replicate(step+1, dt.Entry(id, dt.Run(uint8(choice-5), 1, dt.Measured(float32(step)))))
		case choice <= 10:
			c.Send(builds.ExperienceGained, 0, dt.U32(id), dt.F32(1))
		case choice <= 13:
			c.Send(builds.LevelUp, stranger, []byte{2, 1})
		case choice <= 16:
			hash := names.SDBM(fmt.Sprint("Beast", (id+1)%100))
			c.SendFields(builds.MustMessage("EffectAdded"), id, dt.Fields{"effect": dt.U32(hash)})
		default:
			c.Wait(time.Duration(random.IntN(60)) * time.Millisecond)
		}
	}
	return c
}
