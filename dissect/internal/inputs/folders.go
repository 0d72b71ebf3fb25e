package inputs

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/replay"
)

// ErrNothingInFolder is the error of an input that is a folder without captures or replays.
var ErrNothingInFolder = errors.New("the folder holds no capture or replay")

// Expand turns paths into inputs, in the order given. A folder stands for the captures
// and replays in it, at any depth and in natural order, and passedOver counts its other
// files. A spectator folder is one input, and so are chunks of one folder that are named
// one after another. What cannot be opened becomes an input that fails when it is read.
func Expand(paths ...string) (inputs []Input, passedOver int) {
	for len(paths) > 0 {
		name, taken := paths[0], 1
		info, err := os.Stat(name)
		switch {
		case err == nil && info.IsDir():
			found, others := expandFolder(name, info)
			inputs, passedOver = append(inputs, found...), passedOver+others
		case err != nil || !info.Mode().IsRegular():
			inputs = append(inputs, File(name))
		case replay.NamesSegment(filepath.ToSlash(name)):
			var chunks Input
			chunks, taken = namedChunks(paths)
			inputs = append(inputs, chunks)
		default:
			file, _ := inspect(name, info.Size())
			inputs = append(inputs, file)
		}
		paths = paths[taken:]
	}
	return inputs, passedOver
}

// inspect looks at the start of a regular file. One that cannot be read counts as ours, so that its fault is reported.
func inspect(name string, size int64) (input Input, ours bool) {
	input = File(name)
	input.Size = size
	r, err := os.Open(name)
	if err != nil {
		return failing(name, err), true
	}
	defer func() { _ = r.Close() }()
	if _, recordings := replayInPlace(name, r); recordings > 0 {
		input.Independent, input.Collected = true, recordings > 1
		return input, true
	}
	stream := capture.NewStream(context.Background(), r, nil)
	defer func() { _ = stream.Close() }()
	if isCapture(stream) {
		return input, true
	}
	// Only what was packed is left to recognise. A zip that is not has been looked into above.
	file, _ := replay.Stream(name, stream)
	raw := make([]byte, magicSize)
	n, _ := r.ReadAt(raw, 0)
	input.Independent = true
	return input, !bytes.HasPrefix(file.Head(), raw[:n]) && file.Recognised()
}

func expandFolder(root string, info fs.FileInfo) (inputs []Input, passedOver int) {
	tree := folderTree{root: root}
	tree.list(".", []fs.FileInfo{info})
	folders, others := replay.Group(tree.files)
	inputs, passedOver = tree.faults, tree.special
	for _, folder := range folders {
		inputs = append(inputs, folderInput(tree.name(folder.Path), root, folder))
	}
	for _, m := range others {
		if input, ours := inspect(tree.name(m.Path), m.Size); ours {
			input.Collected = true
			inputs = append(inputs, input)
		} else {
			passedOver++
		}
	}
	if len(inputs) == 0 {
		inputs = append(inputs, failing(root, ErrNothingInFolder))
	}
	slices.SortStableFunc(inputs, func(a, b Input) int { return replay.NaturalOrder(filepath.ToSlash(a.Name), filepath.ToSlash(b.Name)) })
	return inputs, passedOver
}

func folderInput(name, root string, folder *replay.Folder) Input {
	input := Input{Name: name, Independent: true, folder: folder, root: root}
	for _, m := range folder.Segments {
		input.Size += m.Size
	}
	return input
}

func failing(name string, err error) Input {
	return Input{Name: name, Independent: true, Open: func() (io.ReadCloser, error) { return nil, err }}
}

// namedChunks makes one input of the chunks and key frames with which paths begins,
// as a shell gives them for game/*.chunk. The JSON beside them supplies the key.
func namedChunks(paths []string) (input Input, taken int) {
	dir, descriptions := filepath.Dir(paths[0]), []string{"meta.json", "info.json"}
	var members []replay.Member
	for _, name := range paths {
		info, err := os.Stat(name)
		isSegment := replay.NamesSegment(filepath.ToSlash(name))
		if err != nil || !info.Mode().IsRegular() || filepath.Dir(name) != dir || !isSegment && !slices.Contains(descriptions, filepath.Base(name)) {
			break
		}
		if taken++; isSegment {
			members = append(members, fileMember(filepath.ToSlash(name), name, info))
		}
	}
	folder := &replay.Folder{Path: ".", Segments: members}
	for _, base := range descriptions {
		name := filepath.Join(dir, base)
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			folder.JSON = append(folder.JSON, fileMember(base, name, info))
		}
	}
	if len(members) > 1 {
		return folderInput(dir, "", folder), taken
	}
	return folderInput(paths[0], "", folder), max(taken, 1)
}

func fileMember(slashed, name string, info fs.FileInfo) replay.Member {
	return replay.Member{Path: slashed, Size: info.Size(), Open: File(name).Open}
}

// A folderTree lists the files below a folder.
type folderTree struct {
	root   string
	files  []replay.Member
	faults []Input
	// special counts pipes, devices and broken links.
	special int
}

func (t *folderTree) name(below string) string {
	return filepath.Join(t.root, filepath.FromSlash(below))
}

// list follows links, except to a directory that it is already inside.
func (t *folderTree) list(dir string, inside []fs.FileInfo) {
	entries, err := os.ReadDir(t.name(dir))
	if err != nil {
		t.faults = append(t.faults, failing(t.name(dir), err))
	}
	for _, entry := range entries {
		below := path.Join(dir, entry.Name())
		switch info, err := os.Stat(t.name(below)); {
		case err == nil && info.Mode().IsRegular():
			t.files = append(t.files, fileMember(below, t.name(below), info))
		case err != nil || !info.IsDir():
			t.special++
		case !slices.ContainsFunc(inside, func(above fs.FileInfo) bool { return os.SameFile(above, info) }):
			t.list(below, append(inside, info))
		}
	}
}
