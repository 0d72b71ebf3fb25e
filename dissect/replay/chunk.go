package replay

import (
	"cmp"
	"io"
	"path/filepath"
)

// isLoneChunk recognises a plain chunk by its records, and a sealed one, which looks like noise, by its name.
func isLoneChunk(f *File) bool {
	const enough = 8
	_, named := segmentNamed(filepath.ToSlash(f.name))
	// gzip has to come off first, and could hold anything.
	return opensWithRecords(f.head, enough) || named && len(f.head) > 0 && !hasGzipMagic(f.head)
}

// sealedChunk recognises a sealed chunk of any name by a key that fits it.
func (r *Reader) sealedChunk(f *File) bool {
	return r.keyring(nil, numbersIn(f.name)...).opening(f.head) != nil
}

func readLoneChunk(f *File, r *Reader) error {
	data, err := io.ReadAll(io.LimitReader(f.content, MaxSegment+1))
	segment, _ := segmentNamed(filepath.ToSlash(f.name))
	segment.ID = max(segment.ID, 1)
	rec := &Recording{Name: f.name}
	rec.setStream(r.Context, []storedSegment{inMemory(segment, data)}, r.keyring(nil, numbersIn(f.name)...))
	return cmp.Or(r.Play(rec), err)
}
