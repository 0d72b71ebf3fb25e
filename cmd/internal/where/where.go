// Package where selects messages by a condition on the members of their JSON
// lines. It reads the decoded tree, and writes no JSON. docs/filters.md is its manual.
package where

import (
	"errors"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/builds/layout/expr"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A Condition is a compiled expression. It is not safe for concurrent use.
type Condition struct {
	// Messages are those of the candidates for which it can hold.
	Messages builds.Set

	holds func(*line) bool
	line  line
	// ranged are the names of the lists whose items it looks at one by one.
	ranged []string
	failed []int
}

// Compile checks an expression against the messages that it will be asked about.
func Compile(source string, candidates []*builds.Message) (*Condition, error) {
	parsed, err := expr.Parse(source)
	if err != nil {
		return nil, err
	}
	c := compiler{schema: newSchema(candidates)}
	t, err := c.test(parsed)
	if err != nil {
		return nil, err
	}
	possible := slices.DeleteFunc(slices.Clone(candidates), func(m *builds.Message) bool { return t.in(m) == never })
	if len(possible) == 0 {
		return nil, errors.New("it can hold for no message: none of those selected has all that it asks for")
	}
	return &Condition{Messages: builds.SetOf(possible...), holds: t.holds, ranged: c.ranged}, nil
}

// Holds says whether the condition holds for what is not hidden of an event.
func (c *Condition) Holds(e *match.Event) bool { return c.holdsFor(e, noPlace, noPlace) }

func (c *Condition) holdsFor(e *match.Event, list, item int) bool {
	l := &c.line
	l.Event, l.onlyList, l.onlyItem, l.texts = e, list, item, l.texts[:0]
	return c.holds(l)
}

// Narrow is Holds, but a list of units that the condition looks into needs a unit for which it holds alone. The others are hidden.
func (c *Condition) Narrow(e *match.Event) bool {
	if !c.Holds(e) {
		return false
	}
	c.failed = c.failed[:0]
	for list := range e.Members(layout.Root) {
		if n := &e.Nodes[list]; n.Type != tables.List || n.Span == 0 || !e.Nodes[list+1].Entry || !slices.Contains(c.ranged, n.Name) {
			continue
		}
		left := false
		for item := range e.Members(list) {
			if !e.Nodes[item].Hidden && c.holdsFor(e, list, item) {
				left = true
			} else {
				c.failed = append(c.failed, item)
			}
		}
		if !left {
			return false
		}
	}
	for _, item := range c.failed {
		e.Nodes[item].Hidden = true
	}
	return true
}
