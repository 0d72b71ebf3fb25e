package cmd

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

// formattedViews are command lines that take -o.
var formattedViews = [][]string{
	{"summary"}, {"state"}, {"scoreboard", "--all"}, {"timeline", "-F", "gold,deaths"}, {"timeline", "-F", "gold", "--every", "1"},
}

func csvRows(t *testing.T, text string) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(records) == 0 {
		t.Fatalf("%v in the CSV %q", err, text)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// playGold has a champion of each side hold each amount for a second.
func playGold(player string, amounts ...float32) *dt.Client {
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	c.Champion(firstChampion, player, player, tables.Blue, c.PlayerID)
	c.Champion(firstChampion+1, "Annie", "Two", tables.Purple, 0)
	c.Sync(0)
	c.Send(builds.ChampionStats, firstChampion, dt.Tallies(tables.ClassicTallies, dt.Fields{"name": []byte(player)}))
	for i, amount := range amounts {
		gold := dt.Run(0, 0b11, dt.Measured(amount), dt.Measured(amount))
		c.Replicate(uint32(i+1), dt.Entry(firstChampion, gold), dt.Entry(firstChampion+1, dt.Run(0, 0b11, dt.Measured(1), dt.Measured(1))))
		c.Send(builds.GoldGained, 0, dt.U32(firstChampion), dt.U32(firstChampion+1), dt.F32(amount))
		c.Wait(time.Second)
	}
	c.Sync(float32(len(amounts)))
	return c
}

// checkWellFormed runs every view in every form, and gives the report.
func checkWellFormed(t *testing.T, path string) string {
	t.Helper()
	unprintable := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }
	for _, view := range formattedViews {
		in := func(format string) string { return succeed(t, slices.Concat(view, []string{path, "-o", format})...) }
		if table := in("table"); strings.ContainsFunc(table, unprintable) {
			t.Errorf("%s prints a control character: %q", view, table)
		}
		dt.ParseLines[map[string]json.RawMessage](t, in("json"))
		for _, row := range csvRows(t, in("csv")) {
			for column, cell := range row {
				if strings.HasPrefix(cell, "=") || strings.ContainsFunc(cell, unprintable) {
					t.Errorf("%s has the %s %q", view, column, cell)
				}
			}
		}
		succeed(t, slices.Concat(view, []string{path, "--color", "always"})...)
	}
	page := succeed(t, "report", path)
	if !strings.HasSuffix(page, "</html>\n") || strings.ContainsFunc(page, unprintable) {
		t.Errorf("the report is not whole and clean: %q", page)
	}
	return page
}

const markupName = `</svg><script>x</script>`

func TestViewsKeepNamesAsText(t *testing.T) {
	for _, name := range []string{"\x1b[2J", "=1+1", "a\n\"b\",\xff\u202e", markupName, ""} {
		if page := checkWellFormed(t, playGold(name, 1, 2).File(t)); strings.Count(page, "<script") != 2 || strings.Contains(page, markupName) {
			t.Errorf("the name %q became markup", name)
		}
	}
}

func TestViewsTakeAnyFloat(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	for _, amounts := range [][]float32{
		{}, {0}, {nan, nan}, {1, nan, infinity, -infinity, 2}, {math.MaxFloat32, -math.MaxFloat32}, {3e38, 3e38}, {1e-40, 2e-40}, {1e7, 1e7 + 1},
	} {
		page := checkWellFormed(t, playGold("One", amounts...).File(t))
		if len(page) > 60_000 {
			t.Errorf("the report of %v has %d bytes", amounts, len(page))
		}
	}
	const want = `"field":"gold","value":"NaN"}`
	if got := succeed(t, "timeline", playGold("One", nan).File(t), "-F", "gold", "--json"); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestViewsTakeAnyClock(t *testing.T) {
	for _, seconds := range []float32{-9e8, 9e8} {
		c := playGold("One", 1, 2)
		c.Sync(seconds)
		checkWellFormed(t, c.File(t))
	}
}

func TestViewsSayWhatIsMissing(t *testing.T) {
	noClock, noChampion := withPlayers("One").File(t), withPlayers().File(t)
	for _, c := range []struct {
		args           []string
		stdout, stderr string
	}{
		{[]string{"state", noClock, "--at", "10"}, "Match 1, with no clock", "has no ClockSync"},
		{[]string{"timeline", noClock, "-F", "gold"}, "475", ""},
		{[]string{"timeline", noClock, "-F", "gold", "--json"}, `"clock":null`, ""},
		{[]string{"timeline", noClock, "-F", "gold", "--every", "1"}, "", "cannot be sampled"},
		{[]string{"report", noClock}, "There are no charts", ""},
		{[]string{"report", noChampion}, "shows no champion", ""},
		{[]string{"scoreboard", withoutChampions().File(t)}, "", "no champion to show"},
	} {
		if r := run(t, c.args...); r.status != 0 || !strings.Contains(r.stdout, c.stdout) || !strings.Contains(r.stderr, c.stderr) {
			t.Errorf("%s: got %+v, want %q and %q", c.args, r, c.stdout, c.stderr)
		}
	}
	checkWellFormed(t, noClock)
	checkWellFormed(t, noChampion)
}

func withoutChampions() *dt.Client {
	c := withPlayers()
	c.Sync(0)
	return c
}

func TestSummaryWithoutAKeyShowsTheTransport(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000)
	c.Key = dt.OtherKey
	c.Join("CLASSIC").Sync(0)
	r := run(t, "summary", c.File(t), "-o", "csv")
	row := csvRows(t, r.stdout)[0]
	if r.status != exitTrouble || row["client"] != "192.0.2.10:50000" || row["build"] != "4.20" || row["key"] != "no key fits" || row["datagrams"] == "0" {
		t.Errorf("got %+v", r)
	}
}

func TestMatchesStaySeparate(t *testing.T) {
	first := playGold("One", 100)
	first.Disconnect()
	first.Wait(5 * time.Minute)
	second := first.Capture.Client("4.20.0.315", 50001).Join("CLASSIC")
	second.Champion(firstChampion, "Ashe", "Three", tables.Blue, second.PlayerID)
	second.Replicate(1, dt.Entry(firstChampion, dt.Run(0, 1, dt.Measured(7))))
	var got []string
	for _, row := range csvRows(t, succeed(t, "state", first.File(t), "-F", "gold", "-o", "csv")) {
		got = append(got, row["match"]+" "+row["player"]+" "+row["value"])
	}
	if want := []string{"1 One 100", "1 Two 1", "2 Three 7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if page := succeed(t, "report", first.File(t), "--client", "Three"); strings.Count(page, "<article>") != 1 || !strings.Contains(page, "Match 2") {
		t.Errorf("the report is not of the second match alone:\n%s", page)
	}
}

func TestSummaryInventsNoStartForAReplay(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	c.Sync(0)
	path := dt.Files{"match.lrf": c.Lrf()}.Folder(t)
	says(t, succeed(t, "summary", path, "--json"), `"start":null`)
	says(t, succeed(t, "summary", path), "!1970")
}
