package cmd

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

// shortReplay is a .rofl in which a player has some gold and gains a level.
func shortReplay(player string, gold float32) []byte {
	c := dt.New().Client("4.13.0.265", 1)
	return dt.Rofl("4.13.0.265", replay.Segment{ID: 1, Data: dt.Records(1,
		c.Message(builds.ClockSync, 0, dt.F32(1)),
		c.Message(builds.CreateChampion, firstChampion, c.Body(builds.CreateChampion, dt.Fields{
			"champion": dt.U32(firstChampion), "blue": []byte{1}, "name": []byte(player), "asset": []byte("Annie"),
		})),
		c.Message(builds.Replication, 0, dt.Batch(1, dt.Entry(firstChampion, dt.Run(0, 1, dt.Measured(gold))))),
		c.Message(builds.LevelUp, firstChampion, []byte{2, 1}))})
}

// commandsOverFiles all print something of a shortReplay.
var commandsOverFiles = [][]string{
	{"--all"}, {"--all", "--bytes"}, {"--around", "LevelUp"}, {"summary"}, {"events"}, {"state"}, {"scoreboard"}, {"timeline", "-F", "gold"},
}

func TestEveryLineNamesItsFile(t *testing.T) {
	folder := dt.Files{"a, b.rofl": shortReplay("Ada", 500), "c.rofl": shortReplay("Bo", 600)}.Folder(t)
	want := []string{filepath.Join(folder, "a, b.rofl"), filepath.Join(folder, "c.rofl")}
	for _, command := range commandsOverFiles {
		with := func(more ...string) string { return succeed(t, slices.Concat(command, more)...) }
		var inJSON, inCSV []string
		for _, line := range dt.ParseLines[struct{ File string }](t, with(folder, "--json")) {
			inJSON = append(inJSON, line.File)
		}
		csv := with(folder, "-o", "csv")
		for _, row := range csvRows(t, csv) {
			inCSV = append(inCSV, row["file"])
		}
		if !slices.Equal(slices.Compact(inJSON), want) || !slices.Equal(slices.Compact(inCSV), want) {
			t.Errorf("%q names %q in JSON and %q in CSV", command, inJSON, inCSV)
		}
		header, _, _ := strings.Cut(csv, "\n")
		if alone, _, _ := strings.Cut(with(want[1], "-o", "csv"), "\n"); header != strings.TrimSuffix(alone, ",file")+",file" {
			t.Errorf("%q has the columns %s, and of one input %s", command, header, alone)
		}
		wantText(t, with(folder), want...)
	}
	if got := succeed(t, folder, "-m", "LevelUp", "--brief", "--where", fmt.Sprintf("file == %q", want[1])); strings.Contains(got, want[0]) || !strings.Contains(got, want[1]) {
		t.Errorf("--where file gave %s", got)
	}
}

func TestWhatCountsAsSeveralInputs(t *testing.T) {
	one := shortReplay("Ada", 500)
	for path, several := range map[string]bool{
		writeFile(t, "a.rofl", one):                                           false,
		spectatorFolder().Folder(t):                                           false,
		writeFile(t, "one.zip", dt.Files{"a.rofl": one}.Zip()):                false,
		dt.Files{"a.rofl": one}.Folder(t):                                     true,
		writeFile(t, "two.zip", dt.Files{"a.rofl": one, "b.rofl": one}.Zip()): true,
	} {
		if got := succeed(t, path, "-m", "LevelUp", "--json"); strings.HasPrefix(got, `{"file":`) != several {
			t.Errorf("%s gave %s", path, got)
		}
	}
}

func TestExamplesNameTheirFile(t *testing.T) {
	c := zeroSyncCapture()
	last := len(c.Datagrams) - 1
	first, second := (&dt.Capture{Datagrams: c.Datagrams[:last]}).File(t), (&dt.Capture{Datagrams: c.Datagrams[last:]}).File(t)
	for _, format := range []string{"table", "json", "csv"} {
		wantText(t, run(t, "check", first, second, "-o", format).stdout, first, second)
	}
}

func TestSummaryNamesTheGame(t *testing.T) {
	c := dt.New().Client("3.8.0.1", 50000).Join("CLASSIC")
	c.Champion(firstChampion, "Annie", "Ada", tables.Blue, c.PlayerID)
	c.SendFields(builds.MustMessage("MatchIdentity"), 0, dt.Fields{"game": dt.U64(1<<53 + 1), "platform": []byte("EUW1")})
	wantText(t, succeed(t, "summary", c.File(t), "--json"), `"game":"9007199254740993","platform":"EUW1","date":null`)
	wantText(t, succeed(t, "summary", spectatorFolder().Folder(t), "--json"), fmt.Sprintf(`"game":"%d"`, dt.GameID))
}
