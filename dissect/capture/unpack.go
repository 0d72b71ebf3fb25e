package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

var errZstdWindow = fmt.Errorf("the zstd window is over %d MiB; unpack the file first with zstd -d --long=31", MaxZstdWindow>>20)

// unpacker reads gzip, zstd or plain bytes, and words their errors for users.
type unpacker struct {
	source  io.Reader
	packing string // empty for plain bytes
	err     error  // from reading the first bytes
	close   func()
}

// newUnpacker waits for the first bytes of r, which tell how it is packed.
func newUnpacker(r io.Reader) *unpacker {
	raw := bufio.NewReaderSize(r, chunkSize/2)
	u := &unpacker{source: raw, close: func() {}}
	head, err := raw.Peek(4)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		u.err = err
	case opensGzip(head):
		u.packing = "gzip"
		u.source, u.err = gzip.NewReader(raw)
	case opensZstd(head):
		u.packing = "zstd"
		decoder, err := zstd.NewReader(raw,
			zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(MaxZstdWindow),
			zstd.WithDecoderMaxMemory(MaxZstdWindow))
		if u.err = err; err == nil {
			u.source, u.close = decoder, decoder.Close
		}
	}
	return u
}

// IsPacked says whether a file's first four bytes are those of something that a [Stream] unpacks.
func IsPacked(magic []byte) bool { return opensGzip(magic) || opensZstd(magic) }

func opensGzip(head []byte) bool { return bytes.HasPrefix(head, []byte{0x1f, 0x8b}) }

// opensZstd also accepts a skippable frame, which is how pzstd begins a file.
func opensZstd(head []byte) bool {
	return string(head) == "\x28\xb5\x2f\xfd" ||
		len(head) == 4 && head[0]&0xf0 == 0x50 && string(head[1:]) == "\x2a\x4d\x18"
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	if err = u.err; err == nil {
		n, err = u.source.Read(p)
	}
	return n, u.explain(err)
}

func (u *unpacker) explain(err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	pathErr, fromFile := errors.AsType[*fs.PathError](err)
	if fromFile {
		err = pathErr.Err // the caller names the file
	}
	switch {
	case fromFile || u.packing == "":
		return fmt.Errorf("the input cannot be read (%w)", err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s data is cut off", u.packing)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errZstdWindow
	default:
		return fmt.Errorf("the %s data is corrupt (%w)", u.packing, err)
	}
}
