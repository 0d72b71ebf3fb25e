package cmd

import (
	"cmp"
	"math"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// A follower keeps a model of each open match for a view, and lets it go once the view has written it.
type follower struct {
	*job
	out *view.Output
	// parts are those that the view reads. Only their messages are decoded.
	parts []*match.Part
	units func(*dissect.Unit) bool
	// top and bottom write what goes around all matches. bottom is optional.
	top, bottom func()
	// begin is called for each match, and gives what ends it.
	begin func(view.Match) (end func())
	// onClose is optional.
	onClose func(*dissect.Connection)
	// onTick, if set, is called after each message and while live input pauses.
	onTick func() error
	// evenUnread has a match ended even if none of the chosen clients' messages could be read.
	evenUnread bool

	open map[*dissect.Match]*followed
}

type followed struct {
	view.Match
	end func()
	// chosen says that a client of the match is, and readable that such a client's messages could be decoded.
	chosen, readable bool
}

// follow runs a view whose matches are written apart from one another, so that replays can be read on all cores.
func (j *job) follow(followerOf func(*job) *follower) error {
	return j.readEach(func(j *job) consumer { return followerOf(j).consumer() })
}

// run has one follower read all the inputs.
func (f *follower) run() error { return f.read(f.consumer()) }

func (f *follower) consumer() consumer {
	f.open = map[*dissect.Match]*followed{}
	return consumer{
		messages: match.NewModel(f.parts...).Messages(),
		onOpen:   func(*dissect.Connection) { f.top() },
		onEvent: func(e *match.Event) error {
			f.of(e.Conn).Apply(e)
			return cmp.Or(f.out.Err(), f.tick())
		},
		onClose: func(c *dissect.Connection) error {
			m := f.of(c)
			m.Leave(c)
			m.readable = m.readable || f.filter.Client(c) && c.Readable()
			if m.chosen = m.chosen || f.filter.Client(c); f.onClose != nil {
				f.onClose(c)
			}
			return nil
		},
		onMatchEnd: f.end,
		onIdle:     func() error { return cmp.Or(f.out.Flush(), f.tick()) },
		finish: func() error {
			if f.bottom != nil {
				f.bottom()
			}
			return f.out.Flush()
		},
	}
}

func (f *follower) tick() error {
	if f.onTick == nil {
		return nil
	}
	return f.onTick()
}

func (f *follower) of(c *dissect.Connection) *followed {
	m := f.open[c.Match]
	if m == nil {
		model := match.NewModel(f.parts...)
		model.Clients, model.Keep = f.filter.Client, f.units
		model.Until = match.Moment{Seconds: f.filter.To, Known: !math.IsInf(f.filter.To, 1)}
		m = &followed{Match: view.Match{Number: c.Match.Number, File: c.Source.Name, Model: model}}
		m.end, f.open[c.Match] = f.begin(m.Match), m
	}
	return m
}

func (f *follower) end(ended *dissect.Match) error {
	m := f.open[ended]
	delete(f.open, ended)
	if m == nil || !m.chosen || !m.Seen() && !f.evenUnread {
		if m != nil && m.readable {
			f.say("match %d has nothing to show, because the capture holds none of its play; riftcap check tells how far the clients got", m.Number)
		}
		return nil
	}
	m.Finish()
	if m.Seen() && m.Until.Known {
		f.sayIfOutside(m.Match)
	}
	m.end()
	return f.out.Flush()
}

// sayIfOutside tells the user of a time that the capture does not reach.
func (f *follower) sayIfOutside(m view.Match) {
	switch began, now := m.Began(), m.Now(); {
	case !now.Known:
		f.say("match %d has no ClockSync, so all of it counts as 0:00", m.Number)
	case began.Seconds > m.Until.Seconds:
		f.say("the clock of match %d is first known at %s, after the time asked for", m.Number, encode.AppendClock(nil, began))
	case now.Seconds < math.Trunc(math.Round(m.Until.Seconds*1000)/10)/100:
		// Within the hundredth that was asked for, the two times would be printed alike.
		f.say("match %d ends at %s, before the time asked for, and is shown to its end", m.Number, encode.AppendClock(nil, now))
	}
}
