package builds

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// reserved are the members that every line of JSON may have beside the message's fields.
var reserved = []string{
	"file", "frame", "time", "clock", "shownClock", "match", "connection", "client", "build", "channel", "sender", "message",
	"command", "netId", "unit", "answers", "unusedBits", "surplus", "unread", "ambiguous", "error", "hex",
}

var (
	messageName = regexp.MustCompile(`^[A-Z][A-Za-z0-9]+$`)
	fieldName   = regexp.MustCompile(`^[a-z][A-Za-z0-9]*$`)
	facts       = []string{"sent", "command", "alias", "answers", "creates", "identifies", "recorded", "brief", "note"}
)

func TestEveryDefinitionIsWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for _, d := range slices.Concat(library.Messages[1:], library.Types) {
		if seen[d.Name] || !messageName.MatchString(d.Name) || d.Meaning == "" || len(d.Ranges()) == 0 {
			t.Errorf("%s.txt: %q is doubled or misnamed, or lacks its meaning or its fields", d.File, d.Name)
		}
		seen[d.Name] = true
		for keyword := range d.Facts() {
			if !slices.Contains(facts, keyword) {
				t.Errorf("%s: no line opens with %q", d.Name, keyword)
			}
		}
		for _, p := range Patches() {
			if ranges := slices.DeleteFunc(d.Ranges(), func(builds string) bool { return !p.Within(builds) }); len(ranges) > 1 {
				t.Errorf("%s has %d forms in %s", d.Name, len(ranges), p)
			}
		}
	}
}

func TestEveryLayoutOfEveryBuildIsValid(t *testing.T) {
	for _, m := range messages[1:] {
		if len(m.Senders) == 0 || len(m.numbers()) == 0 {
			t.Errorf("%s lacks its sender or its command", m)
		}
		for _, p := range Patches() {
			l, err := m.Compile(p.Within)
			if errors.Is(err, layout.ErrNoLayout) && m.Form(p.Within) == "" {
				continue
			} else if err != nil {
				t.Errorf("%s: %v", p, err)
				continue
			}
			if _, known := Of(p).ChannelOf(m); !known {
				t.Errorf("%s: %s has no channel %q", p, m, m.Channel)
			}
			where := fmt.Sprint(m, " in ", p)
			checkMembers(t, where, l.Fields)
			hasSubject := m.About == layout.AboutHeader || m.About == layout.AboutNone
			for _, f := range l.Fields {
				hasSubject = hasSubject || f.Subject && f.Type == tables.UnitID
				if slices.Contains(reserved, f.Name) && (f.Name != "unit" || !f.Subject) {
					t.Errorf("%s: every line has a member %s", where, f.Name)
				}
			}
			if !hasSubject && !slices.Contains(m.FieldNames(), m.About) {
				t.Errorf("%s is about %q, which is not a unit of its own", where, m.About)
			}
		}
	}
}

// checkMembers allows two fields of one name only where each has a condition.
func checkMembers(t *testing.T, where string, fields []*tables.Field) {
	t.Helper()
	for i, f := range fields {
		if !fieldName.MatchString(f.Name) || f.Meaning == "" {
			t.Errorf("%s: %q is misnamed or has no meaning", where, f.Name)
		}
		if slices.ContainsFunc(fields[:i], func(other *tables.Field) bool { return other.Name == f.Name && (!f.Optional || !other.Optional) }) {
			t.Errorf("%s has %s twice", where, f.Name)
		}
		checkMembers(t, where, f.Members)
	}
}

func TestNoCommandHasTwoMeaningsInOneMap(t *testing.T) {
	for _, b := range Candidates(Everything) {
		for _, m := range messages[1:] {
			channel, _ := b.ChannelOf(m)
			for _, r := range m.numbers() {
				for _, from := range m.Senders {
					if other := b.Lookup(b.Channel(channel).Family, from, uint16(r.value)); r.span.overlaps(b.Span) && other != m {
						t.Errorf("%s: command %d from the %s is both %s and %s", b, r.value, from, m, other)
					}
				}
			}
		}
	}
}

func TestMisspeltFieldFails(t *testing.T) {
	if _, err := GoldGained.Field("amount"); err != nil {
		t.Error(err)
	}
	if _, err := GoldGained.Field("ammount"); err == nil {
		t.Error("ammount passes for a field")
	}
}

// checkTree holds for any body: nodes lie inside it, their count is bounded by its size, and no record has a name twice.
func checkTree(t *testing.T, b *Build, m *Message, body []byte) {
	t.Helper()
	layouts := b.Layouts(m)
	if len(layouts) == 0 {
		return
	}
	var tree layout.Tree
	_ = layouts.Decode(&tree, body)
	if len(tree.Nodes) > 8*len(body)+16 {
		t.Fatalf("%s in %s: %d nodes from %x", m, b, len(tree.Nodes), body)
	}
	for place := layout.Root; place < len(tree.Nodes); place++ {
		if place != layout.Root {
			n := &tree.Nodes[place]
			if n.Start > n.End || int(n.End) > len(body) || place+int(n.Span) >= len(tree.Nodes) {
				t.Fatalf("%s in %s: %s lies outside %x", m, b, n.Name, body)
			}
			if n.Type == tables.Path {
				for range tree.Waypoints(n) {
				}
			}
			if n.Type != tables.Record {
				continue
			}
		}
		for i := range tree.Members(place) {
			if first, _ := tree.Find(place, tree.Nodes[i].Name); first != i && !tree.Nodes[i].Hidden && !tree.Nodes[i].Null {
				t.Fatalf("%s in %s: %s stands twice in %x", m, b, tree.Nodes[i].Name, body)
			}
		}
	}
}

func everyBuild() (all []*Build) {
	for _, p := range Patches() {
		all = append(all, Of(p))
	}
	return append(all, Candidates(Everything)...)
}

func TestRandomBodiesInEveryBuild(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range everyBuild() {
		for _, m := range messages {
			for range 4 {
				body := make([]byte, random.IntN(1<<random.IntN(10)))
				for i := range body {
					// Mostly small numbers, so that counts are met.
					body[i] = byte(random.IntN(256) >> random.IntN(12))
				}
				checkTree(t, b, m, body)
			}
		}
	}
}

func FuzzBody(f *testing.F) {
	all := everyBuild()
	for _, m := range messages {
		f.Add(uint16(m.Index), make([]byte, 40))
	}
	f.Fuzz(func(t *testing.T, message uint16, body []byte) {
		for _, b := range all {
			checkTree(t, b, messages[int(message)%len(messages)], body)
		}
	})
}
