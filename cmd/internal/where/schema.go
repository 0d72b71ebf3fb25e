package where

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/cmd/internal/filter"
)

// A schema says which members the lines of some messages can have.
type schema struct {
	messages []*builds.Message
	// common is what any line can have, and own is filled in as it is needed.
	common shape
	own    map[*builds.Message]*shape
}

func newSchema(messages []*builds.Message) *schema {
	s := &schema{messages: messages, own: map[*builds.Message]*shape{}}
	hasUnit := slices.ContainsFunc(messages, func(m *builds.Message) bool { return m.About != layout.AboutNone || m == builds.Unknown })
	for _, m := range lineMembers {
		if m.name != "unit" || hasUnit {
			addMember(&s.common, m)
		}
	}
	s.common.member(layout.Unread.Name).add(layout.Unread)
	return s
}

func (s *schema) shapeOf(m *builds.Message) *shape {
	if s.own[m] == nil {
		s.own[m] = new(shape)
		s.own[m].addMessage(m)
	}
	return s.own[m]
}

// mayHave is a quick test, which spares most messages the compiling of their layouts.
func mayHave(m *builds.Message, name string) bool {
	return slices.Contains(m.FieldNames(), name) || len(annotate.Fields(m)) > 0 ||
		m == builds.Replication || m == builds.ChampionStats || name == "unusedBits"
}

// in gives what a path can lead to in one message's line, or nil.
func (s *schema) in(m *builds.Message, path []string) (found *shape) {
	if found = s.common.follow(path); !mayHave(m, path[0]) {
		return found
	}
	return either(found, s.shapeOf(m).follow(path))
}

func (s *shape) follow(path []string) *shape {
	for _, name := range path {
		if s = s.members[name]; s == nil {
			break
		}
	}
	return s
}

// either keeps only enough of the members to name them.
func either(a, b *shape) *shape {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	both := &shape{a.sort | b.sort, slices.Concat(a.names, b.names), map[string]*shape{}}
	maps.Copy(both.members, a.members)
	maps.Copy(both.members, b.members)
	return both
}

// find gives what a path can lead to in any of the lines.
func (s *schema) find(path []string) (found *shape) {
	found = s.common.follow(path)
	for _, m := range s.messages {
		if mayHave(m, path[0]) {
			found = either(found, s.shapeOf(m).follow(path))
		}
	}
	return found
}

// missing is the error for a path that leads nowhere.
func (s *schema) missing(path []string) error {
	whose := "no message has the"
	if len(s.messages) == 1 {
		whose = s.messages[0].Name + " has no"
	} else if len(s.messages) < len(builds.Messages()) {
		whose = "none of the selected messages has the"
	}
	return fmt.Errorf("%s member %s%s", whose, strings.Join(path, "."), s.advice(path))
}

// advice offers the same name in another place, or else a near name, or else the few names that there are.
func (s *schema) advice(path []string) string {
	all := s.common.appendPaths(nil, "")
	for _, m := range s.messages {
		all = s.shapeOf(m).appendPaths(all, "")
	}
	slices.SortFunc(all, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	all = slices.Compact(all)
	for from := range path {
		tail := "." + strings.Join(path[from:], ".")
		if i := slices.IndexFunc(all, func(known string) bool {
			return strings.HasSuffix("."+known, tail) && (from == 0 || strings.HasPrefix(known, path[0]))
		}); i >= 0 {
			return "; did you mean " + all[i] + "?"
		}
	}
	known := len(path) - 1
	for known > 0 && s.find(path[:known]) == nil {
		known--
	}
	if known == 0 {
		return filter.Choices(path[0], all)
	}
	holder := strings.Join(path[:known], ".")
	names := slices.Sorted(maps.Keys(s.find(path[:known]).members))
	if len(names) == 0 {
		return "; " + holder + " has no members"
	}
	return filter.Choices(path[known], names)
}

func (s *shape) appendPaths(paths []string, prefix string) []string {
	for name, member := range s.members {
		paths = member.appendPaths(append(paths, prefix+name), prefix+name+".")
	}
	return paths
}
