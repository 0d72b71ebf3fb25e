package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"
)

// maxCursors is well above the two places, its chunks and its key frames, at which a .rofl is read.
const maxCursors = 8

var errRereading = fmt.Errorf("reading it from its zip takes more than the limit of %d MiB; unpack it", MaxUnpacked>>20)

// A rereader reads a stream in any order without holding it, by keeping it open at a few places.
type rereader struct {
	open func() (io.ReadCloser, error)

	mutex sync.Mutex
	// cursors has the one that was used last at its end.
	cursors []*cursor
	passed  int64
}

type cursor struct {
	io.ReadCloser
	at int64
}

// reread gives a file that has Reopen for reading in any order, once so many bytes have been taken from its content.
func (f *File) reread(taken int64) (*io.SectionReader, error) {
	// This also checks the zip's checksum.
	size, err := io.Copy(io.Discard, io.LimitReader(f.content, MaxUnpacked+1))
	if size += taken; size > MaxUnpacked {
		return nil, errRereading
	}
	f.rereader.open = f.Reopen
	return io.NewSectionReader(&f.rereader, 0, size), err
}

// Close closes what has been opened with Reopen.
func (f *File) Close() {
	r := &f.rereader
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, c := range r.cursors {
		_ = c.Close()
	}
	r.cursors, r.open = nil, func() (io.ReadCloser, error) { return nil, fs.ErrClosed }
}

func (r *rereader) ReadAt(p []byte, offset int64) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	c, err := r.nearest(offset)
	if err != nil {
		return 0, err
	}
	if r.passed += offset - c.at; r.passed > MaxUnpacked {
		return 0, errRereading
	}
	skipped, err := io.CopyN(io.Discard, c, offset-c.at)
	if c.at += skipped; err != nil {
		return 0, err
	}
	n, err := io.ReadFull(c, p)
	if c.at += int64(n); errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// nearest gives the cursor that is the least way before an offset, or a new one.
func (r *rereader) nearest(offset int64) (best *cursor, err error) {
	for _, c := range r.cursors {
		if c.at <= offset && (best == nil || c.at > best.at) {
			best = c
		}
	}
	if best == nil {
		best = new(cursor)
		if best.ReadCloser, err = r.open(); err != nil {
			return nil, err
		}
	}
	if r.cursors = append(slices.DeleteFunc(r.cursors, func(c *cursor) bool { return c == best }), best); len(r.cursors) > maxCursors {
		_ = r.cursors[0].Close()
		r.cursors = slices.Delete(r.cursors, 0, 1)
	}
	return best, nil
}
