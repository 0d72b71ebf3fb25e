package capture

import (
	"bufio"
	"context"
	"io"
	"io/fs"
)

const (
	chunkSize   = 128 << 10
	chunksAhead = 8
)

// Stream is a file's or pipe's bytes, unpacked if their content is gzip or
// zstd. It reads and unpacks ahead on a goroutine of its own, in bounded
// memory, and passes a pipe's bytes on as they come.
type Stream struct {
	buffer *bufio.Reader
	stop   context.CancelFunc
}

// NewStream starts reading r. It calls idle, which may be nil, as
// [Handler.Idle] describes, unless r has a Stat method that reports a regular
// file. Cancelling ctx ends the stream with ctx's error, also while it waits.
func NewStream(ctx context.Context, r io.Reader, idle func()) *Stream {
	ctx, stop := context.WithCancel(ctx)
	ahead := &readAhead{
		ctx:    ctx,
		filled: make(chan chunk, chunksAhead),
		spare:  make(chan []byte, chunksAhead),
	}
	if !isRegularFile(r) {
		ahead.idle = idle
	}
	for range chunksAhead {
		ahead.spare <- nil // allocated when first needed
	}
	go ahead.fill(r)
	return &Stream{buffer: bufio.NewReaderSize(ahead, MaxPeek), stop: stop}
}

// Read implements [io.Reader].
func (s *Stream) Read(p []byte) (int, error) { return s.buffer.Read(p) }

// Peek is [bufio.Reader.Peek], for n up to [MaxPeek].
func (s *Stream) Peek(n int) ([]byte, error) { return s.buffer.Peek(n) }

// Close ends the goroutine as soon as any read that it is in returns. It does
// not close the underlying reader.
func (s *Stream) Close() error {
	s.stop()
	return nil
}

func isRegularFile(r io.Reader) bool {
	file, ok := r.(interface{ Stat() (fs.FileInfo, error) })
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// chunk is the result of one read.
type chunk struct {
	data []byte
	err  error
}

// readAhead is a reader whose reads another goroutine has already made.
type readAhead struct {
	ctx    context.Context
	idle   func()
	filled chan chunk // has room for every buffer, so a send never blocks
	spare  chan []byte

	current chunk
	offset  int
}

func (a *readAhead) fill(r io.Reader) {
	source := newUnpacker(r)
	defer source.close()
	for {
		buffer := await(a.ctx, a.spare, nil)
		if a.ctx.Err() != nil {
			return
		}
		if buffer == nil {
			buffer = make([]byte, chunkSize)
		}
		n, err := source.Read(buffer[:chunkSize])
		a.filled <- chunk{buffer[:n], err}
		if err != nil {
			return
		}
	}
}

func (a *readAhead) Read(p []byte) (int, error) {
	for a.offset == len(a.current.data) {
		if a.current.err != nil {
			return 0, a.current.err
		}
		if a.current.data != nil {
			a.spare <- a.current.data
		}
		a.current, a.offset = await(a.ctx, a.filled, a.idle), 0
		if err := a.ctx.Err(); err != nil {
			a.current = chunk{err: err}
		}
	}
	n := copy(p, a.current.data[a.offset:])
	a.offset += n
	return n, nil
}
