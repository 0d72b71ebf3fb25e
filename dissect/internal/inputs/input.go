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
	// Collected is set by [Expand] for a file that it found in a folder or among several in a zip.
	Collected bool
	// Size is set by [Expand] to the bytes on disk, or to 0 for a pipe.
	Size int64

	// root is the folder that the paths of folder's members are below, or the zip that holds them or zipped.
	folder *replay.Folder
	zipped *replay.ZipEntry
	root   string
	// reopen is Open for a file in a zip, without what OpenedBy adds.
	reopen func() (io.ReadCloser, error)
	// depth counts the zips around the input, and several says that it is a zip of several inputs.
	depth   int
	several bool
}

func openFile(path string) (io.ReadCloser, error) { return os.Open(path) }

// File is the input in a file. For folders there is [Expand].
func File(path string) Input {
	return Input{Name: path, Open: func() (io.ReadCloser, error) { return openFile(path) }}
}

// Stream is the input that r gives. It is not closed.
func Stream(name string, r io.Reader) Input {
	return Input{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

// OpenedBy is an input from [Expand] whose files are opened by another function, which may count their bytes.
// What that gives for a zip must have ReadAt.
func (i Input) OpenedBy(open func(path string) (io.ReadCloser, error)) Input {
	opener := func(path string, entry *replay.ZipEntry) func() (io.ReadCloser, error) {
		if root := i.root; entry != nil {
			return func() (io.ReadCloser, error) { return openEntry(open, root, entry) }
		}
		return func() (io.ReadCloser, error) { return open(path) }
	}
	if i.folder == nil {
		i.Open = opener(i.Name, i.zipped)
		return i
	}
	folder := replay.Folder{Path: i.folder.Path, Segments: slices.Clone(i.folder.Segments), JSON: slices.Clone(i.folder.JSON)}
	for _, members := range [][]replay.Member{folder.Segments, folder.JSON} {
		for n, m := range members {
			members[n].Open = opener(filepath.Join(i.root, filepath.FromSlash(m.Path)), m.InZip)
		}
	}
	i.folder = &folder
	return i
}
