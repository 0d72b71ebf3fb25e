package cmd

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/dissect/check"
	"github.com/riftcap/riftcap/dissect/dissecttest"
)

type findingLine struct {
	Rule, Severity string
	Count          int
	Live           bool
}

func TestCheckReferenceCaptures(t *testing.T) {
	everyEmulator := []string{"sync-order", "penetration-share", "stats-no-champion", "clock-pace", "path-origin"}
	besides := map[string][]string{"emulator-two-keys": {"cooldown-sign", "unit-not-held"}, "emulator-dominion": {"stats-layout", "unit-not-held"}, "emulator-duel": {"unit-not-held"}}
	cases := dissecttest.Cases(t)
	for _, name := range []string{"riot-3.8.rofl", "emulator-any.rlp.json"} {
		cases = append(cases, dissecttest.Case{Name: name, File: dissecttest.Shared(t, "captures/"+name)})
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var want, got []string
			status := 0
			if strings.HasPrefix(c.Name, "emulator") {
				want, status = slices.Concat(everyEmulator, besides[c.Name]), exitFindings
			}
			r := run(t, append([]string{"check", "--json"}, c.Args()...)...)
			for _, f := range dissecttest.ParseLines[findingLine](t, r.stdout) {
				if f.Severity != "note" {
					got = append(got, f.Rule)
				}
			}
			slices.Sort(want)
			if slices.Sort(got); !slices.Equal(got, want) || r.status != status {
				t.Errorf("found %v with exit status %d, want %v with %d", got, r.status, want, status)
			}
		})
	}
}

// zeroSyncCapture breaks one rule twice.
func zeroSyncCapture() *dissecttest.Capture {
	const champion = 0x40000001
	c := dissecttest.New().Client("4.20.0.315", 50000)
	c.Handshake()
	c.Say(c.Joining("CLASSIC", champion)...)
	for range 2 {
		c.Replicate(0, dissecttest.Entry(champion, dissecttest.Run(0, 1, dissecttest.Measured(475))))
	}
	return c.Capture
}

func TestCheckPrintsARuleWhileThePipeIsOpen(t *testing.T) {
	stdin, feed := io.Pipe()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- execute(t.Context(), []string{"check", "--json", "-"}, stdin, stdout, io.Discard)
		_ = stdout.Close()
	}()
	go func() { _, _ = feed.Write(zeroSyncCapture().Pcap()) }()

	lines := bufio.NewReader(printed)
	first, _ := lines.ReadString('\n')
	_ = feed.Close()
	rest, _ := io.ReadAll(lines)
	want := []findingLine{{"sync-zero", "error", 1, true}, {"sync-zero", "error", 2, false}}
	if got := dissecttest.ParseLines[findingLine](t, first+string(rest)); !slices.Equal(got, want) || <-status != exitFindings {
		t.Errorf("printed %v, want %v and exit status 1", got, want)
	}
}

func TestCheckTroubleOutranksFindings(t *testing.T) {
	capture := zeroSyncCapture()
	locked := capture.Client("4.20.0.315", 50001)
	locked.Key = dissecttest.OtherKey
	locked.Join("CLASSIC")
	file := capture.File(t)
	for _, c := range []struct {
		flags  []string
		status int
	}{
		{nil, exitTrouble},
		{[]string{"--client", "50000"}, exitFindings},
		{[]string{"--key", dissecttest.OtherKey}, exitFindings},
	} {
		if r := run(t, append([]string{"check", file}, c.flags...)...); r.status != c.status || !strings.Contains(r.stdout, "sync-zero") {
			t.Errorf("with %v: exit status %d, want %d\n%s%s", c.flags, r.status, c.status, r.stdout, r.stderr)
		}
	}
}

func TestCheckDocsListTheRules(t *testing.T) {
	const heading = "| Rule | At worst | Fires when | Effect | Fix |\n"
	path := filepath.Join(dissecttest.Root(), "docs", "check.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := bytes.Cut(page, []byte(heading))
	want := slices.Concat(prose, []byte(heading+"|---|---|---|---|---|\n"))
	for _, r := range check.Rules {
		want = fmt.Appendf(want, "| `%s` | %s | %s | %s | %s |\n", r, r.Severity, r.When, r.Effect, r.Fix)
	}
	keepCurrent(t, path, string(want))
}
