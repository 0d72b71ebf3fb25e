package cmd

import (
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

// A sightings takes lines of JSON, and notes for each message and build whether every body ended on its last byte.
type sightings struct {
	whole map[[2]string]bool
	// madeUp says which lines were made for the capture, and not recorded.
	madeUp  func(line string) bool
	partial string
}

// member is the text of a line's first member of a name.
func member(line, name string) string {
	_, rest, _ := strings.Cut(line, `"`+name+`":"`)
	text, _, _ := strings.Cut(rest, `"`)
	return strings.Clone(text)
}

func (s *sightings) Write(text []byte) (int, error) {
	lines := strings.Split(s.partial+string(text), "\n")
	lines, s.partial = lines[:len(lines)-1], lines[len(lines)-1]
	for _, line := range lines {
		if s.madeUp(line) {
			continue
		}
		key := [2]string{member(line, "message"), member(line, "build")}
		whole, met := s.whole[key]
		s.whole[key] = (whole || !met) && !strings.Contains(line, `"surplus":`) && !strings.Contains(line, `"error":`)
	}
	return len(text), nil
}

func TestRecordedLinesAreTrue(t *testing.T) {
	s := &sightings{whole: map[[2]string]bool{}}
	read := func(args ...string) {
		var stderr strings.Builder
		if execute(t.Context(), append(args, "--all", "--json"), strings.NewReader(""), s, &stderr) != 0 {
			t.Fatal(stderr.String())
		}
	}
	s.madeUp = func(line string) bool { return strings.Contains(line, `"message":"Register`) }
	read(dt.Shared(t, "captures/riot-3.8.rofl"))
	read(dt.Shared(t, "captures/riot-4.13-spectated.zip"))
	read(dt.CaseNamed(t, "riot-4.12-duel").Args()...)
	read(dt.CaseNamed(t, "riot-4.13-5v5").Args()...)
	// The emulator's clients were scripts.
	s.madeUp = func(line string) bool { return strings.Contains(line, `"sender":"client"`) }
	for _, name := range []string{"duel", "any", "dominion", "two-keys"} {
		read(dt.CaseNamed(t, "emulator-"+name).Args()...)
	}
	for _, m := range builds.Messages()[1:] {
		want := slices.DeleteFunc(builds.Patches(), func(p builds.Patch) bool { return !s.whole[[2]string{m.Name, p.String()}] })
		if !slices.Equal(m.Recorded(), want) {
			t.Errorf("%s says that it is recorded in %v, but it is in %v", m, m.Recorded(), want)
		}
	}
}
