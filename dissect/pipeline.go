package dissect

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/detection"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/hold"
	"github.com/riftcap/riftcap/dissect/internal/inputs"
	"github.com/riftcap/riftcap/dissect/internal/lookahead"
	"github.com/riftcap/riftcap/tables/names"
)

const (
	// MaxNesting is how deep messages may lie inside one another. Servers go two deep.
	MaxNesting = framing.MaxNesting
	// MaxUnits is how many units the open connections may know together. A long match has some 5,000.
	MaxUnits = 500_000
	// HoldFor is how long, in capture time, a message waits for what would name its values.
	HoldFor = hold.Long
)

// A pipeline joins the steps that follow the hand-over. A payload goes through the look-ahead (in this file),
// build detection and framing (connstate.go), and then learning, the hold and the subscribers (passing.go).
type pipeline struct {
	*dispatcher
	build      *builds.Build
	assumedMap int
	names      *names.Book
	files      *inputs.FrameFiles
	// decoded are the messages that are wanted or learnt from, and all is every message.
	decoded, all builds.Set

	// conns are the open connections, by slot. undetected are those whose payloads wait for a build.
	conns, undetected []*connState
	// search is set during a look-ahead, which began at searchBegan by the wall clock.
	search      *lookahead.Search
	searchBegan time.Time
	detection   detection.Shared
	framing     framing.Shared
	placer      placer
	// Decoding a new message can release held ones, so each of the two jobs has its own decoder.
	arriving, leaving bodyDecoder
	held              hold.Queue[*connState]
	awaited           []uint32

	// now is the capture time of the latest event.
	now int64
	// units counts those of the open connections, and keyless all the connections that no key fitted.
	units, keyless int
	// faulty counts the faulty inputs whose end was reached before the reading was cancelled.
	faulty    int
	cancelled func() error
	saving    bool
}

func newPipeline(d *Dissector) *pipeline {
	p := &pipeline{dispatcher: newDispatcher(d), build: d.Build, assumedMap: d.Map, names: d.Names, files: new(inputs.FrameFiles), all: builds.AllMessages()}
	p.decoded = learntFrom.With(p.wanted()...)
	p.saving = d.Save != nil
	p.placer.begin(p.matchEnd)
	p.placer.grouper.Numbered = d.After.Matches
	p.held.Offer = p.offer
	return p
}

// take passes a batch's events on, or to the look-ahead while there is one.
func (p *pipeline) take(b *handover.Batch) {
	p.held.Wall = time.Now()
	for i := 0; i < len(b.Events) && p.err == nil; i++ {
		switch e := &b.Events[i]; {
		case e.Kind == handover.Idle:
			p.takeIdle()
		case e.Kind == handover.Faulty:
			if p.cancelled() == nil {
				p.faulty++
			}
		case p.search == nil && (e.Kind != handover.Payload || e.Sender != builds.Server || !p.beginsSearch(e)):
			p.takeEvent(b, e)
		case p.search.Keep(b, e):
			p.endSearch()
		}
	}
}

// beginsSearch takes note of a payload from the server, and begins a look-ahead if it ends a silence.
func (p *pipeline) beginsSearch(e *handover.Event) bool {
	c := p.conns[e.Slot]
	last := c.lastPayload
	c.lastPayload = max(last, e.UnixNano)
	c.member.Heard(e.UnixNano)
	silence := lookahead.Silence{End: e.UnixNano, Length: time.Duration(e.UnixNano - last)}
	if silence.Length <= lookahead.MinSilence || last == 0 || c.Recorded() {
		return false
	}
	if c.silence = silence; !c.synced || e.UnixNano <= c.Match.NextSync.UnixNano {
		return false
	}
	p.search, p.searchBegan = &lookahead.Search{Slot: e.Slot, Build: c.Build, Last: last}, time.Now()
	return true
}

// endSearch takes the events that were kept back. They may begin another search.
func (p *pipeline) endSearch() {
	search := p.search
	if p.search = nil; search.Found != nil {
		p.held.ReleaseOptional()
		p.conns[search.Slot].Match.NextSync = *search.Found
	}
	p.take(&search.Kept)
}

func (p *pipeline) takeEvent(b *handover.Batch, e *handover.Event) {
	if e.Kind != handover.Closed && e.Kind != handover.Disconnected {
		// A connection's end does not move the time, because its last datagram may be long past.
		p.advance(e.UnixNano)
	}
	if int(e.Slot) == len(p.conns) {
		p.conns = append(p.conns, nil)
	}
	switch c := p.conns[e.Slot]; e.Kind {
	case handover.Payload, handover.RestatedPayload:
		payload, restated := b.Payload(e), e.Kind == handover.RestatedPayload
		if c.detector.Take(&e.Envelope, &payload, restated) {
			c.unwrapper.Unwrap(&e.Envelope, &payload, restated)
			c.lastVolume = p.framing.Volume
		}
	case handover.Opened:
		p.conns[e.Slot] = p.open(b.Opening(e))
	case handover.Heard:
		p.placer.heard(c, e.UnixNano, e.ServerClock(), p.now)
	case handover.LargeDatagram:
		p.largeDatagram(c.Connection, &e.Envelope)
	case handover.Disconnected:
		c.member.Disconnected = true
	case handover.Closed:
		p.closeConn(c, b, e)
	}
}

// advance ends the waits that have had their time by the capture's clock.
func (p *pipeline) advance(now int64) {
	p.now = now
	p.held.SetTime(now)
	if len(p.undetected) > 0 {
		p.hurryDetection(func(c *connState) bool { return time.Duration(now-c.member.Began).Abs() > HoldFor })
	}
	if (len(p.placer.unplaced) == 0 || p.placer.placeJudged(now)) && !p.held.Empty() {
		p.held.ReleaseOverdue()
	}
}

// takeIdle ends the waits that have had their time by the wall clock, as live input has paused.
func (p *pipeline) takeIdle() {
	now := time.Now()
	if p.search != nil && now.Sub(p.searchBegan) > hold.Short {
		p.endSearches()
	}
	overdue := func(c *connState) bool { return now.Sub(c.opened) > hold.Short }
	p.placer.placeOverdue(overdue)
	if p.hurryDetection(overdue); p.placer.placeJudged(p.now) {
		p.held.ReleaseIdle(now)
	}
	p.idle()
}

func (p *pipeline) hurryDetection(overdue func(*connState) bool) {
	p.undetected = slices.DeleteFunc(p.undetected, func(c *connState) bool {
		if overdue(c) {
			c.detector.Hurry()
		}
		return !c.detector.Waiting()
	})
}

func (p *pipeline) endSearches() {
	for p.search != nil {
		p.endSearch()
	}
}

func (p *pipeline) finish() {
	p.endSearches()
	p.placer.grouper.Finish()
}
