package where

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
)

// A sample is an event with the leaves of its JSON line by their paths, which leave out the lists' indices.
type sample struct {
	event  *match.Event
	leaves map[string][]any
}

func (s sample) add(path string, v any) {
	switch v := v.(type) {
	case nil:
	case map[string]any:
		for name, member := range v {
			s.add(strings.TrimPrefix(path+"."+name, "."), member)
		}
	case []any:
		for _, item := range v {
			s.add(path, item)
		}
	default:
		s.leaves[path] = append(s.leaves[path], v)
	}
}

// samplesOf takes a few of each message, from all over the input.
func samplesOf(t testing.TB, d dissect.Dissector, path string) (samples []sample) {
	all, seen := builds.AllMessages(), map[*builds.Message]int{}
	annotator := annotate.New(all)
	d.Messages = all
	match.Follow(&d, func(e *match.Event) error {
		annotator.Take(e)
		if seen[e.Type]++; seen[e.Type]&(seen[e.Type]-1) == 0 || e.Type == builds.Replication && seen[e.Type]%100 == 0 {
			samples = append(samples, sample{&match.Event{Message: e.Clone(), Clock: e.Clock, Shown: e.Shown}, map[string][]any{}})
		}
		return nil
	})
	if _, err := d.Read(t.Context(), dissect.File(path)); err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	out := render.NewStream(&text, render.Options{Format: render.JSON, Hex: true})
	for _, s := range samples {
		var line any
		text.Reset()
		if out.Write(s.event) != nil || out.Flush() != nil || json.Unmarshal(text.Bytes(), &line) != nil {
			t.Fatalf("%s is not JSON", &text)
		}
		s.add("", line)
	}
	return samples
}

// A plain is an expression with its evaluation over a JSON line.
type plain struct {
	source string
	holds  func(sample) bool
}

func anyLeaf(path, rest string, holds func(any) bool) plain {
	return plain{path + rest, func(s sample) bool { return slices.ContainsFunc(s.leaves[path], holds) }}
}

func equalTo(path string, v any) plain {
	literal := fmt.Sprint(v)
	if text, isText := v.(string); isText {
		literal = strconv.Quote(text)
	}
	return anyLeaf(path, " == "+literal, func(leaf any) bool { return leaf == v })
}

// randomTest leaves out the paths that are also a number with a name, of which a line shows only the name or an object.
func randomTest(r *rand.Rand, s sample, depth int, named map[string]bool) plain {
	if depth > 0 {
		a, b := randomTest(r, s, depth-1, named), randomTest(r, s, r.IntN(depth), named)
		return []plain{
			{"!(" + a.source + ")", func(s sample) bool { return !a.holds(s) }},
			{"(" + a.source + " && " + b.source + ")", func(s sample) bool { return a.holds(s) && b.holds(s) }},
			{"(" + a.source + " or " + b.source + ")", func(s sample) bool { return a.holds(s) || b.holds(s) }},
		}[r.IntN(3)]
	}
	paths := slices.Sorted(maps.Keys(s.leaves))
	path := paths[r.IntN(len(paths))]
	v := s.leaves[path][r.IntN(len(s.leaves[path]))]
	if _, isText := v.(string); named[path+".id"] || named[path] && !isText {
		return randomTest(r, s, 0, named)
	}
	choices := []plain{equalTo(path, v)}
	ofNumber := func(rest string, holds func(float64) bool) plain {
		return anyLeaf(path, rest, func(leaf any) bool { n, isNumber := leaf.(float64); return isNumber && holds(n) })
	}
	switch v := v.(type) {
	case bool:
		choices = append(choices, anyLeaf(path, "", func(leaf any) bool { return leaf != false }))
	case float64:
		choices = append(choices,
			ofNumber(fmt.Sprint(" < ", v), func(n float64) bool { return n < v }),
			ofNumber(fmt.Sprint(" != ", v), func(n float64) bool { return n != v }),
			ofNumber(fmt.Sprintf(" not in {7, %v}", v), func(n float64) bool { return n != 7 && n != v }),
			ofNumber(fmt.Sprint(" * 2 ge ", v), func(n float64) bool { return n*2 >= v }),
			ofNumber(fmt.Sprintf(" in {7, %v..%v}", v, v+9), func(n float64) bool { return n == 7 || v <= n && n <= v+9 }))
	case string:
		if part := v[len(v)/2:]; part != "" && path != "sender" {
			choices = append(choices,
				anyLeaf(path, " != "+strconv.Quote(v), func(leaf any) bool { return leaf != v }),
				anyLeaf(path, " contains "+strconv.Quote(part), func(leaf any) bool {
					text, _ := leaf.(string)
					return strings.Contains(text, part)
				}))
		}
	}
	return choices[r.IntN(len(choices))]
}

func TestAgreesWithTheJSONLines(t *testing.T) {
	t.Run("duel", func(t *testing.T) { agree(t, samplesOf(t, dissect.Dissector{}, dt.Duel())) })
	t.Run("Riot", func(t *testing.T) {
		agree(t, samplesOf(t, dissect.Dissector{}, dt.Shared(t, "captures/riot-4.12-duel.lrf")))
	})
}

func agree(t *testing.T, samples []sample) {
	r, done := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	named := map[string]bool{}
	for _, s := range samples {
		for path, leaves := range s.leaves {
			_, isText := leaves[0].(string)
			named[path] = named[path] || isText || strings.HasSuffix(path, ".id")
		}
	}
	try := func(p plain, among []*builds.Message) {
		c, err := Compile(p.source, among)
		if err != nil && !strings.Contains(err.Error(), "can hold for no message") {
			t.Fatalf("%s: %v", p.source, err)
		}
		for _, s := range samples {
			if got := err == nil && c.Messages.Has(s.event.Type) && c.Holds(s.event); slices.Contains(among, s.event.Type) && got != p.holds(s) {
				t.Fatalf("%s is %v for %v", p.source, got, s.leaves)
			}
		}
	}
	for _, s := range samples {
		own := []*builds.Message{s.event.Type}
		for path, leaves := range s.leaves {
			if key := s.event.Type.Name + path; !done[key] && !strings.ContainsRune(fmt.Sprint(leaves[0]), '\ufffd') {
				done[key] = true
				try(equalTo(path, leaves[0]), own)
			}
		}
		try(randomTest(r, s, r.IntN(3), named), own)
	}
	for range 40 {
		try(randomTest(r, samples[r.IntN(len(samples))], r.IntN(3), named), builds.Messages())
	}
}

func TestAllocatesNothing(t *testing.T) {
	samples := samplesOf(t, dissect.Dissector{}, dt.Duel())
	c, err := Compile(`units.values.health / units.values.maxHealth < 0.5 || movements.points[-1].x in {1..2} || client contains "x" ||
		source.name == "x" || amount == 0.1 || units.dropped == "gold" || time < "2" || hex == "" || count(units) > 999`, builds.Messages())
	if err != nil {
		t.Fatal(err)
	}
	if n := testing.AllocsPerRun(2, func() {
		for _, s := range samples {
			c.Narrow(s.event)
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		`amout > 1`:             "Damage has no member amout; did you mean amount?",
		`source.nmae == "x"`:    "did you mean name?",
		`name == "x"`:           "did you mean unit.name?",
		`amount.x > 1`:          "amount has no members",
		`amount = 1`:            "to compare, write ==",
		`source.name == Annie`:  `write "Annie"`,
		`kind == true`:          `write "true"`,
		`kind == "magicl"`:      `kind is never "magicl"; did you mean magical?`,
		`unit.kind in {"hero"}`: "write one of building, champion",
		`message == "damage"`:   "did you mean Damage?",
		`message == "LevelUp"`:  "can hold for no message",
		`amount == "1"`:         `amount is a number and "1" is a text`,
		`source.name > "A"`:     "only numbers are greater or less",
		`source.name + 1 > 2`:   "needs a number",
		`amount contains "1"`:   "only a text can be searched",
		`source.name ~ "("`:     "missing closing )",
		`1 < amount < 5`:        "join conditions with &&",
		`amount in {1 -2}`:      "commas between them",
		`amount[0] > 1`:         "amount is not a list",
		`source == null`:        "write !MEMBER",
		`"Annie"`:               "is no condition",
		`len(source.name) > 1`:  "the functions are",
		`clock > "soon"`:        "is not a time",
	} {
		if _, err := Compile(source, []*builds.Message{builds.MustMessage("Damage")}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func TestLimitsTheListsOfOneComparison(t *testing.T) {
	for points, allowed := range map[int]bool{maxLists: true, maxLists + 1: false} {
		source := "0 < 1"
		for i := range points {
			source += fmt.Sprintf(" + movements[%d].points.x + movements[%[1]d].points.z", i)
		}
		if _, err := Compile(source, []*builds.Message{builds.MustMessage("WaypointGroup")}); (err == nil) != allowed {
			t.Errorf("%d lists: %v", points, err)
		}
	}
}

func TestDecodesOnlyWhatCanMatch(t *testing.T) {
	for source, want := range map[string]string{
		`units.values.gold > 1 || tallies.deaths`:   "ChampionStats Replication",
		`message matches "^levelup$" && clock > 10`: "LevelUp",
		`result == "dodged" && amount`:              "Damage",
	} {
		c, err := Compile(source, builds.Messages())
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Sorted(slices.Values(spelled(c.Messages.Members()))); strings.Join(got, " ") != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func FuzzCondition(f *testing.F) {
	samples := samplesOf(f, dissect.Dissector{}, dt.Duel())
	among := []*builds.Message{builds.Replication, builds.MustMessage("Damage"), builds.MustMessage("WaypointGroup")}
	f.Add(`units[0].values.health / 2 < abs(-amount) || !(source.name ~ 'a.' and kind in {"true", 1..2})`)
	f.Add(`count(movements.points) > 1 && movements[-1].points[0].x & 4 || units.dropped contains "e" || message != "Damage"`)
	f.Fuzz(func(t *testing.T, source string) {
		c, err := Compile(source, among)
		if err != nil {
			return
		}
		for _, s := range samples {
			if slices.Contains(among, s.event.Type) && c.Holds(s.event) && !c.Messages.Has(s.event.Type) {
				t.Fatalf("it holds for %s, which would not be decoded", s.event.Type)
			}
		}
	})
}
