package dissect

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/detection"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/hold"
	"github.com/riftcap/riftcap/dissect/internal/inputs"
	"github.com/riftcap/riftcap/dissect/internal/lookahead"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/tables"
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

// A pipeline joins the steps that follow the hand-over. A payload goes through them in the
// order of this file: look-ahead, build detection, framing, learning, the hold, and the subscribers.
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
	// arriving decodes messages as they come. That can make held ones leave, which leaving decodes.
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

// A connState is a connection with each step's state for it.
type connState struct {
	*Connection
	pipeline  *pipeline
	detector  detection.Detector
	unwrapper framing.Unwrapper
	membership
	learning
	// opened is when the connection was announced, by the wall clock.
	opened time.Time
	// lastPayload is the capture time of the server's latest, and synced says that it has sent a ClockSync.
	lastPayload int64
	synced      bool
	// lastVolume is the framing's volume after the connection's latest payload.
	lastVolume int64
}

func newPipeline(d *Dissector) *pipeline {
	p := &pipeline{dispatcher: newDispatcher(d), build: d.Build, assumedMap: d.Map, names: d.Names, files: new(inputs.FrameFiles), all: builds.SetOf(builds.Messages()...)}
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
	if time.Duration(e.UnixNano-last) <= lookahead.MinSilence || !c.synced || c.Recorded() || e.UnixNano <= c.Match.NextSync.UnixNano {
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
		// Those two have no time: a connection's last datagram may be long ago.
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

func (p *pipeline) open(o *handover.Opening) *connState {
	c := &connState{pipeline: p, opened: time.Now(), Connection: &Connection{
		Number: o.Number, Transport: o.Transport, Key: o.Key, Version: o.Version, Map: cmp.Or(o.Map, p.assumedMap), Mode: o.Mode,
		Source: Source{Name: o.Input, Replay: o.Replay, Game: o.Game, Flaws: o.Flaws},
		Names:  p.names.Child(), Counts: make([]Count, len(builds.Messages())),
		units: units.NewRegistry(&p.units, p.beforeChange), files: p.files,
	}}
	if c.characters = map[uint32]character{}; c.Handshake {
		c.units.ExpectCreations()
	}
	c.detector = detection.Detector{Shared: &p.detection, Listener: c, FromTheStart: c.Handshake || c.Recorded()}
	// Until the connection is placed, every message waits, and so every one has to be seen.
	c.unwrapper = framing.Unwrapper{
		Shared: &p.framing, Recorded: c.Recorded(), Counts: c.Counts, Wanted: p.all,
		OnMessage: c.takeMessage, OnBrokenChunk: c.takeBrokenChunk,
	}
	p.placer.enrol(c, o.KeyNumber, p.now)
	p.dispatcher.open(c.Connection)
	if p.saving && o.Replay {
		p.notify(c.Connection, NoticeNotSaved, "a replay has no captured packets, so nothing of it is saved")
	}
	if c.Key == NoKeyFits {
		if p.keyless++; c.Version != "" {
			c.BuildFrom = FromRegister
		}
		p.notify(c.Connection, NoticeNoKey, "no key fits, so its messages cannot be read")
	} else if c.detector.Begin(p.build, o.Version, c.Header); c.detector.Waiting() {
		p.undetected = append(p.undetected, c)
	}
	return c
}

// Found, Waited and SameMatch make a connState the listener of its detector.
func (c *connState) Found(f detection.Finding) {
	changed := f.Build != c.Build
	if changed && c.Build != nil {
		// What is held was framed under the old build.
		c.pipeline.held.ReleaseAll()
	}
	c.Build, c.Version, c.BuildFrom, c.unwrapper.Build = f.Build, f.Version, f.From, f.Build
	if changed {
		c.units.SetBuild(f.Build)
	}
	if changed || f.Build == nil {
		c.pipeline.notifyOfBuild(c.Connection)
	}
}

func (c *connState) Waited(payloads []detection.Payload) {
	for i := range payloads {
		waited := &payloads[i]
		c.unwrapper.Unwrap(&waited.Envelope, &ecb.Payload{Bytes: waited.Bytes}, waited.Restated)
	}
	c.lastVolume = c.pipeline.framing.Volume
	// Live, the wait for the build counts towards the wait for a unit.
	c.pipeline.held.Backdate(c, c.opened)
}

func (c *connState) SameMatch() []detection.Finding {
	return buildsOf(c.pipeline.placer.likelyMembers(c), c)
}

func (c *connState) takeBrokenChunk(id uint32, err error) {
	if c.Problems.StreamChunks++; err != nil && c.Problems.StreamChunks == 1 {
		c.pipeline.notify(c.Connection, NoticeBrokenChunk, "chunk %d of its spectator stream cannot be read to its end: %v", id, err)
	}
}

// takeMessage decodes a message, learns from it, and passes it on or holds it.
func (c *connState) takeMessage(f *framing.Message) {
	p := c.pipeline
	if p.err != nil {
		return
	}
	if !p.held.Empty() {
		p.held.Limit(p.framing.Volume)
	}
	if !p.held.Empty() && c.placed && !learntFrom.Has(f.Type) {
		// It has to wait for its turn anyway, and is decoded then.
		p.held.Add(c, f, p.framing.Volume, hold.Optional)
		return
	}
	m, build := p.arriving.readFields(c.Connection, f), c.Build
	if c.noteEvidence(m); !c.placed {
		if p.placer.placeBy(c, m.Type, p.now); c.Build != build {
			p.arriving.readFields(c.Connection, f)
		}
	}
	if learntFrom.Has(m.Type) {
		c.learn(m, &p.arriving.replication)
	}
	switch p.arriving.readValues(); {
	case p.units > MaxUnits:
		p.err = fmt.Errorf("the open connections name more than the limit of %d units; all before frame %d was read", MaxUnits, m.Frame)
	case c.placed && p.held.Empty() && len(p.awaitedBy(m)) == 0:
		c.emit(m)
	default:
		p.held.Add(c, f, p.framing.Volume, c.waitOf(m))
	}
}

func (c *connState) waitOf(m *Message) hold.Wait {
	// Only a Replication cannot be read without its units' kinds, and so is worth a long wait.
	switch {
	case !c.placed || slices.ContainsFunc(m.Entries, func(e Entry) bool { return e.Unit.Kind == tables.Unknown && e.Unit.ID != 0 }):
		return hold.LongWait
	case learntFrom.Has(m.Type):
		return hold.ShortWait
	}
	return hold.Optional
}

// Placed and Awaits tell the hold whether a connection's messages still wait.
func (c *connState) Placed() bool          { return c.placed }
func (c *connState) Awaits(id uint32) bool { return c.units.Awaits(c.units.Unit(id)) }

// beforeChange lets the held messages go that must not see a change.
func (p *pipeline) beforeChange(change units.Change) {
	if change == units.Replaced {
		p.held.ReleaseAll()
	} else {
		p.held.ReleaseOptional()
	}
}

// offer passes on a held message whose turn has come, unless it may wait and has units to wait for.
func (p *pipeline) offer(c *connState, f *framing.Message, mayWait bool) (awaits []uint32) {
	p.placer.placeIfEntered(c)
	p.leaving.readFields(c.Connection, f)
	m := p.leaving.readValues()
	if mayWait {
		awaits = p.awaitedBy(m)
	}
	if len(awaits) == 0 && (p.decoded.Has(f.Type) || f.Err != nil) {
		c.nameAhead(m)
		c.emit(m)
	}
	return awaits
}

// awaitedBy gives the ids of the units that a message waits for. They are valid until the next call.
func (p *pipeline) awaitedBy(m *Message) []uint32 {
	p.awaited = m.appendAwaited(p.awaited[:0])
	return p.awaited
}

func (c *connState) emit(m *Message) {
	if learntFrom.Has(m.Type) {
		c.learnInOrder(m)
	}
	c.pipeline.countProblems(m)
	c.pipeline.message(m)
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

func (p *pipeline) closeConn(c *connState, b *handover.Batch, e *handover.Event) {
	c.detector.End()
	p.placer.placeNow(c)
	p.held.ReleaseThrough(c.lastVolume)
	c.unwrapper.Close()
	c.units.Close()
	c.Stats, c.Problems.InferredUnits, p.conns[e.Slot] = b.Stats(e), c.units.Inferred(), nil
	p.close(c.Connection)
	p.placer.grouper.Leave(&c.member)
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
