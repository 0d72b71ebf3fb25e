package layout_test

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

func in(build string) layout.Chooser {
	return func(builds string) bool { return slices.Contains(strings.Fields(builds), build) }
}

const pair = "type Pair\n  in 1\n    a u8\n    b u8\n\n"

func compile(fields string) (*layout.Layout, error) {
	var library layout.Library
	library.Add("test", pair+"message M about none\n  in 1\n    "+strings.ReplaceAll(fields, "; ", "\n    "))
	return library.Messages[0].Compile(in("1"))
}

// leaves spells out what a writer would print.
func leaves(t *layout.Tree) string {
	var words []string
	for i := range t.Nodes {
		n := &t.Nodes[i]
		value := fmt.Sprint(n.Number())
		switch {
		case n.Hidden || n.Type.Holds():
			continue
		case n.Null:
			value = "null"
		case n.Label() != "":
			value = n.Label()
		case n.Type == tables.Text:
			value = string(t.Text(n))
		case n.Type == tables.Bytes:
			value = hex.EncodeToString(t.Bytes(n))
		case n.Type == tables.Path:
			value = ""
			for x, z := range t.Waypoints(n) {
				value += fmt.Sprintf("(%d,%d)", x, z)
			}
		}
		words = append(words, string(t.AppendPath(nil, i))+"="+value)
	}
	return strings.Join(words, " ")
}

func unhex(t *testing.T, text string) []byte {
	t.Helper()
	body, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestDecode(t *testing.T) {
	for _, c := range []struct{ name, fields, body, want, fault string }{
		{"signs", "a i16; b u16; c i8", "ffff ffff 80", "a=-1 b=65535 c=-128", ""},
		{"after an absent field", "a u8; b u8 if a; c u8", "00 07", "a=0 c=7", ""},
		{"null", "a u8; b u8 if a else null", "00", "a=0 b=null", ""},
		{"bits", "- bits 1;   a 1;   - 2;   b i3;   c 2 = x y", "79", "a=1 b=-1 c=y", ""},
		{"flags", "f flags = x y; a u8 if y", "02 05", "f=2 a=5", ""},
		{"names", `k u8 = a 5:b; v u8 if k in ("b", "never"); w u8 if k != "b"`, "05 09", "k=b v=9", ""},
		{"list of records", "_n u8; list Pair * _n", "02 01020304", "list[0].a=1 list[0].b=2 list[1].a=3 list[1].b=4", ""},
		{"joined type", "- Pair; c u8 if b == 2", "01 02 03", "a=1 b=2 c=3", ""},
		{"to the end", "list u16 * left // 2", "0100 0200 03", "list[0]=1 list[1]=2 unread=03", ""},
		{"worked out", "a u8; b value(200 - 100 * a)", "01", "a=1 b=100", ""},
		{"text", "a text(4); b textz; c text(64)", "6100ffff 6200 63", "a=a b=b c=c", ""},
		{"path", "p path(3)", "0d 0a00f6ff ff 2c01 0101", "p=(10,-10)(9,300)(10,301)", ""},
		{"stray memory", "a u8 * 3 valid index < n; n u8", "070809 01", "a[0]=7 n=1", ""},
		{"stray by item", "a i8 * 2; b u8 * 2 valid a[index] > 0 else null", "ff01 0809", "a[0]=-1 a[1]=1 b[0]=null b[1]=9", ""},
		{"short", "_n u8; list Pair * _n", "02 010203", "list[0].a=1 list[0].b=2 list[1].a=3", "too short for its list[1].b"},
		{"short text within", "a text(4); b u8", "6162", "", "too short for its a"},
		{"short bits", "- bits 1;   - 7;   a 1", "", "", "too short for its a"},
		{"huge count", "_n u32; list u8 * _n", "ffffffff 01", "list[0]=1", "too short for its list[1]"},
		{"huge path", "_n u32; p path(_n)", "ffffffff 01", "", "too short for its p"},
		{"negative size", "n u8; - bytes(4 - n)", "09", "n=9", "impossible size for its padding"},
		{"empty items", "_n u32; list record * _n;   a u8 if left", "ffffffff", "", "impossible size"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l, err := compile(c.fields)
			if err != nil {
				t.Fatal(err)
			}
			var tree layout.Tree
			err = l.Decode(&tree, unhex(t, c.body))
			if got := leaves(&tree); got != c.want || (err == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(err), c.fault) {
				t.Errorf("got %q and %v, want %q and %q", got, err, c.want, c.fault)
			}
		})
	}
}

func TestFaultyLayoutsAreRefused(t *testing.T) {
	for fields, want := range map[string]string{
		"a u8 if b":              `no field "b"`,
		"a Missing":              "no type Missing",
		"a text":                 "brackets",
		"- bits 1;   a 3":        "add up to 3",
		"a u8 as colour":         "no style",
		"a u8 = 3:x 2:y":         "not a number above",
		"a u8 if (":              "missing",
		"a text(4); b u8 if a":   "not a number",
		"r Pair; c u8 if a == 1": `no field "a"`,
		"a u8;       b u8":       "indented",
	} {
		if _, err := compile(fields); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
}

func TestLayoutsKeepWhatAllThatFitAgreeOn(t *testing.T) {
	for _, c := range []struct {
		first, second, body, want string
		ambiguous                 bool
	}{
		{"a u8", "a u8; b u8", "0102", "a=1 b=2", false},
		{"a u8", "a u8; b u8", "01", "a=1", false},
		{"a u8; b u8; c u8", "a u8; c u8; b u8", "010203", "a=1", true},
		{"a u8; - u8", "a u8; b u8", "0102", "a=1", true},
		{"k u8 = x y", "k u8 = x z", "01", "k=1", false},
		{"k u8 = x y", "k u8 = x z", "00", "k=x", false},
		{"a u8; b u8; c u32", "a u8; d u8; c u32", "0102", "a=1", true},
	} {
		first, _ := compile(c.first)
		second, _ := compile(c.second)
		var tree layout.Tree
		_ = layout.Layouts{first, second}.Decode(&tree, unhex(t, c.body))
		if got := leaves(&tree); got != c.want || tree.Ambiguous != c.ambiguous {
			t.Errorf("%s or %s: got %q, ambiguous %v; want %q, %v", c.first, c.second, got, tree.Ambiguous, c.want, c.ambiguous)
		}
	}
}

func TestDecodingDoesNotAllocate(t *testing.T) {
	l, _ := compile("_n u8; list Pair * _n; t text(8); p path(1)")
	body := unhex(t, "02 01020304 6162000000000000 01000200")
	var tree layout.Tree
	if allocations := testing.AllocsPerRun(10, func() { _ = l.Decode(&tree, body) }); allocations > 0 || len(tree.Nodes) != 10 {
		t.Errorf("%v allocations for %d nodes", allocations, len(tree.Nodes))
	}
}

func FuzzLanguage(f *testing.F) {
	f.Add("_n u8; list Pair * _n; t text(left)", []byte{1, 2, 3, 4})
	f.Add(`- bits 1;   k 8 = a b; v u8 * 2 if k == "b" valid index < 1`, []byte{1, 2, 3})
	f.Fuzz(func(t *testing.T, fields string, body []byte) {
		l, err := compile(fields)
		if err != nil {
			return
		}
		var tree layout.Tree
		_ = l.Decode(&tree, body)
		for i, n := range tree.Nodes {
			if n.Start > n.End || int(n.End) > len(body) || i+int(n.Span) >= len(tree.Nodes) {
				t.Fatalf("node %d lies outside the body or the tree: %+v", i, n)
			}
		}
	})
}
