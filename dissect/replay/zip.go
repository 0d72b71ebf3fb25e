package replay

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/fvbommel/sortorder"
)

// The limits on a zip's list of files, which is held in memory. They allow for some 200 spectator folders.
const (
	MaxZipDirectory = 2 << 20
	MaxZipFiles     = 20_000
	MaxZipFolders   = 2_000
)

const zipMagic = "PK\x03\x04"

var (
	errBrokenZip    = errors.New("the zip is cut off or corrupt, so none of it can be read")
	errZipDirectory = fmt.Errorf("the zip's list of files is over the limit of %d MiB, %d files or %d folders with chunks; unpack it, and give riftcap the folder",
		MaxZipDirectory>>20, MaxZipFiles, MaxZipFolders)
	errZipPassword = errors.New("the zip is locked with a password")
)

func isZip(f *File) bool {
	const emptyZipMagic = "PK\x05\x06"
	return !f.inZip && (bytes.HasPrefix(f.head, []byte(zipMagic)) || bytes.HasPrefix(f.head, []byte(emptyZipMagic)))
}

// A zipped is a recording in a zip: a spectator folder, or else a file.
type zipped struct {
	path   string
	folder *Folder
	file   Member
}

func readZip(f *File, r *Reader) error {
	recordings, err := listZip(f)
	if err != nil {
		return err
	}
	if len(recordings) == 0 {
		return &ForeignError{OtherArchive, "a zip without chunks or replays"}
	}
	var faults []error
	for _, z := range recordings {
		name := f.name
		if len(recordings) > 1 && z.path != "." {
			name += "/" + z.path
		}
		if z.folder != nil {
			err = r.ReadFolder(name, z.folder)
		} else {
			err = z.file.inZip(name, r.Read)
		}
		if r.Context.Err() != nil {
			return r.Context.Err()
		}
		if err != nil && name != f.name {
			err = fmt.Errorf("%s: %w", z.path, err)
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

// countZipped gives 1 for a zip that cannot be listed, so that its fault is reported.
func countZipped(f *File) int {
	if f.inPlace == nil {
		return 1
	}
	recordings, err := listZip(f)
	if err != nil {
		return 1
	}
	return len(recordings)
}

func (m Member) inZip(name string, use func(*File) error) error {
	content, err := m.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	f, err := Stream(name, content)
	if err != nil {
		return err
	}
	f.inZip = true
	return use(f)
}

func listZip(f *File) (recordings []zipped, err error) {
	members, err := zipMembers(f)
	if err != nil {
		return nil, err
	}
	withChunks := map[string]bool{}
	for _, m := range members {
		if NamesSegment(m.Path) {
			withChunks[path.Dir(m.Path)] = true
		}
	}
	if len(withChunks) > MaxZipFolders {
		return nil, errZipDirectory
	}
	folders, others := Group(members)
	for _, folder := range folders {
		recordings = append(recordings, zipped{path: folder.Path, folder: folder})
	}
	for _, m := range others {
		// A member that cannot be opened is not known to be a recording.
		_ = m.inZip(m.Path, func(f *File) error {
			if f.Recognised() {
				recordings = append(recordings, zipped{path: m.Path, file: m})
			}
			return nil
		})
	}
	slices.SortStableFunc(recordings, func(a, b zipped) int { return NaturalOrder(a.path, b.path) })
	return recordings, nil
}

// NaturalOrder compares paths as a file manager lists them: without regard to case, and game2 before game10.
func NaturalOrder(a, b string) int {
	fold := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), "/", "\x00") }
	switch x, y := fold(a), fold(b); {
	case sortorder.NaturalLess(x, y):
		return -1
	case sortorder.NaturalLess(y, x):
		return 1
	}
	return strings.Compare(a, b)
}

func zipMembers(f *File) (members []Member, err error) {
	file, err := f.whole()
	if err != nil {
		return nil, err
	}
	// The list is all that is read at first, and it is held in memory.
	limited := &limitedReaderAt{file, MaxZipDirectory}
	archive, err := zip.NewReader(limited, file.Size())
	if limited.left < 0 || archive != nil && len(archive.File) > MaxZipFiles {
		return nil, errZipDirectory
	} else if archive == nil || err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errBrokenZip
	}
	limited.left = math.MaxInt64
	room := uint64(file.Size())
	for _, entry := range archive.File {
		const encrypted = 1
		if entry.Flags&encrypted != 0 {
			return nil, errZipPassword
		}
		// Members that share their bytes would unpack to any size.
		if entry.CompressedSize64 > room {
			return nil, errBrokenZip
		}
		room -= entry.CompressedSize64
		if name := strings.ReplaceAll(entry.Name, `\`, "/"); !strings.HasSuffix(name, "/") {
			name = cmp.Or(path.Clean("/" + name)[1:], ".")
			members = append(members, Member{name, int64(min(entry.UncompressedSize64, math.MaxInt64)), entry.Open})
		}
	}
	return members, nil
}

// A limitedReaderAt fails once more than a number of bytes have been asked of it.
type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (l *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	// With the limit lifted nothing is written, so that goroutines can share the reader.
	if l.left != math.MaxInt64 {
		if l.left -= int64(len(p)); l.left < 0 {
			return 0, errZipDirectory
		}
	}
	return l.ReaderAt.ReadAt(p, offset)
}
