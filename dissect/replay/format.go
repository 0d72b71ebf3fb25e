// Package replay reads the recordings in which old matches survive: .rofl and
// .lrf replays, spectator folders, zips, lone chunks and .rlp.json files.
//
// Each format has a file here and a line in formats. [Reader.Read] recognises a file by
// its content and [Reader.ReadFolder] reads a spectator folder. Both give a [Recording],
// which has either deciphered records, or datagrams and their key. [File.ListZip] gives a
// zip's files, and [Group] finds the spectator folders among those or a folder's.
package replay

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"time"
)

// A format is a kind of file that holds recordings.
type format struct {
	recognises func(*File) bool
	read       func(*File, *Reader) error
}

// formats has those with a magic number first.
var formats = []format{
	{isRofl, readRofl},
	{isLrf, readLrf},
	{isRlp, readRlp},
	{isLoneChunk, readLoneChunk},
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

// A File is the content of an input.
type File struct {
	// Reopen, if set, gives a Stream's content anew, so that it need not be held in memory. Call Close afterwards.
	Reopen func() (io.ReadCloser, error)

	name string
	head []byte
	// content starts at the first byte, head included.
	content io.Reader
	// inPlace is set if the file can be read in any order.
	inPlace  *io.SectionReader
	rereader rereader
}

// Stream is a file that can be read only in order. If reading its head fails, it has what came before the error.
func Stream(name string, r io.Reader) (*File, error) {
	head, err := io.ReadAll(io.LimitReader(r, HeadSize))
	if err != nil {
		r = failed{err}
	}
	return &File{name: name, head: head, content: io.MultiReader(bytes.NewReader(head), r)}, err
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// InPlace is a file that can be read in any order, and so is never held in memory.
func InPlace(name string, r io.ReaderAt, size int64) (*File, error) {
	whole := io.NewSectionReader(r, 0, size)
	f, err := Stream(name, whole)
	f.inPlace = whole
	return f, err
}

// Content reads the file from its first byte, once.
func (f *File) Content() io.Reader { return f.content }

// Head is the file's first bytes.
func (f *File) Head() []byte { return f.head }

func (f *File) format() (format, bool) {
	for _, format := range formats {
		if format.recognises(f) {
			return format, true
		}
	}
	return format{}, false
}

// Recognised says whether the file is a recording.
func (f *File) Recognised() bool {
	_, known := f.format()
	return known
}

// InPlace says whether the file was made by [InPlace].
func (f *File) InPlace() bool { return f.inPlace != nil }

// Read plays the recording in a file.
func (r *Reader) Read(f *File) error {
	f.content = cancellable{r.Context, bufio.NewReaderSize(f.content, 4*HeadSize)}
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
