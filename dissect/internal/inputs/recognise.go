package inputs

import (
	"io"
	"io/fs"

	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/replay"
)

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
