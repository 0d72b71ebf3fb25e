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
)

// The limits on a zip's list of files, which is held in memory. They allow for some 200 spectator folders.
const (
	MaxZipDirectory = 2 << 20
	MaxZipFiles     = 20_000
	MaxZipFolders   = 2_000
)

const zipMagic = "PK\x03\x04"

var (
	errCutZip       = errors.New("the zip is cut off or its list of files is corrupt; all before the damage was read")
	errZipOverlaps  = errors.New("the zip is corrupt: its files overlap")
	errZipDirectory = fmt.Errorf("the zip's list of files is over the limit of %d MiB, %d files or %d folders with chunks; unpack it, and give riftcap the folder",
		MaxZipDirectory>>20, MaxZipFiles, MaxZipFolders)
	errZipPassword = errors.New("the zip has files that are locked with a password; unpack it, and give riftcap the folder")
	errZipMethod   = errors.New("the zip has files that are packed by another method than Deflate; unpack it, and give riftcap the folder")
)

// IsZip says whether the file is a zip, which [File.ListZip] opens.
func (f *File) IsZip() bool {
	const emptyZipMagic = "PK\x05\x06"
	return bytes.HasPrefix(f.head, []byte(zipMagic)) || bytes.HasPrefix(f.head, []byte(emptyZipMagic))
}

// ListZip gives the files of a zip that can be read, and an error if there may be others.
func (f *File) ListZip() (members []Member, err error) {
	// Chunks may lie in any order, which makes reading again slow.
	const mostMatches = 6 << 20
	file, readErr := f.whole(mostMatches)
	if file == nil {
		return nil, readErr
	}
	entries, err := listedEntries(file)
	if errors.Is(err, errCutZip) {
		entries, err = localEntries(file)
	}
	withChunks, room := map[string]bool{}, file.Size()
	var unreadable error
	for _, e := range entries {
		// Files that share their bytes would unpack to any size.
		if room -= e.Packed; room < 0 {
			return nil, errZipOverlaps
		}
		const encrypted = 1
		switch name := strings.ReplaceAll(e.name, `\`, "/"); {
		case strings.HasSuffix(name, "/"):
		case e.flags&encrypted != 0:
			unreadable = errZipPassword
		case e.method != zip.Store && e.method != zip.Deflate:
			unreadable = errZipMethod
		default:
			name = cmp.Or(path.Clean("/" + name)[1:], ".")
			members = append(members, Member{Path: name, Size: e.size, InZip: e, Open: func() (io.ReadCloser, error) { return io.NopCloser(e.Open(file)), nil }})
			if NamesSegment(name) {
				withChunks[path.Dir(name)] = true
			}
		}
	}
	if len(withChunks) > MaxZipFolders {
		return nil, errZipDirectory
	}
	return members, errors.Join(cmp.Or(readErr, err), unreadable)
}

// listedEntries reads the list with which a whole zip ends.
func listedEntries(file *io.SectionReader) (entries []*ZipEntry, err error) {
	limited := &limitedReaderAt{file, MaxZipDirectory}
	archive, err := zip.NewReader(limited, file.Size())
	if limited.left < 0 || archive != nil && len(archive.File) > MaxZipFiles {
		return nil, errZipDirectory
	} else if archive == nil || err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errCutZip
	}
	limited.left = math.MaxInt64
	for _, f := range archive.File {
		offset, err := f.DataOffset()
		if err != nil {
			// The entry then reads as empty, which its checksum shows to be wrong.
			offset = file.Size()
		}
		entries = append(entries, &ZipEntry{
			name: f.Name, flags: f.Flags, method: f.Method, checksum: f.CRC32, offset: offset,
			Packed: int64(min(f.CompressedSize64, math.MaxInt64)), size: int64(min(f.UncompressedSize64, math.MaxInt64-1)),
		})
	}
	// A zip that is cut off soon after a zip inside it ends with that one's list.
	if first := localEntry(file, 0); first != nil && !slices.ContainsFunc(entries, func(e *ZipEntry) bool { return e.offset == first.offset }) {
		return nil, errCutZip
	}
	return entries, nil
}

// A limitedReaderAt fails once more than a number of bytes have been asked of it.
type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (l *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if l.left -= int64(len(p)); l.left < 0 {
		return 0, errZipDirectory
	}
	return l.ReaderAt.ReadAt(p, offset)
}
