// Package detection finds a connection's build: from a version that the traffic states,
// or else from how well each command map reads the traffic. Payloads wait until there is one.
package detection

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// A Finding is a build, with what told it.
type Finding struct {
	// Build is nil while there is none. Version is the whole build number, where one was stated.
	Build   *builds.Build
	Version string
	From    Evidence
}

// A Listener is what a Detector tells, and asks, about its connection.
type Listener interface {
	// Found is called whenever the finding changes, before any payload is passed on under it.
	Found(Finding)
	// Waited passes on the payloads that waited for a build, in order.
	Waited([]Payload)
	// SameMatch gives the findings of the others in the match that the connection seems to be in.
	SameMatch() []Finding
}

// A Payload is one that waits for a build. It is clear.
type Payload struct {
	enet.Envelope
	Bytes    []byte
	Restated bool
}

// Shared is what the detectors of one reading have in common. The zero value is ready.
type Shared struct{ waitingBytes int }

const (
	// maxWaitingBytes is how much may wait for a build, over all connections.
	maxWaitingBytes = 4 << 20
	bytesPerPayload = 64
)

// A Detector finds the build of one connection.
type Detector struct {
	Shared   *Shared
	Listener Listener
	// FromTheStart says that the input holds the connection's beginning, where its build is likely to be stated.
	FromTheStart bool
	// InPlay is to be set once a Replication has been read. No version is stated after that.
	InPlay bool
	Finding

	waiting []Payload
	// scores is set while the traffic may still change which command map is assumed.
	scores *scores
	// guessedBy are the scores that the build was guessed by, if it was.
	guessedBy *scores
}

// Begin starts from what is known before any payload: the caller's build, a recording's version, or the datagram header. Each may be missing.
func (d *Detector) Begin(given *builds.Build, version string, header *builds.Header) {
	switch d.Version = version; {
	case given != nil:
		d.adopt(given, FromCaller)
	case version != "":
		d.adoptVersion(version, FromReplay)
	case header != nil:
		d.scores = newScores(header.Span)
	default:
		d.scores = newScores(builds.Everything)
	}
}

// Take looks for the build in a payload, and says whether the caller is to read the payload now.
func (d *Detector) Take(e *enet.Envelope, p *ecb.Payload, restated bool) bool {
	return d.From >= FromClientVersion || d.weigh(e, p, restated)
}

func (d *Detector) weigh(e *enet.Envelope, p *ecb.Payload, restated bool) (readNow bool) {
	if version, from := d.statedVersion(e, p); from > d.From {
		d.adoptVersion(version, from)
	}
	if readNow = d.Build != nil; d.scores == nil {
		return readNow
	}
	p.Decipher()
	if d.scores.add(e, p.Bytes); !readNow {
		d.waiting = append(d.waiting, Payload{*e, slices.Clone(p.Bytes), restated})
		d.Shared.waitingBytes += len(p.Bytes) + bytesPerPayload
	}
	switch {
	case d.scores.decided() && !d.awaitsVersion():
		d.guess(d.Listener.SameMatch())
		d.scores = nil
	case d.Build != nil:
		if d.scores.outdates(d.Build) {
			d.guess(d.Listener.SameMatch())
		}
	case d.Shared.waitingBytes > maxWaitingBytes && d.scores.plausible():
		d.guess(d.Listener.SameMatch())
	case d.Shared.waitingBytes > maxWaitingBytes:
		d.End()
	}
	return readNow
}

// Waiting says that there is no build yet, and that one may still be found.
func (d *Detector) Waiting() bool { return d.Build == nil && d.scores != nil }

// Hurry guesses a build if the traffic so far allows that, and no version is likely to come.
func (d *Detector) Hurry() {
	if d.Waiting() && !d.awaitsVersion() && d.scores.plausible() {
		d.guess(d.Listener.SameMatch())
	}
}

// End settles for what the traffic has shown so far. If no build fits it, the finding has none.
func (d *Detector) End() {
	switch {
	case !d.Waiting():
	case d.scores.plausible():
		d.guess(d.Listener.SameMatch())
	default:
		d.Listener.Found(d.Finding)
	}
	d.scores = nil
	d.takeWaiting()
}

// Misled says that a guess would have come out otherwise, had it been known that these are the others in the match.
func (d *Detector) Misled(sameMatch []Finding) bool {
	return d.guessedBy != nil && d.From <= FromSameMatch && (d.From == FromSameMatch) != (d.statedAmong(sameMatch).Build != nil)
}

// GuessAgain replaces a guess that was Misled.
func (d *Detector) GuessAgain(sameMatch []Finding) {
	d.Version, d.scores = "", d.guessedBy
	d.guess(sameMatch)
}

func (d *Detector) awaitsVersion() bool { return d.FromTheStart && !d.scores.sawReplication() }

// guess prefers a build that was stated in the same match to the one that scores best.
func (d *Detector) guess(sameMatch []Finding) {
	build, from := d.scores.leader(), FromTraffic
	if len(d.scores.candidates) == 1 {
		from = FromHeader
	}
	d.guessedBy = d.scores
	if stated := d.statedAmong(sameMatch); stated.Build != nil {
		build, from, d.Version, d.scores = stated.Build, FromSameMatch, stated.Version, nil
	}
	d.adopt(build, from)
}

// statedAmong is the last of the findings that was stated, and fits this connection's traffic.
func (d *Detector) statedAmong(findings []Finding) (stated Finding) {
	for _, f := range findings {
		if f.From >= FromSameMatch && d.guessedBy.allows(f.Build) {
			stated = f
		}
	}
	return stated
}

func (d *Detector) adoptVersion(version string, from Evidence) {
	if patch, err := builds.ParsePatch(version); err == nil {
		d.Version, d.scores = version, nil
		d.adopt(builds.Of(patch), from)
	}
}

func (d *Detector) adopt(build *builds.Build, from Evidence) {
	if d.From = from; d.Build == nil || d.Build.String() != build.String() {
		d.Build = build
	}
	d.Listener.Found(d.Finding)
	if waited := d.takeWaiting(); len(waited) > 0 {
		d.Listener.Waited(waited)
	}
}

func (d *Detector) takeWaiting() []Payload {
	waiting := d.waiting
	for i := range waiting {
		d.Shared.waitingBytes -= len(waiting[i].Bytes) + bytesPerPayload
	}
	d.waiting = nil
	return waiting
}
