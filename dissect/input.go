package dissect

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/replay"
)

// An Input is a capture or a replay, recognised by its content.
type Input struct {
	// Name opens the input's errors, and is its connections' Source.Name.
	Name string
	// Open is nil for a spectator folder. If what it gives has ReadAt and Stat, as
	// a file does, a replay is read in place and not held in memory.
	Open func() (io.ReadCloser, error)

	// Independent is set by [Expand] for a replay, which can be read on its own and at the
	// same time as others. The rest may be parts of one capture, and must be read together.
	Independent bool
	// Size is set by [Expand] to the bytes on disk, or to 0 for a pipe.
	Size int64

	// The paths of folder's members are below root.
	folder *replay.Folder
	root   string
}

// File is the input in a file. For folders there is [Expand].
func File(path string) Input {
	return Input{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

// Reader is the input that r gives. It is not closed.
func Reader(name string, r io.Reader) Input {
	return Input{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

// OpenedBy is an input from [Expand] whose files are opened by another function, which may count their bytes.
func (i Input) OpenedBy(open func(path string) (io.ReadCloser, error)) Input {
	if i.folder == nil {
		i.Open = func() (io.ReadCloser, error) { return open(i.Name) }
		return i
	}
	folder := *i.folder
	folder.Segments = slices.Clone(folder.Segments)
	for n, m := range folder.Segments {
		folder.Segments[n].Open = func() (io.ReadCloser, error) { return open(filepath.Join(i.root, filepath.FromSlash(m.Path))) }
	}
	i.folder = &folder
	return i
}

// faultsOf gives each of an input's errors its name.
func faultsOf(input Input, err error) (faults []error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			faults = append(faults, faultsOf(input, part)...)
		}
		return faults
	}
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapped one is another file's, such as a chunk's.
		err = pathErr.Err
	}
	if err == nil {
		return nil
	}
	return []error{fmt.Errorf("%s: %w", input.Name, err)}
}

func (in *intake) readInput(ctx context.Context, input Input) error {
	if input.folder != nil {
		return in.replays(ctx).ReadFolder(input.Name, input.folder)
	}
	r, err := input.Open()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	if file := replayInPlace(input.Name, r); file != nil {
		return in.replays(ctx).Read(file)
	}
	stream := capture.NewStream(ctx, r, in.Idle)
	defer func() { _ = stream.Close() }()
	if isCapture(stream) {
		in.unlocker.describe = func(c *Connection) { c.Source.Name = input.Name }
		return in.packets.Read(stream, in)
	}
	file, err := replay.Stream(input.Name, stream)
	if err != nil && !file.Recognised() {
		return err
	}
	return in.replays(ctx).Read(file)
}

const magicSize = 4

func isCapture(stream *capture.Stream) bool {
	magic, _ := stream.Peek(magicSize)
	return capture.Recognises(magic)
}

// replayInPlace gives nil unless r is a regular file that holds a replay and is not packed.
func replayInPlace(name string, r io.Reader) *replay.File {
	regular, ok := r.(interface {
		io.ReaderAt
		Stat() (fs.FileInfo, error)
	})
	if !ok {
		return nil
	}
	info, err := regular.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := replay.InPlace(name, regular, info.Size())
	if head := file.Head(); err != nil || capture.Recognises(head[:min(len(head), magicSize)]) || !file.Recognised() {
		return nil
	}
	return file
}
