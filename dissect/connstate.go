package dissect

import (
	"cmp"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/detection"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/units"
)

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
