package layout

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds/layout/expr"
	"github.com/riftcap/riftcap/tables"
)

// An expression computes a size, a count or a condition from the fields read so far. False is 0.
type expression func(*Tree) int64

func truth(is bool) int64 {
	if is {
		return 1
	}
	return 0
}

// expression gives nil for an empty source.
func (c *compiler) expression(source string) (expression, error) {
	if source == "" {
		return nil, nil
	}
	parsed, err := expr.Parse(source)
	if err != nil {
		return nil, err
	}
	return c.evaluator(parsed)
}

func (c *compiler) evaluator(e *expr.Expr) (expression, error) {
	switch {
	case e.Op == expr.Number:
		return func(*Tree) int64 { return int64(e.Number) }, nil
	case e.Op == expr.Name:
		return c.variable(e.Word)
	case e.Op == expr.Index:
		return c.item(e)
	case e.Op == expr.In, e.Op == expr.Equal && e.Args[1].Op == expr.Text:
		return c.oneOf(e.Args[0], e.Args[1:], !e.Negated)
	case e.Op == expr.NotEqual && e.Args[1].Op == expr.Text:
		return c.oneOf(e.Args[0], e.Args[1:], false)
	}
	var args [2]expression
	for i, arg := range e.Args[:min(len(e.Args), len(args))] {
		var err error
		if args[i], err = c.evaluator(arg); err != nil {
			return nil, err
		}
	}
	if f := operation(e, args[0], args[1]); f != nil {
		return f, nil
	}
	return nil, errors.New("a layout has no such operation")
}

func operation(e *expr.Expr, a, b expression) expression {
	switch e.Op {
	case expr.Not:
		return func(t *Tree) int64 { return truth(a(t) == 0) }
	case expr.And:
		return func(t *Tree) int64 { return truth(a(t) != 0 && b(t) != 0) }
	case expr.Or:
		return func(t *Tree) int64 { return truth(a(t) != 0 || b(t) != 0) }
	case expr.Equal:
		return func(t *Tree) int64 { return truth(a(t) == b(t)) }
	case expr.NotEqual:
		return func(t *Tree) int64 { return truth(a(t) != b(t)) }
	case expr.Less:
		return func(t *Tree) int64 { return truth(a(t) < b(t)) }
	case expr.Greater:
		return func(t *Tree) int64 { return truth(a(t) > b(t)) }
	case expr.LessOrEqual:
		return func(t *Tree) int64 { return truth(a(t) <= b(t)) }
	case expr.GreaterOrEqual:
		return func(t *Tree) int64 { return truth(a(t) >= b(t)) }
	case expr.Add:
		return func(t *Tree) int64 { return a(t) + b(t) }
	case expr.Subtract:
		return func(t *Tree) int64 { return a(t) - b(t) }
	case expr.Multiply:
		return func(t *Tree) int64 { return a(t) * b(t) }
	case expr.Divide:
		return func(t *Tree) int64 { return a(t) / max(b(t), 1) }
	case expr.Call:
		if e.Word == "min" && len(e.Args) == 2 {
			return func(t *Tree) int64 { return min(a(t), b(t)) }
		}
	}
	return nil
}

func (c *compiler) variable(name string) (expression, error) {
	switch name {
	case "left":
		return func(t *Tree) int64 { return int64(len(t.Body) - t.at) }, nil
	case "index":
		return func(t *Tree) int64 { return t.index }, nil
	}
	for _, s := range slices.Backward(c.scope) {
		if bit := slices.Index(s.field.Names, name); bit >= 0 && s.field.Type == tables.Flags {
			slot := c.slotOf(s)
			return func(t *Tree) int64 { return t.slots[slot] >> bit & 1 }, nil
		}
	}
	s, err := c.earlier(name)
	if err != nil {
		return nil, err
	}
	if s.action != readFixed && s.action != readSigned && s.action != compute {
		return nil, fmt.Errorf("%s is not a number", name)
	}
	slot := c.slotOf(s)
	return func(t *Tree) int64 { return t.slots[slot] }, nil
}

func (c *compiler) earlier(name string) (*step, error) {
	for _, s := range slices.Backward(c.scope) {
		if s.field.Name == name {
			return s, nil
		}
	}
	return nil, fmt.Errorf("no field %q comes before it", name)
}

func (c *compiler) slotOf(s *step) int {
	if s.slot == 0 {
		s.slot = c.layout.slots
		c.layout.slots++
	}
	return s.slot
}

// item compiles list[n] for a list of numbers, whose slot holds the place of its node. A fraction is rounded up.
func (c *compiler) item(e *expr.Expr) (expression, error) {
	list, listErr := c.earlier(e.Args[0].Word)
	index, indexErr := c.evaluator(e.Args[1])
	if err := errors.Join(listErr, indexErr); err != nil {
		return nil, err
	}
	if list.action != readList || list.condition != nil || list.members[0].action > readSigned {
		return nil, fmt.Errorf("%s is not a list of numbers", list.field.Name)
	}
	slot := c.slotOf(list)
	return func(t *Tree) int64 {
		items, i := t.Inside(int(t.slots[slot])), index(t)
		if i < 0 || i >= int64(len(items)) {
			return 0
		}
		return int64(math.Ceil(items[i].Number()))
	}, nil
}

// oneOf compiles a test of an enumerated field against names. A name that the build lacks never matches.
func (c *compiler) oneOf(field *expr.Expr, names []*expr.Expr, wanted bool) (expression, error) {
	s, err := c.earlier(field.Word)
	if err != nil {
		return nil, err
	}
	slot, among := c.slotOf(s), make([]bool, len(s.field.Names))
	for _, name := range names {
		if name.Op != expr.Text {
			return nil, errors.New("the names of values go in double quotes")
		}
		for value, label := range s.field.Names {
			among[value] = among[value] || label == name.Word
		}
	}
	return func(t *Tree) int64 {
		value := uint64(t.slots[slot])
		return truth((value < uint64(len(among)) && among[value]) == wanted)
	}, nil
}
