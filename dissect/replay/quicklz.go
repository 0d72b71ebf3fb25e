package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

var (
	errNotQuickLZ     = errors.New("its stream is not packed with QuickLZ 1.5 at level 3, as every known .lrf's is")
	errCorruptQuickLZ = errors.New("its packed stream is corrupt")
)

// quickLZWindow is how far back a match can reach.
const quickLZWindow = 128 << 10

// A quickLZReader unpacks one QuickLZ 1.5 level-3 block, in memory that does not depend on its size.
type quickLZReader struct {
	packed *bufio.Reader
	// left is how many bytes are still to be unpacked.
	left int64
	// control has a bit for each coming item, 1 for a match and 0 for a byte, below a closing 1.
	control uint32
	// out has the window and, from unread on, the bytes that Read has not given yet.
	out    []byte
	unread int
	err    error
}

// newQuickLZReader reads the block's header. A block that is cut off ends in io.ErrUnexpectedEOF.
func newQuickLZReader(r io.Reader) (io.Reader, error) {
	const compressed, longHeader, level3 = 1, 2, 0x4C
	var header [9]byte
	if _, err := io.ReadFull(r, header[:3]); err != nil {
		return nil, unexpected(err)
	}
	if header[0]&^(compressed|longHeader) != level3 {
		return nil, errNotQuickLZ
	}
	packed, size := int64(header[1])-3, int64(header[2])
	if header[0]&longHeader != 0 {
		if _, err := io.ReadFull(r, header[3:]); err != nil {
			return nil, unexpected(err)
		}
		packed, size = int64(binary.LittleEndian.Uint32(header[1:]))-9, int64(binary.LittleEndian.Uint32(header[5:]))
	}
	if size > MaxUnpacked {
		return nil, fmt.Errorf("its stream unpacks to more than the limit of %d MiB", MaxUnpacked>>20)
	}
	r = io.LimitReader(r, packed)
	if header[0]&compressed == 0 {
		return &exactReader{io.LimitedReader{R: r, N: size}}, nil
	}
	return &quickLZReader{packed: bufio.NewReader(r), left: size, control: 1}, nil
}

func (q *quickLZReader) Read(p []byte) (int, error) {
	if q.unread == len(q.out) && q.err == nil {
		q.out = append(q.out[:0], q.out[max(len(q.out)-quickLZWindow, 0):]...)
		for q.unread = len(q.out); q.err == nil && len(q.out) < 2*quickLZWindow; {
			q.err = q.unpackItem()
		}
	}
	n := copy(p, q.out[q.unread:])
	if q.unread += n; n == 0 {
		return 0, q.err
	}
	return n, nil
}

func (q *quickLZReader) unpackItem() error {
	if q.left == 0 {
		return io.EOF
	}
	if q.control == 1 {
		word, err := q.packed.Peek(4)
		if err != nil {
			return unexpected(err)
		}
		q.control = binary.LittleEndian.Uint32(word)
		_, _ = q.packed.Discard(len(word))
	}
	isMatch := q.control&1 != 0
	if q.control >>= 1; isMatch {
		return q.copyMatch()
	}
	literal, err := q.packed.ReadByte()
	if err != nil {
		return unexpected(err)
	}
	q.out, q.left = append(q.out, literal), q.left-1
	return nil
}

func (q *quickLZReader) copyMatch() error {
	var word [4]byte
	next, err := q.packed.Peek(len(word))
	copy(word[:], next)
	used, length, distance := quickLZMatch(binary.LittleEndian.Uint32(word[:]))
	if used > len(next) {
		return unexpected(err)
	}
	_, _ = q.packed.Discard(used)
	if distance == 0 || distance > len(q.out) || int64(length) > q.left {
		return errCorruptQuickLZ
	}
	// A match may overlap what it writes.
	for range length {
		q.out = append(q.out, q.out[len(q.out)-distance])
	}
	q.left -= int64(length)
	return nil
}

// quickLZMatch reads a match from the next four bytes, and says how many of them it takes.
func quickLZMatch(v uint32) (used, length, distance int) {
	bits := func(from, to int) int { return int(v >> from & (1<<(to-from+1) - 1)) }
	switch {
	case v&3 == 0:
		return 1, 3, bits(2, 7)
	case v&3 == 1:
		return 2, 3, bits(2, 15)
	case v&3 == 2:
		return 2, bits(2, 5) + 3, bits(6, 15)
	case bits(2, 6) != 0:
		return 3, bits(2, 6) + 2, bits(7, 23)
	}
	return 4, bits(7, 14) + 3, bits(15, 31)
}

// An exactReader takes an early end for a fault.
type exactReader struct{ io.LimitedReader }

func (e *exactReader) Read(p []byte) (int, error) {
	n, err := e.LimitedReader.Read(p)
	if e.N > 0 {
		err = unexpected(err)
	}
	return n, err
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
