package cmd

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

// browse runs one of the checks in testdata/browser/checks.js on a page. It gives the document that the check leaves.
func browse(t *testing.T, page, check string) string {
	t.Helper()
	document := openInChromium(t, page, "/?"+check)
	if !strings.Contains(document, ">passed</output>") {
		t.Errorf("the check %s did not pass: %s", check, document)
	}
	return document
}

// openInChromium serves a page as /page, and gives the document at an address once its scripts have run.
func openInChromium(t *testing.T, page, address string) string {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium on PATH")
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			_, _ = w.Write([]byte(`<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="checks.js"></script>`))
		case "/checks.js":
			http.ServeFile(w, r, "testdata/browser/checks.js")
		case "/page":
			_, _ = w.Write([]byte(page))
		default:
			t.Errorf("the page asked for %s", r.URL)
		}
	}))
	defer server.Close()

	// Chromium's helpers may still be writing when it has ended, which t.TempDir would take for a failure.
	dir, err := os.MkdirTemp("", "riftcap-browser")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + dir, "--window-size=1280,900", "--virtual-time-budget=20000", "--dump-dom", server.URL + address,
	}
	if os.Geteuid() == 0 {
		args = append([]string{"--no-sandbox"}, args...)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	document, err := exec.CommandContext(ctx, chromium, args...).Output()
	if err != nil {
		t.Fatalf("chromium: %v", err)
	}
	return string(document)
}

func TestReportPlaysInABrowser(t *testing.T) { browse(t, succeed(t, "report", dt.Duel()), "duel") }

func TestReportKeepsMarkupAsTextInEveryMatch(t *testing.T) {
	first := playGold(markupName, 1, 2, 3)
	first.SendFields(builds.MustMessage("SystemMessage"), 0, dt.Fields{"text": []byte("</script><!--" + markupName)})
	first.Disconnect()
	first.Wait(5 * time.Minute)
	second := first.Capture.Client("4.20.0.315", 50001).Join("CLASSIC")
	second.Champion(firstChampion, "Ashe", "Three", tables.Blue, second.PlayerID)
	second.Sync(0)
	second.Wait(9 * time.Second)
	second.Sync(9)
	browse(t, succeed(t, "report", first.File(t)), "markup")
}

func TestReportOfARiotMatchAgreesWithTheScoreboard(t *testing.T) {
	input := dt.CaseNamed(t, "riot-4.13-5v5").Args()
	page := succeed(t, append([]string{"report"}, input...)...)
	if len(page) > 2_500_000 {
		t.Errorf("the page of 20 minutes has %d bytes", len(page))
	}
	// The figures run from the level to the damage.
	figures := regexp.MustCompile(`\d+ +\d+/\d+/\d+( +[\d,]+){4}`)
	want := figures.FindAllString(succeed(t, append([]string{"scoreboard", "--at", "14:20"}, input...)...), -1)
	row := strings.Join(strings.Fields(strings.Join(want, ";")), " ")
	if got := browse(t, page, "spectated"); len(want) != 10 || !strings.Contains(got, row) {
		t.Errorf("got %s, want the rows %s", got, row)
	}
}

func TestReportHasTheScoreboardsRowsBeforeTheEnd(t *testing.T) {
	const figures = `\d+/\d+/\d+\*?( +[-~\d,*]+){4}`
	var (
		shownRow   = regexp.MustCompile(`<tr (class="[^"]*" )?data-(champion|side)="\d+"( class="[^"]*")?>.*?</tr>`)
		tag        = regexp.MustCompile(`<[^>]*>`)
		rowFigures = regexp.MustCompile(figures + `|inferred|no ChampionStats`)
	)
	sorted := func(text string) []string {
		return slices.Sorted(slices.Values(rowFigures.FindAllString(strings.Join(strings.Fields(text), " "), -1)))
	}
	for name, at := range map[string]string{
		// A side's total has its champions' fractions.
		"riot-4.13-5v5": "13:35",
		// A bot has yet to join, and no ChampionStats has come.
		"emulator-two-keys": "0:01",
	} {
		t.Run(name, func(t *testing.T) {
			input := dt.CaseNamed(t, name).Args()
			document := openInChromium(t, succeed(t, append([]string{"report"}, input...)...), "/page#"+at)
			_, table, _ := strings.Cut(document, `<section class="scores">`)
			table, _, _ = strings.Cut(table, "</table>")
			rows := shownRow.FindAllString(table, -1)
			got := sorted(tag.ReplaceAllString(strings.Join(rows, ""), " "))
			want := sorted(succeed(t, append([]string{"scoreboard", "--at", at}, input...)...))
			if len(rows) != 12 || !slices.Equal(got, want) {
				t.Errorf("got %d rows with %q, want 12 with %q", len(rows), got, want)
			}
		})
	}
}

func TestReportsHeadingHasOnlyTheTimeShown(t *testing.T) {
	page := succeed(t, "report", dt.Duel(), "--to", "2:00")
	heading := regexp.MustCompile(`<header>.*</header>`).FindString(page)
	if !strings.Contains(heading, "No result by 2:00") || strings.Contains(heading, "up to") {
		t.Errorf("got the heading %s", heading)
	}
}
