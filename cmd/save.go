package cmd

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A saveFile is the file that -w names.
type saveFile struct {
	*os.File
	// onFailure hears of a failed write at once, long before a live capture ends.
	onFailure func(error)
}

func (j *job) createSaveFile() (*saveFile, error) {
	file, err := os.OpenFile(j.save, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists, and -w does not overwrite; choose another name or remove it", j.save)
	} else if err != nil {
		return nil, fmt.Errorf("-w %s: %w", j.save, cause(err))
	}
	return &saveFile{file, func(err error) {
		if j.endless() {
			j.insist("nothing more is being saved to %s: %v", j.save, cause(err))
		}
	}}, nil
}

func (f *saveFile) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	if err != nil {
		f.onFailure(err)
	}
	return n, err
}

// A tolerantPipe drops the output once its reader has left, so that -w can still save all of a file.
type tolerantPipe struct{ io.Writer }

func (w tolerantPipe) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if readerLeft(err) {
		return len(p), nil
	}
	return n, err
}
