package cmd

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"math/bits"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

func TestReferenceCaptures(t *testing.T) {
	compare := dt.Shared(t, "tools/compare.py")
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip("python3 is not installed")
	}
	// TestMain has put riftcap on the path.
	if out, err := exec.CommandContext(t.Context(), python, compare, "riftcap").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestRlpGivesWhatItsCaptureGives(t *testing.T) {
	values := func(file string) (rows []string) {
		for line := range strings.Lines(succeed(t, dt.Shared(t, "captures/"+file), "-o", "csv")) {
			const fromMessage = 6
			rows = append(rows, strings.SplitN(line, ",", fromMessage+1)[fromMessage])
		}
		return rows
	}
	if got, want := values("emulator-any.rlp.json"), values("emulator-any.pcap.gz"); !slices.Equal(got, want) || len(got) < 3405 {
		t.Errorf("%d rows differ from the capture's %d", len(got), len(want))
	}
}

// An object is JSON whose members are compared as text.
type object map[string]json.RawMessage

func (o object) object(key string) (member object) {
	_ = json.Unmarshal(o[key], &member)
	return member
}

func (o object) list(key string) (members []object) {
	_ = json.Unmarshal(o[key], &members)
	return members
}

func (o object) text(key string) string { return strings.Trim(string(o[key]), `"`) }

type vector struct {
	Name, Message, Version, Bytes, Key string
	Fields                             object
}

func TestVectors(t *testing.T) {
	vectors := slices.Concat(dt.Lines[vector](t, dt.Shared(t, "vectors/book.jsonl")), dt.Lines[vector](t, dt.Shared(t, "vectors/book-before-4.jsonl")))
	whole := builds.SetOf(builds.ValueMessages...).With(builds.TransientAck, builds.Register,
		builds.ClockSync, builds.ClockReply, builds.ClockConvergence, builds.GameSpeed, builds.MatchStarted, builds.Paused)
	for _, v := range vectors {
		if v.Message == "" || v.Message == "Registered" {
			continue
		}
		t.Run(v.Name, func(t *testing.T) {
			args := []string{"decode", "-b", v.Version, "--json", v.Bytes}
			if v.Key != "" {
				args = append(args, "--key", v.Key)
			}
			got := dt.ParseLines[object](t, succeed(t, args...))[0]
			if got.text("message") != v.Message {
				t.Fatalf("read as %s", got.text("message"))
			}
			if kind := builds.MustMessage(v.Message); whole.Has(kind) {
				compareFields(t, got, v.Fields)
			} else if slices.Contains(builds.Creations, kind) {
				compareCreation(t, got, v.Fields)
			}
		})
	}
}

func compareFields(t *testing.T, got, want object) {
	for name := range want {
		switch {
		case name == "command" || name == "extendedCommand":
		case name == "units":
			compareUnits(t, got.list(name), want.list(name))
		case name == "values" && got["tallies"] != nil:
			if raw, _ := hex.DecodeString(want.text(name)); len(raw) != 300 || len(got.object("tallies")) != len(tables.ClassicTallies.Fields) {
				t.Errorf("%d bytes gave %d tallies", len(raw), len(got.object("tallies")))
			}
		case want.object(name) != nil:
			flags := want.object(name)
			for flag := range flags {
				mine := map[string]string{"true": "1", "false": "0"}[got.object(name).text(flag)]
				if flag == "unused" {
					mine = "0" + got.text("unusedBits")
				}
				compareValue(t, name+"."+flag, mine, flags.text(flag))
			}
		case got.object(name) != nil:
			compareValue(t, name, got.object(name).text("id"), want.text(name))
		default:
			compareValue(t, name, numberOfLabel(name, got.text(name)), want.text(name))
		}
	}
}

func numberOfLabel(field, text string) string {
	for _, m := range builds.ValueMessages {
		for _, f := range builds.Newest().Layouts(m)[0].Fields {
			if i := slices.Index(f.Names, text); f.Name == field && i >= 0 {
				return strconv.Itoa(i)
			}
		}
	}
	return text
}

func compareValue(t *testing.T, name, got, want string) {
	t.Helper()
	mine, err := strconv.ParseFloat(got, 64)
	theirs, _ := strconv.ParseFloat(want, 64)
	if got != want && (err != nil || mine != theirs && float64(float32(mine)) != theirs) {
		t.Errorf("%s is %q, not %q", name, got, want)
	}
}

// compareUnits wants every bit of every run either as a value or in a raw run.
func compareUnits(t *testing.T, got, want []object) {
	if len(got) != len(want) {
		t.Fatalf("%d units, not %d", len(got), len(want))
	}
	for i, unit := range want {
		compareValue(t, "unit", got[i].text("id"), unit.text("unit"))
		values, raw := 0, map[string]string{}
		for _, run := range got[i].list("raw") {
			raw["group"+run.text("group")] = run.text("mask")
		}
		for group := range tables.Groups {
			name := fmt.Sprint("group", group)
			mask, _ := strconv.ParseUint(unit.object(name).text("which"), 10, 32)
			if raw[name] == "" {
				values += bits.OnesCount64(mask)
			} else {
				compareValue(t, name, raw[name], unit.object(name).text("which"))
			}
		}
		if read := got[i].object("values"); len(read) < values || len(raw) == 0 && len(read) != values {
			t.Errorf("got %v for %d bits", slices.Collect(maps.Keys(read)), values)
		}
	}
}

func compareCreation(t *testing.T, got, want object) {
	for mine, theirs := range map[string][]string{"name": {"name"}, "asset": {"asset", "character"}, "barracks": {"barracks"}} {
		for _, name := range theirs {
			if id := got.object(mine).text("id"); id != "" {
				compareValue(t, name, id, want.text(name))
			} else if want[name] != nil {
				compareValue(t, name, got.text(mine), want.text(name))
			}
		}
	}
	if kind := got.object("unit").text("kind"); kind == "unknown" || kind == "" {
		t.Errorf("the unit's kind is %q", kind)
	}
}
