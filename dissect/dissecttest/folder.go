package dissecttest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/dissect/replay"
)

// Files are the contents of a folder or a zip, by their paths.
type Files map[string][]byte

// SpectatorFolder has the segments, sealed, and a meta.json with their key.
func SpectatorFolder(segments ...replay.Segment) Files {
	files := Files{"meta.json": fmt.Appendf(nil,
		`{"gameKey": {"gameId": %d, "platformId": "EUW1"}, "encryptionKey": %q, "createTime": "Aug 8, 2014 8:15:54 PM", "lastChunkId": 1}`, GameID, LaunchKey())}
	for _, s := range segments {
		files[SegmentName(s)] = Seal(s.Data)
	}
	return files
}

// SegmentName is a segment's file in a spectator folder.
func SegmentName(s replay.Segment) string {
	if s.KeyFrame {
		return fmt.Sprint(s.ID, ".keyframe")
	}
	return fmt.Sprint(s.ID, ".chunk")
}

// With is a copy to which other files are added, with a prefix to their paths. A nil content removes a file.
func (f Files) With(prefix string, others Files) Files {
	all := Files{}
	maps.Copy(all, f)
	for name, content := range others {
		if all[prefix+name] = content; content == nil {
			delete(all, prefix+name)
		}
	}
	return all
}

// Zip packs the files.
func (f Files) Zip() []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		w, err := archive.Create(name)
		must(err)
		_, err = w.Write(f[name])
		must(err)
	}
	must(archive.Close())
	return file.Bytes()
}

// Folder writes the files to a temporary folder, and gives its path.
func (f Files) Folder(t testing.TB) string {
	root := t.TempDir()
	for name, content := range f {
		path := filepath.Join(root, filepath.FromSlash(name))
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, content, 0o666))
	}
	return root
}
