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

// replayInPlace gives nil unless r is a regular file that holds replays and is not packed.
func replayInPlace(name string, r io.Reader) (file *replay.File, recordings int) {
	regular, ok := r.(interface {
		io.ReaderAt
		Stat() (fs.FileInfo, error)
	})
	if !ok {
		return nil, 0
	}
	info, err := regular.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0
	}
	file, err = replay.InPlace(name, regular, info.Size())
	if head := file.Head(); err != nil || capture.Recognises(head[:min(len(head), magicSize)]) {
		return nil, 0
	}
	if recordings = file.Recordings(); recordings == 0 {
		return nil, 0
	}
	return file, recordings
}
