package cmd

import (
	"errors"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/around"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
)

// errEnough stops the reading once the user has what was asked for.
var errEnough = errors.New("enough has been printed")

// A printer writes a selection to a stream, and knows when there is no more to come.
type printer struct {
	*selection
	*notes
	out            *render.Stream
	printed, limit uint
	// stop, if set, ends the reading in the orderly way, which still delivers the messages that were held back.
	stop    func()
	stopped bool
}

func newPrinter(s *selection, n *notes, out *render.Stream, limit uint) *printer {
	p := &printer{selection: s, notes: n, out: out, limit: limit}
	if s.context != nil {
		s.context.window.Write = func(message []byte, apart bool) error { return p.count(out.WriteLater(message, apart)) }
	}
	return p
}

func (p *printer) take(e *match.Event) error {
	if p.stop != nil && p.isPast(e) {
		p.stop()
		p.stop, p.stopped = nil, true
	}
	switch {
	case !p.admits(e):
	case p.context != nil:
		return p.context.take(p.selection, e, p.out)
	case p.Names(e) && p.chooses(e) && p.KeepFields(e):
		return p.count(p.out.Write(e))
	}
	return nil
}

// isPast says that nothing after an event is wanted. Each replay counts its frames anew, so none is past.
func (p *printer) isPast(e *match.Event) bool {
	// Messages that follow a frame can still name its units and tell its build.
	const margin = 1000
	if !p.frames.EndBefore(e.Frame-margin) || e.Conn.Recorded() {
		return false
	}
	return p.context == nil || !p.context.window.Near(momentOf(e))
}

func (p *printer) count(err error) error {
	if p.printed++; err == nil && p.printed == p.limit {
		return errEnough
	}
	return err
}

func (p *printer) finish() (err error) {
	if c := p.context; c != nil {
		if p.limit == 0 || p.printed < p.limit {
			err = c.window.Finish()
		}
		if c.window.Shortened > 0 {
			p.insist("the earliest messages before %s are missing, as only %s of output can wait for one; give a shorter --within, or fewer messages",
				counted(c.window.Shortened, "anchor"), humanize.IBytes(around.MaxHeld))
		}
	}
	if err == nil && p.stopped {
		err = errEnough
	}
	if failed := p.out.Finish(); failed != nil {
		return failed
	}
	return err
}

// explainNothing is for a user who may have meant a member of the same name in another message.
func (p *printer) explainNothing() {
	const mostNamed = 8
	if sought := p.sought.Members(); len(p.conditions) > 0 && len(p.Messages) == 0 && len(sought) <= mostNamed {
		p.say("nothing matched; --where can hold only for %s", strings.Join(namesOf(sought, (*builds.Message).String), ", "))
	}
}
