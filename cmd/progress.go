package cmd

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/riftcap/riftcap/dissect"
)

// A progress is a bar on one line of a terminal.
type progress struct {
	done, total int64
	// amount writes a count with its unit.
	amount func(int64) string
	drawn  time.Time
	width  int // of what is on the screen
}

func amountOfBytes(n int64) string { return humanize.Bytes(uint64(n)) }
func amountOfFiles(n int64) string { return counted(int(n), "file") }

func (p *progress) String() string {
	const cells = 24
	// A file that is still growing passes the end.
	share := min(float64(p.done)/float64(p.total), 1)
	return fmt.Sprintf("reading [%-*s] %3d%% of %s", cells, strings.Repeat("=", int(share*cells)), int(share*100), p.amount(p.total))
}

// beginProgress shows a bar that advance moves, in amountOfBytes or amountOfFiles,
// provided that stderr is a terminal and the output goes elsewhere.
func (o *output) beginProgress(total int64, amount func(int64) string) {
	if total > 0 && !o.quiet && isTerminal(o.notes.out) && !isTerminal(o.out) {
		o.bar = &progress{total: total, amount: amount}
	}
}

// advance may be called from any goroutine, and does nothing if there is no bar.
func (n *notes) advance(by int64) {
	const redrawEvery = 100 * time.Millisecond
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.bar == nil {
		return
	}
	if n.bar.done += by; time.Since(n.bar.drawn) >= redrawEvery {
		line := n.bar.String()
		n.bar.drawn, n.bar.width = time.Now(), len(line)
		_, _ = io.WriteString(n.out, "\r"+line)
	}
}

func (n *notes) endProgress() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.eraseProgress()
	n.bar = nil
}

// eraseProgress writes spaces, which old Windows consoles understand too.
func (n *notes) eraseProgress() {
	if n.bar != nil && n.bar.width > 0 {
		_, _ = fmt.Fprintf(n.out, "\r%*s\r", n.bar.width, "")
		n.bar.width = 0
	}
}

// beginProgressOver shows a bar for files that are large enough to take a while.
func (o *output) beginProgressOver(inputs []dissect.Input) {
	const longInput = 8 << 20
	var total int64
	for _, input := range inputs {
		total += input.Size
	}
	if total >= longInput {
		o.beginProgress(total, amountOfBytes)
	}
}

// openCounted opens a file whose bytes move the bar as they are read.
func (n *notes) openCounted(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil || n.bar == nil {
		return file, err
	}
	return countedFile{file, n}, nil
}

type countedFile struct {
	*os.File
	notes *notes
}

func (f countedFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.notes.advance(int64(n))
	return n, err
}

func (f countedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.File.ReadAt(p, offset)
	f.notes.advance(int64(n))
	return n, err
}
