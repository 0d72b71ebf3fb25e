package cmd

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

func TestViewsCompleteTheirOwnNames(t *testing.T) {
	says(t, succeed(t, "__complete", "state", "-F", ""), "\nreturnsIn\n", "\nbuffs\n", "\nhealth\n")
	says(t, succeed(t, "__complete", "timeline", "-F", "gold,"), "\ngold,position\n")
	says(t, succeed(t, "__complete", "timeline", "-u", ""), "purple\n")
}

func TestEventsTellOfTheServersOrigin(t *testing.T) {
	says(t, fmt.Sprint(run(t, "events", dt.Duel(), "--event", "kill")), "the server packs paths from")
}

func TestTimelineSaysThatATallyIsLeftEmpty(t *testing.T) {
	says(t, fmt.Sprint(run(t, "timeline", dt.Duel(), "-F", "wardsPlaced", "--json")), "its server leaves that tally empty")
}

func TestWireTextStaysTextInEveryView(t *testing.T) {
	const hostile = "=1\x1b[2J\r\n\u009b\u202e"
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	c.Champion(firstChampion, hostile, hostile, tables.Blue, c.PlayerID)
	c.Champion(firstChampion+1, hostile+"2", hostile, tables.Blue, 9)
	c.Sync(0)
	c.Replicate(1, dt.Entry(firstChampion, dt.Run(0, 1, dt.Measured(100))))
	c.Wait(time.Second)
	const monster = firstChampion + 9
	c.SendFields(builds.MustMessage("CreateNeutral"), monster, dt.Fields{"unit": dt.U32(monster), "asset": []byte(hostile)})
	c.SendFields(builds.MustMessage("SystemMessage"), 0, dt.Fields{"text": []byte(hostile)})
	c.SendFields(builds.MustMessage("ChampionDied"), firstChampion, dt.Fields{"killer": dt.U32(monster)})
	c.SendFields(builds.MustMessage("ClientEvent"), firstChampion, dt.Fields{
		"event": []byte("championDied"), "subject": dt.U32(firstChampion + 1), "assists[0]": dt.U32(firstChampion + 1),
	})
	c.SendFields(builds.MustMessage("PingPlaced"), firstChampion, dt.Fields{"target": dt.U32(monster)})
	c.SendFields(builds.MustMessage("Revived"), firstChampion, dt.Fields{"at": dt.Vector(26, 264)})
	c.Sync(1)
	file := c.File(t)
	for _, command := range []string{
		"events", "state", "scoreboard --all", "summary", "check", "timeline -F gold,position", "timeline -F deaths --every 1",
		"timeline -F gold -u blue", "--all --bytes", "--all --brief", "diff --all " + file,
	} {
		for _, format := range []string{"table", "csv"} {
			got := fmt.Sprint(run(t, append(strings.Fields(command), file, "-o", format)...))
			if format == "table" && strings.ContainsAny(got, "\x1b\r\u009b\u202e") || format == "csv" && regexp.MustCompile(`(?m)(^|,)"?=1`).MatchString(got) {
				t.Errorf("%s -o %s prints %q", command, format, got)
			}
		}
	}
}

func TestViewsSayThatACaptureEndsBeforePlay(t *testing.T) {
	file := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC").File(t)
	for _, command := range []string{"events", "state", "scoreboard", "timeline -F gold"} {
		says(t, run(t, append(strings.Fields(command), file)...).stderr, "holds none of its play")
	}
	says(t, run(t, "diff", file, file).stdout, "without any play")
}

func TestStateCallsSummonerSpellsAsPlayersDo(t *testing.T) {
	says(t, succeed(t, "state", dt.Duel(), "-F", "spells"), "Ignite", "Ghost")
}

func TestTimelineSaysThatATallyLagsAfterAGap(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	c.Champion(firstChampion, "Ezreal", "One", tables.Blue, c.PlayerID)
	c.Sync(0)
	die := func() { c.SendFields(builds.MustMessage("ChampionDied"), firstChampion, nil) }
	c.Missed(die)
	die()
	says(t, run(t, "timeline", c.File(t), "-F", "deaths").stderr, "a tally stands still")
}
