package where

import (
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout/expr"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// A verdict is what a message's kind alone says of a test.
type verdict int8

const (
	never verdict = iota - 1
	maybe
	always
)

// A test is a compiled condition.
type test struct {
	holds func(*line) bool
	in    func(*builds.Message) verdict
}

type compiler struct {
	*schema
	ranged []string
}

func (c *compiler) test(e *expr.Expr) (test, error) {
	if e.Op != expr.Not && e.Op != expr.And && e.Op != expr.Or {
		return c.comparison(e)
	}
	var args [2]test
	for i, arg := range e.Args {
		var err error
		if args[i], err = c.test(arg); err != nil {
			return test{}, err
		}
	}
	switch a, b := args[0], args[1]; e.Op {
	case expr.Not:
		return test{func(l *line) bool { return !a.holds(l) }, func(m *builds.Message) verdict { return -a.in(m) }}, nil
	case expr.And:
		return test{
			func(l *line) bool { return a.holds(l) && b.holds(l) },
			func(m *builds.Message) verdict { return min(a.in(m), b.in(m)) },
		}, nil
	default:
		return test{
			func(l *line) bool { return a.holds(l) || b.holds(l) },
			func(m *builds.Message) verdict { return max(a.in(m), b.in(m)) },
		}, nil
	}
}

func (c *compiler) comparison(e *expr.Expr) (test, error) {
	part := &comparison{compiler: c}
	check, err := part.check(e)
	if err == nil && part.lists > maxLists {
		err = fmt.Errorf("%s combines the items of more than %d lists", e.Source, maxLists)
	}
	holds := func(l *line) bool { return part.steps.satisfy(l, check) }
	return test{holds, func(m *builds.Message) verdict {
		if slices.ContainsFunc(part.paths, func(path []string) bool { return c.in(m, path) == nil }) {
			return never
		}
		if mayHave(m, "message") && c.shapeOf(m).members["message"] != nil ||
			slices.ContainsFunc(part.paths, func(path []string) bool { return path[0] != "message" }) {
			return maybe
		}
		// It asks for nothing but the message's name.
		if holds(&line{Event: &match.Event{Message: &dissect.Message{Type: m}}, onlyList: noPlace}) {
			return always
		}
		return never
	}}, err
}
