package expr

import (
	"strings"
	"testing"
)

func spell(e *Expr) string {
	if len(e.Args) == 0 {
		return e.Word
	}
	words := []string{map[Op]string{
		Index: "index", Member: "." + e.Word, Call: e.Word, Not: "not", Negate: "neg", Or: "or", And: "and", Equal: "==",
		GreaterOrEqual: ">=", In: "in", Contains: "contains", Subtract: "-", Multiply: "*", Divide: "//",
		Range: "..", Matches: "~", BitAnd: "&", Quotient: "/",
	}[e.Op]}
	if e.Negated {
		words = append(words, "not")
	}
	for _, arg := range e.Args {
		words = append(words, spell(arg))
	}
	return "(" + strings.Join(words, " ") + ")"
}

func TestParse(t *testing.T) {
	for source, want := range map[string]string{
		"192 - 8 * min(a, 24)":       "(- 192 (* 8 (min a 24)))",
		"a - b - left // 5":          "(- (- a b) (// left 5))",
		`a || !b == 1 && c ge -0x10`: "(or a (and (not (== b 1)) (>= c (neg 0x10))))",
		`not a and b in {1 "x"}`:     "(and (not a) (in b 1 x))",
		`a not in {1..5, .5..1e-3}`:  "(in not a (.. 1 5) (.. .5 1e-3))",
		`a & 4 == b / 2 AND c`:       "(and (== (& a 4) (/ b 2)) c)",
		`a matches '\b"\d\'\x41'`:    `(~ a \b"\d'A)`,
		`a[0].name contains "Ez"`:    "(contains (.name (index a 0)) Ez)",
	} {
		if e, err := Parse(source); err != nil || spell(e) != want {
			t.Errorf("%s: got %v, %v; want %s", source, e, err, want)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for source, want := range map[string]string{
		"a = 1":   `"=" is not expected at column 3; to compare, write ==`,
		`é == "x`: "the closing quote is missing from the text at column 6", "a > 5s": "5s is not a number at column 5",
		"(a": ") is missing at column 3", "a in 1": "a list in brackets is missing at column 6",
	} {
		if _, err := Parse(source); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`a.b[1] in (1, "x") and not min(c, 2) >= -3.5`)
	f.Fuzz(func(t *testing.T, source string) {
		if e, err := Parse(source); (e == nil) == (err == nil) {
			t.Fatalf("got %v and %v", e, err)
		}
	})
}
