package cmd

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

type differenceLine struct {
	Message, Field, Kind, Difference, Apart string
	First, Second                           struct {
		Does         string
		Count, Frame int
	}
}

// penetrating is a capture of one champion whose armour penetration has a value.
func penetrating(t *testing.T, character, key string, value float32) string {
	const id = 0x40000001
	c := dt.New().Client("4.20.0.315", 50000)
	c.Key = key
	c.Join("CLASSIC").Champion(id, character, "Quill", tables.Blue, c.PlayerID)
	bit := slices.Index(c.Build.First(c.Build.ChampionTables).Rows[1][:], tables.PercentArmorPen)
	c.Replicate(1, dt.Entry(id, dt.Run(1, 1<<bit, dt.Measured(value))))
	c.Send(builds.StartGame, 0, []byte{1})
	c.Sync(0)
	return c.File(t)
}

func TestDiffFiltersAndStatuses(t *testing.T) {
	mine, riot := penetrating(t, "Ezreal", dt.PublishedKey, 0), penetrating(t, "Annie", dt.OtherKey, 1)
	for flags, want := range map[string]struct {
		status int
		says   string
	}{
		"":                               {exitFindings, "1 difference between the servers"},
		"-m Replication --kind champion": {exitFindings, "1 difference between the servers"},
		"-F percentArmorPen --client 1":  {exitFindings, "1 difference between the servers"},
		"-u Ezreal,Annie --to 10":        {exitFindings, "1 difference between the servers"},
		"-m Damage":                      {0, "0 differences between the servers"},
		"-F gold":                        {0, "0 differences between the servers"},
		"-u Ezreal":                      {exitTrouble, riot + " has no message from the server"},
		"-u Ezreal,Anni":                 {exitTrouble, `no unit "Anni"`},
		"--from 10":                      {exitTrouble, "nothing was compared"},
		"-i lo":                          {exitTrouble, "neither -i nor -w"},
		"third.pcap":                     {exitTrouble, "give two inputs"},
	} {
		r := run(t, append([]string{"diff", mine, riot, "-k", dt.OtherKey}, strings.Fields(flags)...)...)
		if r.status != want.status || !strings.Contains(r.stderr, want.says) || strings.Contains(r.stdout, "percentArmorPen") != (want.status == exitFindings) {
			t.Errorf("%q: %+v", flags, r)
		}
	}
	if r := run(t, "diff", mine, riot); r.status != exitTrouble || r.stdout != "" || !strings.Contains(r.stderr, riot+": no key fits") {
		t.Errorf("without the second's key: %+v", r)
	}
}

func TestDiffFormats(t *testing.T) {
	mine, riot := penetrating(t, "Ezreal", dt.PublishedKey, 0), penetrating(t, "Annie", dt.PublishedKey, 1)
	piped, err := os.ReadFile(riot)
	if err != nil {
		t.Fatal(err)
	}
	lines := dt.ParseLines[differenceLine](t, runWithInput(t, string(piped), "diff", mine, "-", "--json").stdout)
	if len(lines) != 1 {
		t.Fatalf("%+v", lines)
	}
	if l := lines[0]; l.Message != "Replication" || l.Field != "percentArmorPen" || l.Kind != "champion" || l.Difference != "values" ||
		l.First.Does != "always 0" || l.Second.Does != "always 1" || l.First.Count != 1 || l.Second.Frame == 0 {
		t.Errorf("%+v", l)
	}
	rows, err := csv.NewReader(strings.NewReader(run(t, "diff", mine, riot, "-o", "csv").stdout)).ReadAll()
	if err != nil || len(rows) != 2 || rows[1][slices.Index(rows[0], "second.does")] != "always 1" {
		t.Errorf("%v, %v", rows, err)
	}
}

func TestDiffOfACaptureWithItselfOrItsFirstPart(t *testing.T) {
	if got := succeed(t, "diff", dt.Duel(), dt.Duel(), "--all", "--json"); got != "" {
		t.Errorf("it differs from itself:\n%s", got)
	}
	whole, err := os.ReadFile(dt.Duel())
	if err != nil {
		t.Fatal(err)
	}
	// What was readable is compared, and the status tells of the rest.
	r := runWithInput(t, string(whole[:len(whole)/2]), "diff", dt.Duel(), "-")
	if r.status != exitTrouble || !strings.Contains(r.stdout, "No differences between the servers") {
		t.Errorf("%+v", r)
	}
}

// The examples of docs/diff.md need a server to compare the emulator with, and Riot's recordings are not ours to show.
func TestMadeUpCaptureIsCurrent(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	rows := &c.Build.First(c.Build.ChampionTables).Rows
	for i, character := range []string{"Annie", "Ezreal"} {
		id := 0x40000001 + uint32(i)
		c.Champion(id, character, "Quill", tables.Blue, c.PlayerID+uint64(i))
		c.Replicate(1, dt.Entry(id,
			dt.Run(0, 1<<slices.Index(rows[0][:], tables.TotalGold), dt.Measured(475)),
			dt.Run(1, 1<<slices.Index(rows[1][:], tables.PercentArmorPen), dt.Measured(1))))
		c.Send(builds.ChampionStats, id, dt.Tallies(tables.ClassicTallies, nil))
	}
	keepCurrent(t, filepath.Join(dt.Root(), "testdata", "made-up.pcap"), string(c.Pcap()))
}

// diffShared compares two of the reference captures.
func diffShared(t *testing.T, first, second string) (lines []differenceLine, status int) {
	args := []string{"diff", "--json", dt.Shared(t, "captures/"+first), dt.Shared(t, "captures/"+second)}
	for _, c := range dt.Cases(t) {
		if slices.Contains(args, c.File) {
			args = append(args, slices.DeleteFunc(c.Args(), func(arg string) bool { return arg == c.File })...)
		}
	}
	r := run(t, args...)
	return dt.ParseLines[differenceLine](t, r.stdout), r.status
}

func TestDiffShowsTheEmulatorsFaultsOnTheFirstScreen(t *testing.T) {
	for _, riot := range []string{"riot-4.13-5v5.pcap.gz", "riot-3.8.rofl"} {
		lines, status := diffShared(t, "emulator-two-keys.pcap.gz", riot)
		var screen []string
		for _, l := range lines[:min(len(lines), 20)] {
			screen = append(screen, strings.Join([]string{l.Difference, l.Message, l.Field, l.First.Does}, "/"))
		}
		for _, want := range []string{
			"sent/Replication/totalGold/never sent", "values/Replication/percentArmorPen/always 0", "values/Replication/percentMagicPen/always 0",
			"values/Replication/cooldownMod/positive (0.1)", "header/ChampionStats//names nothing (0)",
		} {
			if !slices.Contains(screen, want) || status != exitFindings {
				t.Errorf("%s: status %d, and %s is not in\n%s", riot, status, want, strings.Join(screen, "\n"))
			}
		}
	}
}
