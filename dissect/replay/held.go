package replay

import (
	"fmt"
	"io"
)

// MaxHeld is the most that is kept in memory of a recording that cannot be read in order or in place.
// An hour's match is about 10 MiB.
const MaxHeld = 24 << 20

var errTooLargeToHold = fmt.Errorf("it is larger than the limit of %d MiB for a replay or zip that must be held in memory; unpack or save it, and give riftcap the file", MaxHeld>>20)

// whole gives the file for reading in any order. If a stream fails, what came of it is returned with the error.
// A file that has Reopen is held only if it is small enough, and is otherwise read again wherever it is needed.
func (f *File) whole(smallEnough int64) (*io.SectionReader, error) {
	if f.inPlace != nil {
		return f.inPlace, nil
	}
	limit := int64(MaxHeld)
	if f.Reopen != nil {
		limit = smallEnough
	}
	var held blocks
	size, err := io.Copy(&held, io.LimitReader(f.content, limit+1))
	if size > limit && f.Reopen != nil {
		return f.reread(size)
	} else if size > limit {
		return nil, errTooLargeToHold
	}
	return io.NewSectionReader(held, 0, size), err
}

// blocks holds bytes without the copies that one growing slice would leave behind.
type blocks [][]byte

const blockSize = 64 << 10

func (b *blocks) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(*b) == 0 || len((*b)[len(*b)-1]) == blockSize {
			*b = append(*b, make([]byte, 0, blockSize))
		}
		last := &(*b)[len(*b)-1]
		n := min(len(rest), blockSize-len(*last))
		*last, rest = append(*last, rest[:n]...), rest[n:]
	}
	return len(p), nil
}

// ReadAt relies on a SectionReader to keep it within what was written.
func (b blocks) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		n += copy(p[n:], b[at/blockSize][at%blockSize:])
	}
	return n, nil
}
