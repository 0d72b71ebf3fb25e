package where

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds/layout/expr"
	"github.com/riftcap/riftcap/cmd/internal/filter"
)

// check compiles what has to hold once the comparison's steps have led somewhere.
func (c *comparison) check(e *expr.Expr) (func(*line) bool, error) {
	switch {
	case isMember(e):
		s, o, err := c.member(e)
		s = c.each(s, o.path)
		return func(*line) bool { return !s.value.unset }, err
	case e.Op != expr.In && e.Op != expr.Contains && e.Op != expr.Matches && orders(e.Op) == nil:
		o, err := c.operand(e)
		if err == nil && o.constant != nil {
			err = fmt.Errorf(`%s is no condition; compare a member with it, as in unit.name == "Annie"`, e.Source)
		}
		return func(l *line) bool { return o.leaf(l).number != 0 }, err
	}
	left, err := c.operand(e.Args[0])
	if err != nil {
		return nil, err
	}
	var holds func(*line) bool
	switch e.Op {
	case expr.In:
		holds, err = c.among(left, e.Args[1:])
	case expr.Contains, expr.Matches:
		holds, err = c.search(e.Op, left, e.Args[1])
	default:
		holds, err = c.compare(e.Op, left, e.Args[1])
	}
	if e.Negated {
		// Like !=, it is false for a member that is absent.
		return func(l *line) bool { return left.leaf(l).form == leaf && !holds(l) }, err
	}
	return holds, err
}

// orders gives the results of cmp.Compare for which a comparison holds.
func orders(op expr.Op) []int {
	switch op {
	case expr.Equal:
		return []int{0}
	case expr.NotEqual:
		return []int{-1, 1}
	case expr.Less:
		return []int{-1}
	case expr.LessOrEqual:
		return []int{-1, 0}
	case expr.Greater:
		return []int{1}
	case expr.GreaterOrEqual:
		return []int{0, 1}
	}
	return nil
}

// quoted is the error for a bare word where a text belongs.
func quoted(left operand, e *expr.Expr) error {
	return fmt.Errorf("%s is a text here, and needs quotes: write %q; a shell keeps them if the whole expression is in single quotes", e.Word, spelling(left, e.Word))
}

func spelling(o operand, word string) string {
	if i := slices.IndexFunc(o.names, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		return o.names[i]
	}
	return word
}

// other compiles the side that a left one is compared with.
func (c *comparison) other(left operand, e *expr.Expr) (operand, error) {
	right, err := c.operand(e)
	if e.Op == expr.Name && e.Word != "null" && left.sort&texts != 0 &&
		(err != nil || slices.Contains(left.names, e.Word) && left.sort&right.sort&booleans == 0) {
		return right, quoted(left, e)
	}
	if err == nil && e.Op == expr.Text && left.sort&moments != 0 {
		moment, err := filter.ParseClock("the text", e.Word)
		return literal(e, numbers, number(moment)), err
	}
	return right, err
}

func (c *comparison) compare(op expr.Op, left operand, e *expr.Expr) (func(*line) bool, error) {
	right, err := c.other(left, e)
	if err != nil {
		return nil, err
	}
	asText, err := common(op, left, right)
	wanted := orders(op)
	if asText {
		return func(l *line) bool {
			a, b := left.leaf(l), right.leaf(l)
			return a.form == leaf && b.form == leaf && slices.Contains(wanted, bytes.Compare(a.text, b.text))
		}, err
	}
	return func(l *line) bool {
		a, b := left.leaf(l), right.leaf(l)
		switch {
		case !a.hasNumber || !b.hasNumber:
			return false
		case math.IsNaN(a.number) || math.IsNaN(b.number):
			return op == expr.NotEqual
		}
		return slices.Contains(wanted, compareNumbers(&a, &b))
	}, err
}

func compareNumbers(a, b *value) int {
	if a.number != b.number || !a.wide && !b.wide || len(a.text) == 0 || len(b.text) == 0 || math.Abs(a.number) < 1<<53 {
		return cmp.Compare(a.number, b.number)
	}
	return int(math.Copysign(1, a.number)) * cmp.Or(cmp.Compare(len(a.text), len(b.text)), bytes.Compare(a.text, b.text))
}

// common says whether two operands are compared as texts or as numbers, or why they cannot be compared.
func common(op expr.Op, a, b operand) (asText bool, err error) {
	if a.constant != nil {
		a, b = b, a
	}
	shared, equality := a.sort&b.sort, op == expr.Equal || op == expr.NotEqual
	isBit := b.constant != nil && b.sort == numbers && (b.constant.number == 0 || b.constant.number == 1)
	switch {
	case shared&numbers != 0, equality && (shared&booleans != 0 || a.sort&booleans != 0 && isBit):
		return false, nil
	case equality && a.sort&floats != 0 && b.Op == expr.Text && slices.Contains([]string{"NaN", "Infinity", "-Infinity"}, b.Word):
		return true, nil
	case shared&(texts|booleans) == 0:
		return false, fmt.Errorf("%s and %s, so they cannot be compared", a.describe(), b.describe())
	case !equality && a.sort&ordered == 0:
		return false, fmt.Errorf("%s, and only numbers are greater or less", b.describe())
	case b.Op == expr.Text && a.sort&anyText == 0 && (b.Word == "" || !slices.Contains(a.names, b.Word)):
		names := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(a.names))), func(name string) bool { return name == "" })
		return false, fmt.Errorf("%s is never %q%s", a.Source, b.Word, filter.Choices(b.Word, names))
	}
	return true, nil
}

func (o operand) describe() string {
	switch {
	case o.sort&texts != 0 && o.sort&numbers != 0:
		return o.Source + " is a number with a name"
	case o.sort&texts != 0:
		return o.Source + " is a text"
	case o.sort&numbers != 0:
		return o.Source + " is a number"
	case o.sort&booleans != 0:
		return o.Source + " is true or false"
	case len(o.members) == 0:
		return o.Source + " is empty"
	}
	return fmt.Sprintf("%s has members, such as %[1]s.%s,", o.Source, slices.Max(slices.Collect(maps.Keys(o.members))))
}

func (c *comparison) among(left operand, items []*expr.Expr) (func(*line) bool, error) {
	var checks []func(*line) bool
	for _, item := range items {
		ends, op := []*expr.Expr{item}, expr.Equal
		if item.Op == expr.Range {
			ends, op = item.Args, expr.GreaterOrEqual
		}
		for _, end := range ends {
			if o, err := c.other(left, end); err == nil && o.constant == nil {
				return nil, fmt.Errorf("%s cannot be in a set, which takes numbers, texts and ranges with commas between them", end.Source)
			}
		}
		check, err := c.compare(op, left, ends[0])
		if atLeast := check; err == nil && item.Op == expr.Range {
			var atMost func(*line) bool
			atMost, err = c.compare(expr.LessOrEqual, left, ends[1])
			check = func(l *line) bool { return atLeast(l) && atMost(l) }
		}
		if err != nil {
			return nil, err
		}
		checks = append(checks, check)
	}
	if len(checks) == 0 {
		return nil, fmt.Errorf("the set for %s is empty", left.Source)
	}
	return func(l *line) bool {
		return slices.ContainsFunc(checks, func(check func(*line) bool) bool { return check(l) })
	}, nil
}

func (c *comparison) search(op expr.Op, left operand, e *expr.Expr) (func(*line) bool, error) {
	switch {
	case left.sort&texts == 0:
		return nil, fmt.Errorf("%s, and only a text can be searched; == looks at each item of a list", left.describe())
	case e.Op == expr.Name || e.Op == expr.Number:
		return nil, quoted(left, e)
	case e.Op != expr.Text:
		return nil, fmt.Errorf("%s is not a text in quotes", e.Source)
	}
	part := []byte(e.Word)
	found := func(text []byte) bool { return bytes.Contains(text, part) }
	if op == expr.Matches {
		pattern, err := regexp.Compile("(?i)" + e.Word)
		if err != nil {
			return nil, fmt.Errorf("%s: %s", e.Source, strings.Replace(err.Error(), "(?i)", "", 1))
		}
		found = pattern.Match
	}
	return func(l *line) bool {
		v := left.leaf(l)
		return v.form == leaf && found(v.text)
	}, nil
}
