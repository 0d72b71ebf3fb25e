package where

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/builds/layout/expr"
)

// An operand is a side of a comparison.
type operand struct {
	*expr.Expr
	*shape
	// leaf is called while the comparison's steps are satisfied.
	leaf func(*line) value
	// path is a member's names, and constant a literal's value.
	path     []string
	constant *value
}

// A comparison gathers the members that the operands of one test name.
type comparison struct {
	*compiler
	steps steps
	paths [][]string
	// lists counts those that it goes through item by item.
	lists int
}

// maxLists bounds the work, as every combination of their items is tried.
const maxLists = 4

func literal(e *expr.Expr, sort sort, v value) operand {
	return operand{Expr: e, shape: &shape{sort: sort}, constant: &v, leaf: func(*line) value { return v }}
}

func numberLiteral(e *expr.Expr, n float64, word string) operand {
	v := number(n)
	if whole, err := strconv.ParseInt(word, 0, 64); err == nil && float64(whole) == n {
		v.text = strconv.AppendInt(nil, whole, 10)
	} else if whole, err := strconv.ParseUint(word, 0, 64); err == nil && float64(whole) == n {
		v.text = strconv.AppendUint(nil, whole, 10)
	}
	return literal(e, numbers, v)
}

func (c *comparison) operand(e *expr.Expr) (operand, error) {
	switch {
	case e.Op == expr.Number:
		return numberLiteral(e, e.Number, e.Word), nil
	case e.Op == expr.Negate && e.Args[0].Op == expr.Number:
		return numberLiteral(e, -e.Args[0].Number, "-"+e.Args[0].Word), nil
	case e.Op == expr.Text:
		return literal(e, texts|anyText, value{form: leaf, text: []byte(e.Word)}), nil
	case e.Op == expr.Name && (strings.EqualFold(e.Word, "true") || strings.EqualFold(e.Word, "false")):
		return literal(e, booleans, boolean(strings.EqualFold(e.Word, "true"))), nil
	case e.Op == expr.Name && e.Word == "null":
		return operand{}, errors.New("there is no null to compare with; write !MEMBER for a member that is null or absent")
	case isMember(e):
		s, o, err := c.member(e)
		s = c.each(s, o.path)
		o.leaf = func(l *line) value { return l.leaf(&s.value) }
		return o, err
	case e.Op == expr.Call && e.Word == "count":
		return c.count(e)
	}
	return c.arithmetic(e)
}

func isMember(e *expr.Expr) bool {
	return e.Op == expr.Name || e.Op == expr.Member || e.Op == expr.Index
}

// member gives the last step of a path, which leaves a list whole.
func (c *comparison) member(e *expr.Expr) (*step, operand, error) {
	s, path, err := c.follow(e)
	if err != nil {
		return nil, operand{}, err
	}
	found := c.find(path)
	if found == nil {
		return nil, operand{}, c.missing(path)
	}
	c.paths = append(c.paths, path)
	return s, operand{Expr: e, shape: found, path: path}, nil
}

// each goes on from a step to its items. The step is nil after an error.
func (c *comparison) each(s *step, path []string) *step {
	if s == nil {
		return nil
	}
	if s.from == nil && !slices.Contains(c.ranged, s.name) {
		c.ranged = append(c.ranged, s.name)
	}
	before := len(c.steps)
	items := c.steps.add(step{from: s, move: toEach})
	if found := c.find(path); len(c.steps) > before && s.move == byName && found != nil && found.sort&lists != 0 {
		c.lists++
	}
	return items
}

func (c *comparison) follow(e *expr.Expr) (s *step, path []string, err error) {
	if e.Op == expr.Name {
		return c.steps.add(step{name: e.Word}), []string{e.Word}, nil
	}
	if !isMember(e) {
		return nil, nil, fmt.Errorf("%s has no members", e.Source)
	}
	if s, path, err = c.follow(e.Args[0]); err != nil {
		return nil, nil, err
	}
	if e.Op == expr.Member {
		return c.steps.add(step{from: c.each(s, path), name: e.Word}), append(path, e.Word), nil
	}
	index, err := strconv.Atoi(e.Args[1].Source)
	if err != nil {
		return nil, nil, fmt.Errorf("%s is no index; write 0 for the first item, or -1 for the last", e.Args[1].Source)
	}
	if list := c.find(path); list != nil && (list.sort&lists == 0 || s.move == byIndex) {
		return nil, nil, fmt.Errorf("%s is not a list", e.Args[0].Source)
	}
	return c.steps.add(step{from: s, move: byIndex, index: index}), path, nil
}

func (c *comparison) count(e *expr.Expr) (operand, error) {
	if len(e.Args) != 1 || !isMember(e.Args[0]) {
		return operand{}, errors.New("count takes one list, as in count(units)")
	}
	s, list, err := c.member(e.Args[0])
	if err == nil && list.sort&lists == 0 {
		err = fmt.Errorf("%s is not a list", list.Source)
	}
	s = c.steps.add(step{from: s, move: byCount})
	return operand{Expr: e, shape: &shape{sort: numbers}, leaf: func(*line) value { return s.value }}, err
}

func calculation(e *expr.Expr) func(a, b float64) float64 {
	switch e.Op {
	case expr.Add:
		return func(a, b float64) float64 { return a + b }
	case expr.Subtract:
		return func(a, b float64) float64 { return a - b }
	case expr.Multiply:
		return func(a, b float64) float64 { return a * b }
	case expr.Quotient:
		return func(a, b float64) float64 { return a / b }
	case expr.Divide:
		return func(a, b float64) float64 { return math.Floor(a / b) }
	case expr.BitAnd:
		return func(a, b float64) float64 { return float64(int64(a) & int64(b)) }
	case expr.Negate:
		return func(a, _ float64) float64 { return -a }
	case expr.Call:
		if e.Word == "abs" && len(e.Args) == 1 {
			return func(a, _ float64) float64 { return math.Abs(a) }
		}
	}
	return nil
}

func (c *comparison) arithmetic(e *expr.Expr) (operand, error) {
	calculate := calculation(e)
	if calculate == nil && e.Op == expr.Call {
		return operand{}, fmt.Errorf("%s is not known; the functions are abs(NUMBER) and count(LIST)", e.Source)
	} else if calculate == nil {
		return operand{}, fmt.Errorf("%s is a condition, and has no value; join conditions with && or ||", e.Source)
	}
	args := [2]operand{1: literal(e, numbers, number(0))}
	for i, arg := range e.Args {
		var err error
		if args[i], err = c.operand(arg); err != nil {
			return operand{}, err
		}
		if args[i].sort&numbers == 0 {
			return operand{}, fmt.Errorf("%s, and %s needs a number", args[i].describe(), e.Source)
		}
	}
	return operand{Expr: e, shape: &shape{sort: numbers}, leaf: func(l *line) value {
		a, b := args[0].leaf(l), args[1].leaf(l)
		if !a.hasNumber || !b.hasNumber {
			return value{}
		}
		return number(calculate(a.number, b.number))
	}}, nil
}
