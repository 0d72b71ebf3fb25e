package dissect

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// detection is the state of finding a connection's build.
type detection struct {
	// pending waits for a build.
	pending []pendingPayload
	// ballot is set while the traffic may still change which command map is assumed.
	ballot   *ballot
	guessDue deadline
	// lastBallot is the ballot that the build was guessed by, if it was.
	lastBallot *ballot
}

type pendingPayload struct {
	waitingPayload
	restated bool
}

// maxPendingBytes is how much may wait for a build, over all connections.
const maxPendingBytes = 4 << 20

func (s *session) beginDetection(c *Connection) {
	switch {
	case s.Build != nil:
		s.adopt(c, s.Build, FromCaller)
	case c.Version != "":
		s.adoptVersion(c, c.Version, FromReplay)
	default:
		within := builds.Everything
		if c.Header != nil {
			within = c.Header.Span
		}
		c.ballot, c.guessDue = newBallot(within), s.deadline(HoldFor)
		s.undetected = append(s.undetected, c)
	}
}

// detect looks for the build in a payload, and says whether it has kept the payload for later.
func (s *session) detect(c *Connection, e *enet.Envelope, p *payload, restated bool) (kept bool) {
	if version, from := statedVersion(c, e, p); from > c.BuildFrom {
		s.adoptVersion(c, version, from)
	}
	if c.ballot == nil {
		return false
	}
	p.decipher()
	c.ballot.vote(&s.decoder, e, p.bytes)
	if kept = c.Build == nil; kept {
		c.pending = append(c.pending, pendingPayload{waitingPayload{*e, slices.Clone(p.bytes)}, restated})
		s.pendingBytes += len(p.bytes) + pendingOverhead
	}
	switch {
	case c.ballot.decided() && !c.awaitsVersion():
		s.guess(c)
		c.ballot = nil
	case c.Build != nil:
		if c.ballot.outdates(c.Build) {
			s.guess(c)
		}
	case s.pendingBytes > maxPendingBytes && c.ballot.plausible():
		s.guess(c)
	case s.pendingBytes > maxPendingBytes:
		s.endDetection(c)
	}
	return kept
}

const pendingOverhead = 64

// awaitsVersion says that the connection is still joining, so that its build is likely to be stated soon.
func (c *Connection) awaitsVersion() bool {
	return (c.Handshake || c.Recorded()) && !c.ballot.sawBatch()
}

var dottedVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{1,2}\.\d{1,2}\.\d{1,2}\.\d{1,5}`) })

// statedVersion finds a version in a payload without knowing its command, which depends on the build.
func statedVersion(c *Connection, e *enet.Envelope, p *payload) (string, Evidence) {
	if r, isRegister := readRegister(e, p.bytes); isRegister {
		if version, ok := r.version(); ok {
			return version, FromRegister
		}
	}
	message, from := builds.ClientVersion, FromClientVersion
	if e.Sender == builds.Server {
		message, from = builds.VersionSync, FromVersionSync
	}
	// Versions are stated while joining. A text that comes later is something else.
	const shortest = 20
	if from <= c.BuildFrom || c.Counts[builds.Replication.Index].Messages > 0 || len(p.bytes) < shortest || isContainer(builds.Game, p.bytes) ||
		e.Channel != builds.RequestsChannel && e.Channel != builds.EventsChannel {
		return "", NoEvidence
	}
	p.decipher()
	var places []int
	for _, offset := range builds.VersionOffsets(message) {
		places = append(places, gameHeaderSize+offset)
	}
	if c.Build == nil || !c.Build.Exact() {
		// The text lies elsewhere in builds that have no tables, and in a spectator stream.
		if at := bytes.Index(p.bytes, []byte("Version ")); at >= 0 && (len(p.bytes) > minVersionSync || e.Sender == builds.Client) {
			places = append(places, at)
		}
	}
	for _, at := range places {
		text, _, _ := bytes.Cut(p.bytes[min(at, len(p.bytes)):], []byte{0})
		if len(text) < len("3.8.0.1") {
			continue
		}
		if version := dottedVersion().Find(text); version != nil {
			return string(version), from
		}
	}
	return "", NoEvidence
}

// minVersionSync keeps a server's greeting from passing for its build.
const minVersionSync = 700

func (s *session) adoptVersion(c *Connection, version string, from Evidence) {
	patch, err := builds.ParsePatch(version)
	if err != nil {
		return
	}
	c.Version, c.ballot = version, nil
	s.adopt(c, builds.Of(patch), from)
}

func (s *session) adopt(c *Connection, build *builds.Build, from Evidence) {
	c.BuildFrom = from
	if c.Build != nil && c.Build.String() == build.String() {
		return
	}
	if c.Build != nil {
		s.releaseAll()
	}
	c.Build = build
	c.resetAllTables()
	switch {
	case !build.Readable():
		s.notify(c, fmt.Sprintf("build %s has no tables: its transport can be read (riftcap summary) and its bytes (--all -x), but no message can be named; "+
			"--build reads it as another build, perhaps wrongly", c.Version))
	case from == FromTraffic:
		s.notify(c, fmt.Sprintf("the capture does not state the build; its traffic fits %s, so only what holds for all of those is named; --build overrules this", build))
	case from == FromHeader:
		s.notify(c, fmt.Sprintf("the capture does not state the build; %s is assumed from the datagram header; --build overrules this", build))
	}
	if build.Readable() && build.Exact() && !build.Shows(builds.UnitTablesFact) {
		s.notify(c, fmt.Sprintf("no recording of build %s is known, so its unit tables are a guess: the %s", build, build.Evidence))
	}
	pending := s.takePending(c)
	for i := range pending {
		p := &pending[i]
		s.unwrapPayload(c, &p.Envelope, &payload{bytes: p.bytes}, p.restated)
	}
	if len(pending) > 0 {
		// Live, the wait for the build counts towards the wait for a unit.
		s.hold.backdate(c, c.guessDue.began)
	}
}

// guess adopts the command map that leads the ballot.
func (s *session) guess(c *Connection) { s.guessAmong(c, s.likelyFellows(c)) }

// guessAmong prefers the build of another member of the connection's match.
func (s *session) guessAmong(c *Connection, members []*member) {
	build, from := c.ballot.leader(), FromTraffic
	if len(c.ballot.candidates) == 1 {
		from = FromHeader
	}
	c.lastBallot = c.ballot
	if fellow := c.fellowWithBuild(members); fellow != nil {
		build, from, c.Version, c.ballot = fellow.Build, FromSameMatch, fellow.Version, nil
	}
	s.adopt(c, build, from)
}

// fellowWithBuild is a connection of the same match whose build was stated, and fits this one's traffic.
func (c *Connection) fellowWithBuild(members []*member) (fellow *Connection) {
	for _, m := range members {
		if o := m.Owner; o != c && o.Readable() && o.BuildFrom >= FromSameMatch && c.lastBallot.allows(o.Build) {
			fellow = o
		}
	}
	return fellow
}

// guessAgain is for a connection that has been placed in another match than it seemed to be in when its build was guessed.
func (s *session) guessAgain(c *Connection, members []*member) {
	if c.lastBallot == nil || c.BuildFrom > FromSameMatch || (c.BuildFrom == FromSameMatch) == (c.fellowWithBuild(members) != nil) {
		return
	}
	c.Build, c.Version, c.ballot = nil, "", c.lastBallot
	s.guessAmong(c, members)
	// Its messages are still held. What their runs say of their units has to be learnt again.
	for _, held := range s.hold.messages[s.hold.first:] {
		if held.conn == c {
			s.decoder.learnTables(s.decoder.readFields(&held.framed))
		}
	}
}

func (s *session) takePending(c *Connection) []pendingPayload {
	pending := c.pending
	for i := range pending {
		s.pendingBytes -= len(pending[i].bytes) + pendingOverhead
	}
	c.pending = nil
	return pending
}

func (s *session) guessOverdueBuilds(overdue func(deadline) bool) {
	s.undetected = slices.DeleteFunc(s.undetected, func(c *Connection) bool {
		if c.Build == nil && c.ballot != nil && overdue(c.guessDue) && !c.awaitsVersion() && c.ballot.plausible() {
			s.guess(c)
		}
		return c.Build != nil || c.ballot == nil
	})
}

// endDetection settles for what the traffic has shown so far.
func (s *session) endDetection(c *Connection) {
	switch {
	case c.ballot == nil || c.Build != nil:
	case c.ballot.plausible():
		s.guess(c)
	default:
		s.notify(c, "the capture does not state the build, and its traffic fits none that has tables; name one with --build")
	}
	c.ballot = nil
	s.takePending(c)
}
