package replay

import (
	"archive/zip"
	"bufio"
	"errors"
	"hash/crc32"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// A ZipEntry is where a file lies in a zip. Unlike a zip.File, it needs no list of files, and outlasts the zip's closing.
type ZipEntry struct {
	// Packed is the number of bytes that it takes in the zip.
	Packed int64

	name          string
	flags, method uint16
	checksum      uint32
	offset, size  int64
	// cut says that the zip ends inside the entry, which then reads as a file that is cut off.
	cut bool
}

var errCorruptEntry = errors.New("the zip is corrupt there")

// An inflater is large beside a small file, so one that has reached its end is used again.
type inflater struct {
	packed bufio.Reader
	io.ReadCloser
}

var inflaters = sync.Pool{New: func() any { return &inflater{ReadCloser: flate.NewReader(nil)} }}

// Open unpacks the entry from its zip.
func (e *ZipEntry) Open(archive io.ReaderAt) io.Reader {
	r := &entryReader{ZipEntry: e, content: io.NewSectionReader(archive, e.offset, e.Packed)}
	if e.method == zip.Deflate {
		in := inflaters.Get().(*inflater)
		in.packed.Reset(r.content)
		// Resetting cannot fail.
		_ = in.ReadCloser.(flate.Resetter).Reset(&in.packed, nil)
		r.content = in
	}
	return r
}

// An entryReader checks what it reads against the entry's size and checksum.
type entryReader struct {
	*ZipEntry
	content io.Reader
	read    int64
	sum     uint32
	err     error
}

func (r *entryReader) Read(p []byte) (n int, _ error) {
	if r.err == nil {
		n, r.err = r.readChecked(p)
		if in, pooled := r.content.(*inflater); pooled && r.err != nil {
			inflaters.Put(in)
		}
	}
	return n, r.err
}

func (r *entryReader) readChecked(p []byte) (int, error) {
	n, err := r.content.Read(p)
	r.read, r.sum = r.read+int64(n), crc32.Update(r.sum, crc32.IEEETable, p[:n])
	ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case r.cut && ended:
		return n, io.EOF
	case corrupt, !r.cut && r.read > r.size, ended && r.sum != r.checksum:
		return n, errCorruptEntry
	}
	return n, err
}
