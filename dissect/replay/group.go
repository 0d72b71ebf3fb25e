package replay

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// maxSpread is how many directories above its files a match's parts are looked for.
const maxSpread = 32

// Group finds the spectator folders among the files of a tree, and gives the files that belong to none.
// A match's chunks, key frames and JSON may lie in different directories, and a tree may hold many matches.
func Group(members []Member) (folders []*Folder, others []Member) {
	// Other JSON is not even opened where there are no chunks.
	if !slices.ContainsFunc(members, func(m Member) bool { return NamesSegment(m.Path) }) {
		return nil, members
	}
	var groups []*group
	byDirectory := map[string]*group{}
	for _, m := range members {
		segment, isSegment := segmentNamed(m.Path)
		if !isSegment && m.description() == nil {
			others = append(others, m)
			continue
		}
		dir := path.Dir(m.Path)
		g := byDirectory[dir]
		if g == nil {
			g = &group{Folder: Folder{Path: dir}, sizes: map[segmentID]int64{}}
			byDirectory[dir], groups = g, append(groups, g)
		}
		if isSegment {
			g.Segments, g.sizes[segmentID{segment.ID, segment.KeyFrame}] = append(g.Segments, m), m.Size
			g.hasChunks = g.hasChunks || !segment.KeyFrame
		} else {
			g.JSON = append(g.JSON, m)
		}
	}
	for _, g := range joinBelow(groups, 0) {
		if len(g.Segments) > 0 {
			folders = append(folders, &g.Folder)
		} else {
			others = append(others, g.JSON...)
		}
	}
	return folders, others
}

type segmentID struct {
	id       uint32
	keyFrame bool
}

// A group is files that are known to be of one match.
type group struct {
	Folder
	sizes     map[segmentID]int64
	hasChunks bool
}

// joinBelow joins groups whose paths agree in so many directories, from the deepest up.
func joinBelow(groups []*group, depth int) []*group {
	if len(groups) < 2 || depth > maxSpread {
		return groups
	}
	var (
		joined []*group
		order  []string
		dir    string
	)
	children := map[string][]*group{}
	for _, g := range groups {
		steps := strings.SplitN(g.Path, "/", depth+2)
		if dir = path.Clean(strings.Join(steps[:min(depth, len(steps))], "/")); len(steps) <= depth || g.Path == "." {
			joined = append(joined, g)
			continue
		}
		if children[steps[depth]] == nil {
			order = append(order, steps[depth])
		}
		children[steps[depth]] = append(children[steps[depth]], g)
	}
	for _, name := range order {
		joined = append(joined, joinBelow(children[name], depth+1)...)
	}
	return join(joined, dir)
}

// join makes one match of all the groups under a directory, unless anything suggests that they are several.
func join(groups []*group, dir string) []*group {
	if len(groups) < 2 {
		return groups
	}
	var withChunks int
	// covered says that a JSON lies above or beside all the chunks, and so speaks for them all.
	var covered bool
	described := map[string]bool{}
	for _, g := range groups {
		for _, m := range g.JSON {
			if described[path.Base(m.Path)] {
				return groups
			}
			described[path.Base(m.Path)] = true
			covered = covered || !g.hasChunks || path.Dir(m.Path) == dir
		}
		if g.hasChunks {
			withChunks++
		}
	}
	if withChunks > 1 && !covered {
		return groups
	}
	all := &group{Folder: Folder{Path: dir}, sizes: map[segmentID]int64{}, hasChunks: withChunks > 0}
	for _, g := range groups {
		for id, size := range g.sizes {
			if other, both := all.sizes[id]; both && other != size {
				return groups
			}
		}
		maps.Copy(all.sizes, g.sizes)
		all.Segments, all.JSON = append(all.Segments, g.Segments...), append(all.JSON, g.JSON...)
	}
	return []*group{all}
}
