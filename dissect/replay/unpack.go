package replay

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// MaxUnpacked is the most that one recording may unpack to. An hour's match is about 50 MiB.
const MaxUnpacked = 1 << 30

// A storedSegment is a chunk or key frame that has not been read yet. It may be sealed, packed with gzip, or plain.
type storedSegment struct {
	// Segment has no Data.
	Segment
	size int64
	open func() (io.ReadCloser, error)
}

func openSection(r io.ReaderAt, offset, size int64) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(r, offset, size)), nil }
}

func inMemory(s Segment, data []byte) storedSegment {
	return storedSegment{s, int64(len(data)), openSection(bytes.NewReader(data), 0, int64(len(data)))}
}

// An unpackedSegment has in Data all that can be trusted of a segment, and in err why that is not all of it.
type unpackedSegment struct {
	Segment
	err      error
	unpacked bytes.Buffer
	// packed is the size that it was stored in, or 0 if it is plain.
	packed int
}

var (
	errCut      = errors.New("it is cut off")
	errCorrupt  = errors.New("it is corrupt")
	errSealed   = errors.New("it is corrupt, or sealed under another key")
	errTooLarge = fmt.Errorf("it is or unpacks to more than the limit of %d MiB", MaxSegment>>20)
)

func (u *unpackedSegment) unpack(s storedSegment, ring keyring, stored *bytes.Buffer, unzipper *gzip.Reader) ([]byte, error) {
	stored.Reset()
	u.packed = 0
	u.unpacked.Reset()
	if s.size > MaxSegment {
		return nil, errTooLarge
	}
	file, err := s.open()
	if err != nil {
		return nil, err
	}
	err = readSegment(stored, file)
	if err = cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	data := stored.Bytes()
	u.packed = len(data)
	ends := false
	switch cipher := ring.opening(data); {
	case len(data) == 0:
		return nil, errCut
	case cipher != nil:
		cipher.Decipher(data)
		ends = unpad(data) != nil
		// What is left of a cut block is still enciphered.
		data = data[:len(data)&^7]
	case hasGzipMagic(data):
	case isPlain(data):
		u.unpacked, *stored, u.packed = *stored, u.unpacked, 0
		return data, nil
	default:
		return nil, errSealed
	}
	if err = unzipper.Reset(bytes.NewReader(data)); err == nil {
		unzipper.Multistream(false)
		err = readSegment(&u.unpacked, unzipper)
	}
	switch {
	case u.unpacked.Len() > MaxSegment:
		return nil, errTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF) && !ends:
		return u.unpacked.Bytes(), errCut
	case err != nil:
		return nil, errCorrupt
	}
	return u.unpacked.Bytes(), nil
}

// readSegment fills an empty buffer with at most one byte more than MaxSegment.
func readSegment(into *bytes.Buffer, r io.Reader) error {
	const usual = 1<<19 - bytes.MinRead
	if n, err := into.ReadFrom(io.LimitReader(r, usual)); n < usual || err != nil {
		return err
	}
	// Left to double by itself, the buffer would end at twice the limit.
	if room := MaxSegment + 1 + bytes.MinRead; into.Cap() < room {
		*into = *bytes.NewBuffer(append(make([]byte, 0, room), into.Bytes()...))
	}
	_, err := into.ReadFrom(io.LimitReader(r, MaxSegment+1-usual))
	return err
}

// isPlain tells records from ciphertext. By chance, a four-byte length hardly ever fits, and a one-byte length often.
func isPlain(data []byte) bool {
	if data[0]&shortLength == 0 {
		return opensWithRecords(data, 1)
	}
	return opensWithRecords(data, 5)
}

// An unpacker unpacks segments in order on a goroutine of its own, a little ahead of their use.
type unpacker struct {
	ready, spare chan *unpackedSegment
	current      *unpackedSegment
	stop         context.CancelFunc
}

func unpackAhead(ctx context.Context, segments []storedSegment, ring keyring) *unpacker {
	const buffers = 2
	ctx, stop := context.WithCancel(ctx)
	u := &unpacker{ready: make(chan *unpackedSegment, buffers), spare: make(chan *unpackedSegment, buffers), stop: stop}
	for range buffers {
		u.spare <- new(unpackedSegment)
	}
	go func() {
		defer close(u.ready)
		var (
			stored   bytes.Buffer
			unzipper gzip.Reader
		)
		for i := 0; i < len(segments) && ctx.Err() == nil; i++ {
			select {
			case s := <-u.spare:
				s.Segment = segments[i].Segment
				s.Data, s.err = s.unpack(segments[i], ring, &stored, &unzipper)
				u.ready <- s
			case <-ctx.Done():
			}
		}
	}()
	return u
}

// next gives nil at the end. The segment is valid until the next call.
func (u *unpacker) next() *unpackedSegment {
	if u.current != nil {
		u.spare <- u.current
	}
	u.current = <-u.ready
	return u.current
}

// close returns when the file is no longer being read.
func (u *unpacker) close() {
	for u.stop(); <-u.ready != nil; {
	}
}

// A damageCount words the error for the segments that could not be read whole.
type damageCount struct {
	segments, damaged, sealed, bytes int
	first                            error
}

// add counts a segment that has been played, and says whether the recording is still within its limit.
func (d *damageCount) add(s *unpackedSegment, playErr error) bool {
	d.segments++
	d.bytes += s.packed + s.unpacked.Len()
	if err := cmp.Or(s.err, playErr); err != nil {
		kind := "chunk"
		if s.KeyFrame {
			kind = "key frame"
		}
		if d.damaged++; d.first == nil {
			d.first = fmt.Errorf("%s %d: %w", kind, s.ID, err)
		}
		if errors.Is(err, errSealed) {
			d.sealed++
		}
	}
	return d.bytes <= MaxUnpacked
}

func (d *damageCount) err(ring keyring) error {
	switch {
	case d.bytes > MaxUnpacked:
		return fmt.Errorf("the replay unpacks to more than the limit of %d MiB; all before that was read", MaxUnpacked>>20)
	case d.damaged == 0:
		return nil
	case d.damaged == d.segments && d.sealed > 0:
		return ring.noneFits()
	}
	return fmt.Errorf("%d of the %d chunks and key frames cannot be read whole (%w); the rest was read", d.damaged, d.segments, d.first)
}
