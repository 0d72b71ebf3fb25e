package capture

import (
	"context"
	"errors"
	"fmt"
	"io"
)

const magicSize = 4

var (
	errEmpty      = errors.New("the input is empty; check that the capture was started and saved")
	errNotCapture = errors.New("this is not a pcap or pcapng capture; if Wireshark opens it, save it from there as pcapng")
)

// ErrCut says that a capture ends in the middle of a record.
var ErrCut = errors.New("the capture is cut off")

// corrupt reports a capture whose structure cannot be followed any further.
func corrupt(format string, args ...any) error {
	return fmt.Errorf("the capture is corrupt (%s)", fmt.Sprintf(format, args...))
}

// cutIfEOF is for an error met in the middle of a record.
func cutIfEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCut
	}
	return err
}

// Recognises says whether head, the first 4 or more unpacked bytes, opens a
// pcap or a pcapng.
func Recognises(head []byte) bool {
	return pcapByteOrder(head) != nil || opensSection(head)
}

// Reader turns captures into datagrams. It takes several files in turn as one
// capture: frame numbers, IP fragments and Stats carry on. The zero value is
// ready.
type Reader struct {
	Stats   Stats
	decoder decoder
}

// Read hands the datagrams of s to h. It returns nil at a clean end, the
// context's error if s was cancelled, and otherwise a sentence for the user,
// after handing on all that was readable. Waiting is reported by s, to the
// function given to [NewStream].
func (r *Reader) Read(s *Stream, h Handler) error {
	r.decoder.attach(h, &r.Stats)
	before := r.Stats.Packets
	head, err := s.Peek(magicSize)
	switch {
	case pcapByteOrder(head) != nil:
		err = readPcap(s.buffer, &r.decoder)
	case opensSection(head):
		err = readPcapng(s.buffer, &r.decoder)
	case errors.Is(err, io.EOF) && len(head) == 0:
		return errEmpty
	case errors.Is(err, io.EOF) || err == nil:
		return errNotCapture
	}
	return locate(err, r.Stats.Packets-before)
}

// locate adds to err how far into the file it was met.
func locate(err error, packets int) error {
	for _, stopped := range []error{context.Canceled, context.DeadlineExceeded} {
		if errors.Is(err, stopped) {
			return stopped
		}
	}
	switch {
	case err == nil || errors.Is(err, errZstdWindow) || errors.Is(err, errExport):
		return err
	case packets == 0:
		return fmt.Errorf("%w before the first packet; check the file, or copy or capture it again", err)
	default:
		return fmt.Errorf("%w after packet %d; all before that was read", err, packets)
	}
}
