package cmd

import (
	"fmt"
	"io"
	"sync"

	"github.com/riftcap/riftcap/cmd/internal/encode"
)

// notes is all that goes to stderr before an error: notices, progress and counts.
type notes struct {
	out   io.Writer
	quiet bool
	// mutex is for the goroutines that read and save.
	mutex sync.Mutex
	bar   *progress
}

func (n *notes) say(format string, args ...any) {
	if !n.quiet {
		n.insist(format, args...)
	}
}

// insist is for what --quiet must not hide.
func (n *notes) insist(format string, args ...any) {
	_, _ = fmt.Fprintln(n, "riftcap:", encode.Plain(fmt.Sprintf(format, args...)))
}

// Write takes whole lines. It never fails, as there is nowhere to report that stderr has failed.
func (n *notes) Write(lines []byte) (int, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.eraseProgress()
	_, _ = n.out.Write(lines)
	return len(lines), nil
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
