package inputs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/dissect/replay"
)

// ErrNothingInFolder is the error of an input that is a folder without captures or replays.
var ErrNothingInFolder = errors.New("the folder holds no capture or replay")

// Expand turns paths into inputs, in the order given. A folder stands for the captures
// and replays in it, at any depth and in natural order, and passedOver counts its other
// files. A spectator folder is one input, and so are chunks of one folder that are named
// one after another. What cannot be opened becomes an input that fails when it is read.
func Expand(paths ...string) (inputs []Input, passedOver int) {
	x := expansion{ctx: context.Background()}
	for len(paths) > 0 {
		name, taken := paths[0], 1
		info, err := os.Stat(name)
		switch {
		case err == nil && info.IsDir():
			inputs = append(inputs, x.folder(name, info)...)
		case err != nil || !info.Mode().IsRegular():
			inputs = append(inputs, File(name))
		case replay.NamesSegment(filepath.ToSlash(name)):
			var chunks Input
			chunks, taken = namedChunks(paths)
			inputs = append(inputs, chunks)
		default:
			found, _ := x.inspect(fileInput(name, info.Size()))
			inputs = append(inputs, found...)
		}
		paths = paths[taken:]
	}
	return inputs, x.passedOver
}

func (x *expansion) folder(root string, info fs.FileInfo) []Input {
	tree := folderTree{root: root}
	tree.list(".", []fs.FileInfo{info})
	x.passedOver += tree.special
	inputs := append(x.among(tree.files, func(m replay.Member, folder *replay.Folder) Input {
		if folder != nil {
			return folderInput(tree.name(m.Path), root, folder)
		}
		return fileInput(tree.name(m.Path), m.Size)
	}), tree.faults...)
	if len(inputs) == 0 {
		return []Input{failing(root, ErrNothingInFolder)}
	}
	return inputs
}

func fileInput(name string, size int64) Input {
	input := File(name)
	input.Size = size
	return input
}

func folderInput(name, root string, folder *replay.Folder) Input {
	input := Input{Name: name, Independent: true, folder: folder, root: root}
	for _, m := range folder.Segments {
		if m.InZip != nil {
			m.Size = m.InZip.Packed
		}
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
	dir := filepath.Dir(paths[0])
	var members []replay.Member
	for _, name := range paths {
		info, err := os.Stat(name)
		isSegment := replay.NamesSegment(filepath.ToSlash(name))
		if err != nil || !info.Mode().IsRegular() || filepath.Dir(name) != dir || !isSegment && !namesDescription(name) {
			break
		}
		if taken++; isSegment {
			members = append(members, fileMember(filepath.ToSlash(name), name, info))
		}
	}
	folder := &replay.Folder{Path: ".", Segments: members}
	// Without the list there is no key, which the reading reports.
	beside, _ := os.ReadDir(dir)
	for _, entry := range slices.DeleteFunc(beside, func(e fs.DirEntry) bool { return !namesDescription(e.Name()) }) {
		name := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			folder.JSON = append(folder.JSON, fileMember(filepath.ToSlash(name), name, info))
		}
	}
	if len(members) > 1 {
		return folderInput(dir, "", folder), taken
	}
	return folderInput(paths[0], "", folder), max(taken, 1)
}

func namesDescription(name string) bool {
	return slices.Contains([]string{"meta.json", "info.json"}, strings.ToLower(filepath.Base(name)))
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
