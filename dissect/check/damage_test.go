package check_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/check"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
)

// damages are what networks and captures do to traffic. Each is given a place in it.
var damages = map[string]func(all []capture.Datagram, at int, random *rand.Rand) []capture.Datagram{
	"an early end": func(all []capture.Datagram, at int, _ *rand.Rand) []capture.Datagram { return all[:at+1] },
	"a late start": func(all []capture.Datagram, at int, _ *rand.Rand) []capture.Datagram { return all[at:] },
	"a missed packet": func(all []capture.Datagram, at int, _ *rand.Rand) []capture.Datagram {
		return slices.Delete(all, at, at+1)
	},
	"a hole": func(all []capture.Datagram, at int, random *rand.Rand) []capture.Datagram {
		return slices.Delete(all, at, min(at+1+random.IntN(1<<random.IntN(10)), len(all)))
	},
	"one direction from there on": func(all []capture.Datagram, at int, _ *rand.Rand) []capture.Datagram {
		gone := all[at]
		return slices.DeleteFunc(all, func(d capture.Datagram) bool { return d.Src == gone.Src && d.Frame >= gone.Frame })
	},
	"one direction up to there": func(all []capture.Datagram, at int, _ *rand.Rand) []capture.Datagram {
		gone := all[at]
		return slices.DeleteFunc(all, func(d capture.Datagram) bool { return d.Src == gone.Src && d.Frame <= gone.Frame })
	},
	"a hole, and the end soon after": func(all []capture.Datagram, at int, random *rand.Rand) []capture.Datagram {
		all = slices.Delete(all, at, min(at+1+random.IntN(30), len(all)))
		return all[:min(at+1+random.IntN(10), len(all))]
	},
	"loss": func(all []capture.Datagram, _ int, random *rand.Rand) []capture.Datagram {
		return slices.DeleteFunc(all, func(capture.Datagram) bool { return random.IntN(15) == 0 })
	},
	"delays": func(all []capture.Datagram, _ int, random *rand.Rand) []capture.Datagram {
		for i := range all {
			if random.IntN(4) == 0 {
				all[i].Time = all[i].Time.Add(time.Duration(random.IntN(300)) * time.Millisecond)
			}
		}
		slices.SortStableFunc(all, func(a, b capture.Datagram) int { return a.Time.Compare(b.Time) })
		return all
	},
}

// expectOnlyNotes does each damage in some places, most of them in the joining.
func expectOnlyNotes(t *testing.T, name string, whole []capture.Datagram, keys []dissect.Key, places int, random *rand.Rand) {
	t.Helper()
	const joining = 100
	for _, damage := range slices.Sorted(maps.Keys(damages)) {
		for i := range places {
			at := i
			if i > 1 && places < len(whole) {
				at = random.IntN(cmp.Or(i%3/2*len(whole), joining))
			}
			damaged := Capture{Datagrams: damages[damage](slices.Clone(whole), at, random)}
			found, _ := checkInput(t, damaged.Pcap(), keys)
			expectNotes(t, fmt.Sprintf("%s with %s at %d", name, damage, at), found)
		}
	}
}

func expectNotes(t *testing.T, name string, found []check.Finding) {
	t.Helper()
	for _, f := range found {
		if e := f.Examples[0]; f.Severity > check.Note {
			t.Errorf("%s: %s %s in frame %d, %s: %s", name, f.Severity, f.Rule, e.Frame, e.Message, e.Detail)
		}
	}
}

func TestRiotGetsOnlyNotes(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(Shared(t, "captures"), "r*"))
	var keys []dissect.Key
	for _, c := range Cases(t) {
		for _, text := range c.Keys {
			key, err := dissect.ParseKey(text)
			if err != nil {
				t.Fatal(err)
			}
			keys = append(keys, key)
		}
	}
	for _, file := range files {
		name := filepath.Base(file)
		if strings.Contains(name, "truth") || strings.HasSuffix(name, ".jsonl") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			input, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			found, connections := checkInput(t, input, keys)
			if expectNotes(t, name, found); connections == 0 {
				t.Error("nothing was read")
			}
			if !strings.Contains(name, ".pcap") {
				found, _ = checkInput(t, input[:len(input)/2], keys)
				expectNotes(t, "half of "+name, found)
				return
			}
			// The joining and the first waves of minions.
			const enough = 2500
			whole := datagramsOf(t, input)
			expectOnlyNotes(t, name, whole[:min(len(whole), enough)], keys, 5, rand.New(rand.NewPCG(3, uint64(len(input)))))
		})
	}
}

type datagrams []capture.Datagram

func (*datagrams) Idle() {}

func (all *datagrams) Datagram(d *capture.Datagram) {
	kept := *d
	kept.Payload = slices.Clone(d.Payload)
	*all = append(*all, kept)
}

func datagramsOf(t *testing.T, file []byte) (all datagrams) {
	if err := new(capture.Reader).Read(capture.NewStream(t.Context(), bytes.NewReader(file), nil), &all); err != nil {
		t.Fatal(err)
	}
	return all
}
