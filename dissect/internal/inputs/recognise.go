package inputs

import (
	"context"
	"io"
	"io/fs"

	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/replay"
)

const magicSize = 4

// A content is what an input holds: a capture's packets, or else a file, which may be a replay or a zip.
type content struct {
	packets *capture.Stream
	file    *replay.File
}

// open lends an input's content to a function. idle is called while a pipe pauses.
func (i Input) open(ctx context.Context, idle func(), use func(content) error) error {
	r, err := i.Open()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	var raw io.Reader = r
	switch file, err := i.onDisk(r); {
	case file == nil:
	case !needsStream(file.Head()):
		defer file.Close()
		return useFile(file, err, use)
	case i.zipped != nil:
		raw, idle = file.Content(), nil
	}
	stream := capture.NewStream(ctx, raw, idle)
	defer func() { _ = stream.Close() }()
	if magic, _ := stream.Peek(magicSize); capture.Recognises(magic) {
		return use(content{packets: stream})
	}
	file, err := replay.Stream(i.Name, stream)
	return useFile(file, err, use)
}

// useFile reads a file whose head ends in an error only if that much shows it to be ours.
func useFile(file *replay.File, err error, use func(content) error) error {
	if err != nil && !file.Recognised() && !file.IsZip() {
		return err
	}
	return use(content{file: file})
}

// needsStream knows the start of a capture, gzip or zstd. A stream's buffers are too large to spend on every file of a folder.
func needsStream(head []byte) bool {
	magic := head[:min(len(head), magicSize)]
	return capture.Recognises(magic) || capture.IsPacked(magic)
}

// onDisk gives nil unless r is a regular file or a file in a zip.
func (i Input) onDisk(r io.Reader) (*replay.File, error) {
	if i.zipped != nil {
		file, err := replay.Stream(i.Name, r)
		file.Reopen = i.reopen
		return file, err
	}
	regular, ok := r.(interface {
		io.ReaderAt
		Stat() (fs.FileInfo, error)
	})
	if ok {
		if info, err := regular.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			return replay.InPlace(i.Name, regular, info.Size())
		}
	}
	return nil, nil
}
