// Package replay reads the recordings in which old matches survive: .rofl and
// .lrf replays, spectator folders, zips, lone chunks and .rlp.json files.
//
// Each format has a file here and a line in formats. [Reader.Read] recognises a file by
// its content and [Reader.ReadFolder] reads a spectator folder. Both give a [Recording],
// which has either deciphered records, or datagrams and their key.
package replay

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

// A format is a kind of file that holds recordings.
type format struct {
	recognises func(*File) bool
	read       func(*File, *Reader) error
}

// formats has those with a magic number first. It is a function because a zip's members are looked up in it too.
func formats() []format {
	return []format{
		{isRofl, readRofl},
		{isZip, readZip},
		{isLrf, readLrf},
		{isRlp, readRlp},
		{isLoneChunk, readLoneChunk},
	}
}

// A Recording is one match, ready to be played once. It has either Records or Datagrams.
// Both pass on all that is readable before they return an error.
type Recording struct {
	// Name is the file's or folder's, with the path inside a zip that holds several matches.
	Name string
	Game
	// Version, Map and Mode are zero where the file does not state them.
	Version string
	Map     int
	Mode    string
	// Start is when the recording's clock read zero. It is the zero time if that is not known.
	Start time.Time
	Flaws Flaws

	// Records plays messages that are already reassembled and deciphered.
	Records func(each func(*Record)) error
	// Datagrams plays the server's UDP payloads, which Key deciphers.
	Datagrams func(each func(seconds float64, payload []byte)) error
	Key       []byte
}

// Flaws counts a spectator stream's chunks and key frames that are absent or stored more than once.
type Flaws struct{ MissingChunks, MissingKeyFrames, Doubled int }

// A Reader holds what is needed to read any format.
type Reader struct {
	// Context ends the reading when it is cancelled.
	Context context.Context
	// Keys are tried on sealed chunks, as they stand and as a spectator's launch keys.
	Keys [][]byte
	// GameID, if not 0, unwraps launch keys besides the numbers that a file states.
	GameID uint64
	// AnyBuild reads a .rofl even if it is of a build after 2014.
	AnyBuild bool
	// Play is given each recording, which is valid only during the call.
	Play func(*Recording) error
}

// HeadSize is how much of a file its format is recognised by.
const HeadSize = 16 << 10

// MaxHeld is the most that is kept in memory of a recording that cannot be read in order or in place.
const MaxHeld = 128 << 20

// A File is the content of an input.
type File struct {
	name string
	head []byte
	// content starts at the first byte, head included.
	content io.Reader
	// inPlace is set if the file can be read in any order.
	inPlace *io.SectionReader
	inZip   bool
}

// Stream is a file that can be read only in order. If reading its head fails, it has what came before the error.
func Stream(name string, r io.Reader) (*File, error) {
	buffered := bufio.NewReaderSize(r, 4*HeadSize)
	head, err := buffered.Peek(HeadSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return &File{name: name, head: bytes.Clone(head), content: buffered}, err
}

// InPlace is a file that can be read in any order, and so is never held in memory.
func InPlace(name string, r io.ReaderAt, size int64) (*File, error) {
	whole := io.NewSectionReader(r, 0, size)
	f, err := Stream(name, whole)
	f.inPlace = whole
	return f, err
}

// Head is the file's first bytes.
func (f *File) Head() []byte { return f.head }

func (f *File) format() (format, bool) {
	for _, format := range formats() {
		if format.recognises(f) {
			return format, true
		}
	}
	return format{}, false
}

// Recognised says whether the file is a recording.
func (f *File) Recognised() bool { return f.Recordings() > 0 }

// Recordings counts the matches in the file. Only a zip has more than one.
func (f *File) Recordings() int {
	switch _, known := f.format(); {
	case !known:
		return 0
	case isZip(f):
		return countZipped(f)
	}
	return 1
}

// whole gives the file for reading in any order. If a stream fails, what came of it is returned with the error.
func (f *File) whole() (*io.SectionReader, error) {
	if f.inPlace != nil {
		return f.inPlace, nil
	}
	data, err := io.ReadAll(io.LimitReader(f.content, MaxHeld+1))
	if len(data) > MaxHeld {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a replay that is packed or comes through a pipe", MaxHeld>>20)
	}
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// Read plays the recordings in a file. Only a zip has more than one.
func (r *Reader) Read(f *File) error {
	f.content = cancellable{r.Context, f.content}
	if format, known := f.format(); known {
		return format.read(f, r)
	}
	if r.sealedChunk(f) {
		return readLoneChunk(f, r)
	}
	return refuse(f.head)
}

type cancellable struct {
	ctx context.Context
	r   io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p)
}
