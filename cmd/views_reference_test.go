package cmd

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

// viewLine is the members of a state's or a scoreboard's JSON that tests look at.
type viewLine struct {
	Unit struct {
		ID           uint32
		Name, Player string
		Side         int
	}
	Kind     string
	Inferred bool
	Values   map[string]float32
	Tallies  map[string]json.RawMessage
}

func viewLines(t *testing.T, view string, args ...string) []viewLine {
	t.Helper()
	return dt.ParseLines[viewLine](t, succeed(t, append([]string{view, "--json"}, args...)...))
}

func (l viewLine) tally(name string) float32 {
	number, _ := strconv.ParseFloat(string(l.Tallies[name]), 32)
	return float32(number)
}

// finalTruth is what a reference capture's truth file leaves each unit with.
type finalTruth struct {
	// values are by unit, and then by "group/bit".
	values  map[uint32]map[string]float32
	levels  map[uint32]float32
	tallies map[uint32][]json.RawMessage
}

func gunzip(t testing.TB, path string) []byte {
	t.Helper()
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func readFinalTruth(t *testing.T, name string) finalTruth {
	text := gunzip(t, dt.Shared(t, "captures/"+name+".truth.tsv.gz"))
	truth := finalTruth{map[uint32]map[string]float32{}, map[uint32]float32{}, map[uint32][]json.RawMessage{}}
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		wide, _ := strconv.ParseUint(cells[3], 10, 32)
		message, id, kind, place, field, value := cells[0], uint32(wide), cells[4], cells[5]+"/"+cells[6], cells[7], cells[8]
		switch number, _ := strconv.ParseFloat(value, 32); {
		case message == "ChampionStats":
			truth.tallies[id] = dt.ParseLines[struct{ All []json.RawMessage }](t, value)[0].All
		case message == "Replication" && kind != "minion":
			if truth.values[id] == nil {
				truth.values[id] = map[string]float32{}
			}
			if truth.values[id][place] = float32(number); field == "level" {
				truth.levels[id] = float32(number)
			}
		}
	}
	return truth
}

func TestFinalStateAndScoreboardAgreeWithTheTruth(t *testing.T) {
	c := dt.CaseNamed(t, "riot-4.13-5v5")
	truth := readFinalTruth(t, c.Name)

	got := map[uint32]map[string]float32{}
	for _, row := range csvRows(t, succeed(t, append([]string{"state", "-o", "csv"}, c.Args()...)...)) {
		id, _ := strconv.ParseUint(row["unit"], 10, 32)
		if number, err := strconv.ParseFloat(row["value"], 32); err == nil && row["group"] != "" {
			if got[uint32(id)] == nil {
				got[uint32(id)] = map[string]float32{}
			}
			got[uint32(id)][row["group"]+"/"+row["bit"]] = float32(number)
		}
	}
	if len(got) != len(truth.values) || len(got) < 10 {
		t.Errorf("the state has %d units, and the truth %d", len(got), len(truth.values))
	}
	for id, want := range truth.values {
		if !maps.Equal(got[id], want) {
			t.Errorf("unit %d ends with %v, not %v", id, got[id], want)
		}
	}

	board := viewLines(t, "scoreboard", c.Args()...)
	if len(board) != len(truth.tallies) {
		t.Errorf("the scoreboard has %d lines, not %d", len(board), len(truth.tallies))
	}
	for _, line := range board {
		for i, tally := range tables.Classic412Tallies.Fields {
			// The packets bring these up to date, which the tests of package match check.
			if strings.Contains(tally.Name, "Damage") || tally.Type == tables.Text || tally.Name != "level" && slices.Contains(tables.TalliesRiotLeavesEmpty, tally.Name) {
				continue
			}
			want, _ := strconv.ParseFloat(string(truth.tallies[line.Unit.ID][i]), 32)
			if tally.Name == "level" {
				want = float64(truth.levels[line.Unit.ID])
			}
			if line.Tallies[tally.Name] == nil || line.tally(tally.Name) != float32(want) || line.Inferred {
				t.Errorf("%s has %s %s, not %v", line.Unit.Name, tally.Name, line.Tallies[tally.Name], want)
			}
		}
	}
}

func TestReplayEndsWithRiotsOwnResult(t *testing.T) {
	path := dt.Shared(t, "captures/riot-3.8.rofl")
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var (
		metadata struct{ StatsJSON string }
		results  []map[string]string
	)
	start := bytes.Index(file, []byte(`{"gameId"`))
	if start < 0 {
		t.Fatal("the replay has no metadata")
	}
	if err := json.NewDecoder(bytes.NewReader(file[start:])).Decode(&metadata); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(metadata.StatsJSON), &results); err != nil {
		t.Fatal(err)
	}
	champions := slices.DeleteFunc(viewLines(t, "state", path), func(l viewLine) bool { return l.Kind != "champion" })
	if len(champions) != 10 || len(results) != 10 {
		t.Fatalf("%d champions and %d results", len(champions), len(results))
	}
	for _, result := range results {
		i := slices.IndexFunc(champions, func(l viewLine) bool {
			return l.Unit.Name == result["SKIN"] && strconv.Itoa(l.Unit.Side) == result["TEAM"]
		})
		if i < 0 {
			t.Fatalf("side %s has no %s", result["TEAM"], result["SKIN"])
		}
		for field, stat := range map[string]string{"level": "LEVEL", "totalGold": "GOLD_EARNED", "experience": "EXP"} {
			want, err := strconv.ParseFloat(result[stat], 64)
			if got := champions[i].Values[field]; err != nil || math.Abs(float64(got)-want) > 2 {
				t.Errorf("%s ends with %s %v, not %s", result["SKIN"], field, got, result[stat])
			}
		}
	}
}

func TestEmulatorsPlayersGetTheirOwnTallies(t *testing.T) {
	for name, want := range map[string]string{
		"emulator-duel": "Ezreal 0/1 9, Annie 0/1 25",
		// The capture holds two of ten clients, and its last requests are answered among eight others'.
		"emulator-two-keys": "Akali 0/2 8, Caitlyn 4/3 42",
	} {
		var got []string
		for _, l := range viewLines(t, "scoreboard", dt.CaseNamed(t, name).Args()...) {
			if l.Inferred {
				got = append(got, fmt.Sprintf("%s %v/%v %v", l.Unit.Name, l.tally("championKills"), l.tally("deaths"), l.tally("minionsKilled")))
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", name, got, want)
		}
	}
}

func TestLateStartClaimsNothingItMissed(t *testing.T) {
	args := dt.CaseNamed(t, "riot-4.12-late").Args()
	if state := succeed(t, append([]string{"state"}, args...)...); strings.Contains(state, "never sent") || !strings.Contains(state, "not sent since") {
		t.Errorf("what came before the capture is told as never sent:\n%s", state)
	}
	if early := succeed(t, append([]string{"state", "--at", "0:10"}, args...)...); early != "" {
		t.Errorf("there is a state for a time before the capture:\n%s", early)
	}
}
