package builds

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/riftcap/riftcap/builds/layout"
)

// Layouts are those that a message's body may follow in the build: none if it is
// not described, and several only if the build is a range. The newest comes first.
func (b *Build) Layouts(m *Message) layout.Layouts {
	if known := b.layouts[m.Index].Load(); known != nil {
		return *known
	}
	all := m.layoutsIn(b.Span)
	b.layouts[m.Index].Store(&all)
	return all
}

func (m *Message) layoutsIn(s Span) (all layout.Layouts) {
	for _, p := range slices.Backward(Patches()) {
		if !s.has(p) {
			continue
		}
		if l := m.Layout(p); l != nil && !slices.Contains(all, l) {
			all = append(all, l)
		}
	}
	return all
}

// Forms has a layout for each form that the message's own fields take over the
// builds. It is for finding a field in a body whose build is not known yet.
func (m *Message) Forms() (all layout.Layouts) {
	for _, builds := range m.Ranges() {
		for s := range spans(builds) {
			all = append(all, m.Layout(s.From))
			break
		}
	}
	return all
}

// VersionOffsets are where ClientVersion or VersionSync has its text, in the bodies of each form.
func VersionOffsets(m *Message) []int { return versionOffsets()[m] }

var versionOffsets = sync.OnceValue(func() map[*Message][]int {
	offsets := map[*Message][]int{}
	for _, m := range []*Message{ClientVersion, VersionSync} {
		for _, l := range m.Forms() {
			// The fields before the text have one size, whatever they hold.
			var blank layout.Tree
			_ = l.Decode(&blank, make([]byte, 2*l.Size))
			place, _ := blank.Find(layout.Root, "text")
			offsets[m] = append(offsets[m], int(blank.Nodes[place].Start))
		}
	}
	return offsets
})

// compiledLayouts lets the patches in which a message has one form share one layout.
type compiledLayouts struct {
	sync.Mutex
	byForm map[string]*layout.Layout
}

// Layout is the message's layout in a patch, or nil if its body is not described there.
func (m *Message) Layout(p Patch) *layout.Layout {
	form := m.Form(p.Within)
	if form == "" {
		return nil
	}
	c := &m.compiled
	c.Lock()
	defer c.Unlock()
	if c.byForm == nil {
		c.byForm = map[string]*layout.Layout{}
	}
	if c.byForm[form] == nil {
		c.byForm[form] = must(m.Compile(p.Within))
	}
	return c.byForm[form]
}

// Within says whether the patch is among builds that are written as "1.0.0.126 3.01-4.20".
func (p Patch) Within(builds string) bool {
	for s := range spans(builds) {
		if s.has(p) {
			return true
		}
	}
	return false
}

func spans(builds string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for word := range strings.SplitSeq(builds, " ") {
			first, last, isRange := strings.Cut(word, "-")
			if !isRange {
				last = first
			}
			if !yield(span(first, last)) {
				return
			}
		}
	}
}
