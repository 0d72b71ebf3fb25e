package cmd

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/riftcap/riftcap/cmd/internal/render"
)

// notes is all that goes to stderr before an error: notices, progress and counts.
type notes struct {
	out   io.Writer
	quiet bool
	bar   *progressbar.ProgressBar
}

func (n *notes) say(format string, args ...any) {
	if !n.quiet {
		n.insist(format, args...)
	}
}

// insist is for what --quiet must not hide.
func (n *notes) insist(format string, args ...any) {
	// There is nowhere to report that stderr has failed.
	if n.bar != nil {
		_ = n.bar.Clear()
	}
	_, _ = fmt.Fprintln(n.out, "riftcap:", render.Plain(fmt.Sprintf(format, args...)))
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// longInput is the size of files from which reading them takes long enough to show.
const longInput = 8 << 20

func (n *notes) beginProgress(paths []string) {
	var total int64
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
		}
	}
	if total < longInput || n.quiet {
		return
	}
	n.bar = progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(n.out), progressbar.OptionSetDescription("reading"), progressbar.OptionShowBytes(true),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
}

func (n *notes) endProgress() {
	if n.bar != nil {
		_ = n.bar.Finish()
	}
}

// openCounted opens a file whose reading moves the progress bar, if there is one.
func (n *notes) openCounted(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil || n.bar == nil {
		return file, err
	}
	return countedFile{file, n.bar}, nil
}

type countedFile struct {
	fs.File
	bar *progressbar.ProgressBar
}

func (f countedFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	// A file that is still growing passes the bar's end, which is no fault.
	_ = f.bar.Add(n)
	return n, err
}
