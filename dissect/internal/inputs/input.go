// Package inputs is the first step: it opens files, folders and pipes, tells captures from
// recordings, and takes what they hold through ENet to the hand-over.
package inputs

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/riftcap/riftcap/dissect/replay"
)

// An Input is a capture or a replay, recognised by its content.
type Input struct {
	// Name opens the input's errors, and is its connections' Source.Name.
	Name string
	// Open is nil for a spectator folder. If what it gives has ReadAt and Stat, as
	// a file does, a replay is read in place and not held in memory.
	Open func() (io.ReadCloser, error)

	// Independent is set by [Expand] for all but captures and pipes. Such an input can be read on its own and at
	// the same time as others. The rest may be parts of one capture, and must be read together.
	Independent bool
	// Collected is set by [Expand] for a file that it found in a folder, and for a zip of several matches.
	Collected bool
	// Size is set by [Expand] to the bytes on disk, or to 0 for a pipe.
	Size int64

	// The paths of folder's members are below root.
	folder *replay.Folder
	root   string
}

// File is the input in a file. For folders there is [Expand].
func File(path string) Input {
	return Input{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

// Stream is the input that r gives. It is not closed.
func Stream(name string, r io.Reader) Input {
	return Input{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

// OpenedBy is an input from [Expand] whose files are opened by another function, which may count their bytes.
func (i Input) OpenedBy(open func(path string) (io.ReadCloser, error)) Input {
	if i.folder == nil {
		i.Open = func() (io.ReadCloser, error) { return open(i.Name) }
		return i
	}
	folder := *i.folder
	folder.Segments = slices.Clone(folder.Segments)
	for n, m := range folder.Segments {
		folder.Segments[n].Open = func() (io.ReadCloser, error) { return open(filepath.Join(i.root, filepath.FromSlash(m.Path))) }
	}
	i.folder = &folder
	return i
}
