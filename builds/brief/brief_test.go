package brief

import (
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	got, err := Parse("by caster: {item} in {slot as number}[{unless result normal}, odd]{list: {if on}x}")
	want := Line{"caster", []Part{
		{Kind: Value, Field: "item"}, {Text: " in "}, {Kind: Number, Field: "slot"},
		{Kind: Optional, Parts: []Part{{Kind: Unless, Field: "result", Text: "normal"}, {Text: ", odd"}}},
		{Kind: Each, Field: "list", Parts: []Part{{Kind: If, Field: "on"}, {Text: "x"}}},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range []string{"{", "}", "[a", "a]", "{}", "{a b}", "{a: b", "[{a]}", "{if a: b}"} {
		if _, err := Parse(bad); err == nil {
			t.Errorf("%q passes", bad)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("by a: {b}[ {if c d}{e: {f as number}}]")
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := Parse(text); err == nil && text != "" && l.By == "" && len(l.Parts) == 0 && text[0] != 'b' {
			t.Errorf("%q is lost", text)
		}
	})
}
