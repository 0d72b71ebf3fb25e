package cmd

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/clipperhouse/displaywidth"
	"golang.org/x/term"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/cmd/internal/view"
)

// A screen shows a view over and over on a terminal's alternate screen, which leaves what the terminal held as it was.
type screen struct {
	job  *job
	size func() (width, height int, err error)
	// stderr is set while the screen is shown. Notes wait in held, since the next drawing would wipe them.
	stderr io.Writer
	held   bytes.Buffer
	drawn  time.Time
	frame  string
}

const (
	enterAlternateScreen, leaveAlternateScreen = "\x1b[?1049h", "\x1b[?1049l"
	cursorHome, eraseLine, eraseBelow          = "\x1b[H", "\x1b[2K", "\x1b[J"

	watchEvery = 250 * time.Millisecond
)

// newScreen refuses what --watch cannot work with.
func newScreen(j *job, atGiven bool) (*screen, error) {
	terminal, isFile := j.out.(*os.File)
	switch {
	case !j.endless():
		return nil, errors.New("--watch needs live input: -i INTERFACE, or a pipe. For a file, choose a moment with --at")
	case atGiven:
		return nil, errors.New("--watch shows the latest moment, so it takes no --at")
	case j.format != render.Table || !isFile || !isTerminal(terminal) || os.Getenv("TERM") == "dumb":
		return nil, errors.New("--watch redraws a table on a terminal. To follow a match in a file or a program, use riftcap timeline or riftcap events with -o json")
	}
	return &screen{job: j, size: func() (int, int, error) { return term.GetSize(int(terminal.Fd())) }}, nil
}

// watch runs a view, and meanwhile shows the text of its open matches, the newest first. The view writes each match that ends as usual.
func (s *screen) watch(f *follower, text func(view.Match) string) error {
	defer s.leave()
	begin := f.begin
	f.begin = func(m view.Match) func() {
		end := begin(m)
		return func() {
			s.leave()
			end()
		}
	}
	f.onTick = func() error {
		if time.Since(s.drawn) < watchEvery {
			return nil
		}
		var texts []string
		for _, m := range slices.SortedFunc(maps.Values(f.open), func(a, b *followed) int { return b.Number - a.Number }) {
			if shown := text(m.Match); shown != "" && m.Seen() {
				texts = append(texts, shown)
			}
		}
		return s.draw(strings.Join(texts, "\n"))
	}
	return f.run()
}

// draw replaces what the screen shows. It shows nothing until there is some text.
func (s *screen) draw(text string) error {
	if s.drawn = time.Now(); text == "" && s.stderr == nil {
		return nil
	}
	width, height, err := s.size()
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	frame, opening := fitScreen(text, width, height), ""
	if s.stderr == nil {
		s.stderr, opening = s.job.redirect(&s.held), enterAlternateScreen
	} else if frame == s.frame {
		return nil
	}
	s.frame = frame
	_, err = io.WriteString(s.job.out, opening+frame)
	return err
}

// fitScreen cuts a text to a terminal's size, so that it neither wraps nor scrolls.
func fitScreen(text string, width, height int) string {
	lines, footer := strings.Split(strings.TrimSuffix(text, "\n"), "\n"), "Ctrl-C ends."
	if left := len(lines) - (height - 1); left > 0 {
		lines, footer = lines[:height-1], fmt.Sprintf("%s There is no room for %s; choose with -u or -F.", footer, counted(left, "more line"))
	}
	frame := cursorHome
	for i, line := range append(lines, footer) {
		if i > 0 {
			frame += "\r\n"
		}
		// The last column stays free, as erasing after a full line would take its last character.
		frame += eraseLine + displaywidth.Options{ControlSequences: true}.TruncateString(line, width-1, "…")
	}
	return frame + eraseBelow
}

// leave brings the terminal's own screen back, with the notes that have waited.
func (s *screen) leave() {
	if s.stderr == nil {
		return
	}
	// If the terminal has gone, the next write reports it.
	_, _ = io.WriteString(s.job.out, leaveAlternateScreen)
	s.job.redirect(s.stderr)
	_, _ = s.held.WriteTo(s.stderr)
	s.stderr = nil
}

// redirect sends the notes elsewhere, and gives where they went before.
func (n *notes) redirect(to io.Writer) (before io.Writer) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	before, n.out = n.out, to
	return before
}
