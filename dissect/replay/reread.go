package replay

import (
	"errors"
	"fmt"
	"io"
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

// anyOrder is whole for a reader that mostly goes forwards. done is never nil.
func (f *File) anyOrder() (file *io.SectionReader, done func(), err error) {
	if f.Reopen == nil {
		file, err = f.whole()
		return file, func() {}, err
	}
	// This also checks the zip's checksum.
	size, err := io.Copy(io.Discard, io.LimitReader(f.content, MaxUnpacked+1))
	if size > MaxUnpacked {
		return nil, func() {}, errRereading
	}
	r := &rereader{open: f.Reopen}
	return io.NewSectionReader(r, 0, size), r.close, err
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

func (r *rereader) close() {
	for _, c := range r.cursors {
		_ = c.Close()
	}
}
