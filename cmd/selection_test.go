package cmd

import (
	"slices"
	"strings"
	"testing"
	"time"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

type selectedLine struct {
	Frame   int
	Time    time.Time
	Message string
	Anchor  bool
	Amount  float64
	Units   []struct {
		Name   string
		Values map[string]float64
	}
}

func selected(t *testing.T, args ...string) (texts []string, lines []selectedLine) {
	t.Helper()
	out := succeed(t, append([]string{dt.Duel(), "--json", "--to", "1:00"}, args...)...)
	if out == "" {
		t.Fatalf("%v selects nothing", args)
	}
	return slices.Collect(strings.Lines(strings.ReplaceAll(out, `,"anchor":true`, ""))), dt.ParseLines[selectedLine](t, out)
}

func TestSelectionsAreLinesOfTheWhole(t *testing.T) {
	whole, lines := selected(t, "--all")
	isHit := func(l selectedLine) bool { return l.Message == "Damage" && l.Amount > 70 }
	hits := slices.DeleteFunc(slices.Clone(lines), func(l selectedLine) bool { return !isHit(l) })
	isNear := func(l selectedLine) bool {
		return slices.ContainsFunc(hits, func(hit selectedLine) bool { return hit.Time.Sub(l.Time).Abs() <= 50*time.Millisecond })
	}
	for args, wanted := range map[string]func(selectedLine) bool{
		"-m combat --where amount>70 --where message=='Damage'": isHit,
		"--frame 2631,100-200 --exclude Replication,0x95": func(l selectedLine) bool {
			return (l.Frame == 2631 || l.Frame >= 100 && l.Frame <= 200) && l.Message != "Replication" && l.Message != "SeatLoadProgress"
		},
		"--around Damage --where amount>70 --within 50ms": isNear,
		"--around Damage --where amount>70 --within 0.05 -m Replication": func(l selectedLine) bool {
			return isHit(l) || isNear(l) && l.Message == "Replication"
		},
	} {
		var want []string
		for i, l := range lines {
			if wanted(l) {
				want = append(want, whole[i])
			}
		}
		got, parsed := selected(t, strings.Fields(args)...)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %d lines, want %d", args, len(got), len(want))
		}
		if slices.ContainsFunc(parsed, func(l selectedLine) bool { return l.Anchor != (isHit(l) && strings.Contains(args, "around")) }) {
			t.Errorf("%s: the wrong lines are anchors", args)
		}
	}
}

func TestWhereTakesEachUnitAlone(t *testing.T) {
	byFlag, _ := selected(t, "-u", "Ezreal", "--where", "units.values.health < 300", "-F", "gold")
	byName, lines := selected(t, "--where", `units.name == "Ezreal" && units.values.health < 300`, "-F", "gold")
	if !slices.Equal(byFlag, byName) {
		t.Errorf("-u gives %d lines, and units.name %d", len(byFlag), len(byName))
	}
	for _, l := range lines {
		if len(l.Units) != 1 || l.Units[0].Name != "Ezreal" || len(l.Units[0].Values) != 1 {
			t.Fatalf("frame %d has more than Ezreal's gold: %v", l.Frame, l.Units)
		}
	}
}

func TestContextInPcapngIsThatOfItsFrames(t *testing.T) {
	args := []string{dt.Duel(), "-o", "pcapng", "--frame", "2631", "--client", "1"}
	if succeed(t, append(args, "--within", "0")...) != succeed(t, args...) {
		t.Error("the two files differ")
	}
}
