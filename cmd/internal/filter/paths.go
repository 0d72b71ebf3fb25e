package filter

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
)

// A path names a field from the top of a body, as in movements[0].unit. A list's index may be empty or left out, for any item.

func isPath(name string) bool { return strings.ContainsAny(name, ".[") }

var listIndex = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\d*\]`) })

// withoutIndices gives movements.unit for movements[0].unit.
func withoutIndices(path string) string { return listIndex().ReplaceAllString(path, "") }

// pathsOf lists the paths that a message's fields have in any build, without indices.
func pathsOf(m *builds.Message) (paths []string) {
	var last *layout.Layout
	for _, p := range builds.Patches() {
		if l := m.Layout(p); l != nil && l != last {
			for _, field := range l.Outline() {
				paths = append(paths, withoutIndices(field.Path))
			}
			last = l
		}
	}
	return paths
}

// hasPath compiles a message's layouts only if it has the path's first name.
func hasPath(m *builds.Message, path string) bool {
	bare := withoutIndices(path)
	first, _, _ := strings.Cut(bare, ".")
	return containsFold(m.FieldNames(), first) && containsFold(pathsOf(m), bare)
}

func containsFold(names []string, typed string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, typed) })
}

// pathFits says whether a typed path names the field that has another. It does not allocate.
func pathFits(typed string, path []byte) bool {
	for i := 0; i < len(path); i++ {
		if (path[i] == '.' || bytes.HasPrefix(path[i:], []byte("[]"))) && strings.HasPrefix(typed, "[") {
			// The path is a definition's, which stands for every item.
			_, typed, _ = strings.Cut(typed, "]")
		}
		if path[i] == '[' && (!strings.HasPrefix(typed, "[") || strings.HasPrefix(typed, "[]")) {
			typed = strings.TrimPrefix(typed, "[]")
			i += slices.Index(path[i:], ']')
			continue
		}
		// The bit sets a letter in lower case, and keeps the other characters of a path apart.
		const lower = 'a' - 'A'
		if typed == "" || typed[0]|lower != path[i]|lower {
			return false
		}
		typed = typed[1:]
	}
	return typed == "" || typed == "[]"
}
