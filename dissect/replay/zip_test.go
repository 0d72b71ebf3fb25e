package replay_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
)

// unzip gives what can be read of each file, with a ! behind it if the reading failed.
func unzip(archive []byte) (map[string]string, error) {
	file, _ := replay.Stream("test", bytes.NewReader(archive))
	members, err := file.ListZip()
	files := map[string]string{}
	for _, m := range members {
		r, _ := m.Open()
		content, err := io.ReadAll(r)
		if files[m.Path] = string(content); err != nil {
			files[m.Path] += "!"
		}
	}
	return files, err
}

// zipOf stores files, named from 0, with their sizes before them. Files.Zip packs them, with their sizes behind.
func zipOf(method, flags uint16, contents ...string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for i, content := range contents {
		size := uint64(len(content))
		file, _ := w.CreateRaw(&zip.FileHeader{
			Name: fmt.Sprint(i), Method: method, Flags: flags, CRC32: crc32.ChecksumIEEE([]byte(content)), CompressedSize64: size, UncompressedSize64: size,
		})
		_, _ = io.WriteString(file, content)
	}
	_ = w.Close()
	return archive.Bytes()
}

func TestZipCutAnywhereGivesAllBeforeTheCut(t *testing.T) {
	inner := dt.Files{"inner": []byte("text")}.Zip()
	contents := []string{strings.Repeat("first ", 900), "", string(inner), "PK\x07\x08 is no descriptor here"}
	packed := dt.Files{}
	for i, content := range contents {
		packed[fmt.Sprint(i)] = append([]byte{}, content...)
	}
	const sizesFollow = 8
	for name, whole := range map[string][]byte{"packed": packed.Zip(), "stored": zipOf(zip.Store, 0, contents...), "streamed": zipOf(zip.Store, sizesFollow, contents...)} {
		var before int
		for size := range len(whole) + 1 {
			files, err := unzip(whole[:size])
			if (err == nil) != (size == len(whole)) && size >= 31 || len(files) < before {
				t.Fatalf("%s, cut at %d: %d files and %v", name, size, len(files), err)
			}
			before = len(files)
			for i, want := range contents[:len(files)] {
				// A file that ends in part of its descriptor cannot be told from a longer one.
				got := files[fmt.Sprint(i)]
				if got != want && (i < len(files)-1 || err == nil || !strings.HasPrefix(want, got) && !strings.HasPrefix(got, want)) {
					t.Fatalf("%s, cut at %d: file %d is %q", name, size, i, got)
				}
			}
		}
		if before != len(contents) {
			t.Errorf("%s has %d files", name, before)
		}
	}
}

func TestZipSaysWhatItCannotRead(t *testing.T) {
	const deflate64, encrypted = 9, 1
	for want, archive := range map[string][]byte{"another method": zipOf(deflate64, 0, "text"), "password": zipOf(zip.Store, encrypted, "text")} {
		if files, err := unzip(archive); len(files) > 0 || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %q and %v", want, files, err)
		}
	}
	files, err := unzip(bytes.Replace(zipOf(zip.Store, 0, "text", "more"), []byte("text"), []byte("test"), 1))
	if diff := cmp.Diff(map[string]string{"0": "test!", "1": "more"}, files); diff != "" || err != nil {
		t.Errorf("a wrong checksum gave %v and (-want +got):\n%s", err, diff)
	}
	if _, err := unzip(slices.Concat(zipOf(zip.Store, 0, "text"), make([]byte, replay.MaxHeld))); !strings.Contains(fmt.Sprint(err), "larger than the limit") {
		t.Errorf("too much to hold gave %v", err)
	}
}

func TestZipOfTooManyFilesIsRefused(t *testing.T) {
	for suffix, limit := range map[string]int{".chunk": replay.MaxZipFiles, "/1.chunk": replay.MaxZipFolders} {
		files := dt.Files{}
		for i := range limit + 1 {
			files[fmt.Sprint(i, suffix)] = []byte{0}
		}
		whole := files.Zip()
		for _, archive := range [][]byte{whole, whole[:len(whole)-1]} {
			if _, err := unzip(archive); !strings.Contains(fmt.Sprint(err), "over the limit") {
				t.Errorf("%d times %s gave %v", limit+1, suffix, err)
			}
		}
	}
}

// FuzzZip checks that a zip's files lie inside it, and that a whole one reads as archive/zip reads it.
func FuzzZip(f *testing.F) {
	for _, whole := range [][]byte{dt.Files{"a/1.chunk": []byte("text text text"), "b": {}}.Zip(), zipOf(zip.Store, 0, "text", "more")} {
		f.Add(whole)
		f.Add(whole[:len(whole)/2])
	}
	f.Fuzz(func(t *testing.T, archive []byte) {
		file, _ := replay.InPlace("fuzz", bytes.NewReader(archive), int64(len(archive)))
		members, err := file.ListZip()
		var packed int64
		for _, m := range members {
			if packed += m.InZip.Packed; m.InZip.Packed < 0 || m.Size < 0 || packed > int64(len(archive)) {
				t.Fatalf("%q takes %d bytes of %d", m.Path, m.InZip.Packed, len(archive))
			}
		}
		files, _ := unzip(archive)
		if reference, _ := zip.NewReader(bytes.NewReader(archive), int64(len(archive))); err == nil && len(files) == len(reference.File) {
			for _, entry := range reference.File {
				got, listed := files[entry.Name]
				if r, err := entry.Open(); listed && err == nil && entry.CRC32 != 0 {
					if want, err := io.ReadAll(r); err == nil && got != string(want) {
						t.Errorf("%q is %q, want %q", entry.Name, got, want)
					}
				}
			}
		}
	})
}
