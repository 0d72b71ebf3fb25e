package dissect

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/detection"
	"github.com/riftcap/riftcap/dissect/internal/grouping"
)

type (
	member = grouping.Member[*connState]
	group  = grouping.Match[*connState]
)

// A placer gives each connection its Match by the verdicts of package grouping, and lets a reconnect take up what that match knows.
type placer struct {
	grouper grouping.Grouper[*connState]
	matches map[*group]*Match
	// unplaced are the connections that have shown how they came in, and wait for a verdict.
	unplaced []*connState
}

// membership is the placer's state for one connection.
type membership struct {
	member member
	// placed says that Match is final. Until then it is the server's latest.
	placed bool
}

// The first of these messages says whether a connection joins from the top or in the middle of play.
var (
	joiningFromTheTop = builds.SetOf(builds.ClientVersion, builds.VersionSync, builds.SpawnStart, builds.CreateChampion)
	joiningInPlay     = builds.SetOf(builds.ValueMessages...).With(builds.Creations...).
				With(builds.ReconnectedInMatch, builds.SoftReconnect, builds.ClockSync)
)

func (p *placer) begin(onEnd func(*Match)) {
	p.matches = map[*group]*Match{}
	p.grouper.OnEnd = func(g *group) {
		onEnd(p.matches[g])
		delete(p.matches, g)
	}
}

func (p *placer) enrol(c *connState, keyNumber int, now int64) {
	c.member = member{Owner: c, Recorded: c.Source.Replay, Evidence: grouping.Evidence{
		Client: c.Client, Server: c.Server, Handshake: c.Handshake, Key: keyNumber, Began: now,
	}}
	if c.Match = p.matches[p.grouper.Latest(&c.member)]; c.Match == nil {
		p.place(c, grouping.Next)
	}
}

// heard takes note of the server's datagrams, which are all that a connection without a key shows.
func (p *placer) heard(c *connState, unixNano int64, clock enet.HostClock, now int64) {
	if c.member.Heard(unixNano); clock.Known {
		c.member.ServerClock(clock)
	}
	if c.Key == NoKeyFits && !c.placed && p.grouper.Judge(&c.member, now) == grouping.Same {
		p.place(c, grouping.Same)
	}
}

// noteEvidence takes from a message what tells one match from another.
func (c *connState) noteEvidence(m *Message) {
	switch {
	case m.Err != nil:
	case m.Type == builds.Replication:
		c.member.SyncID(m.SyncID)
	case m.Type == builds.ClockSync:
		c.member.ClockSync(m.Field("elapsed").Number(), m.UnixNano)
		c.synced = true
	case m.Type == builds.Register:
		c.member.Register(m.Field("playerId").Bits)
	}
}

// placeBy takes note of a kind of message on a connection that is not placed yet.
func (p *placer) placeBy(c *connState, kind *builds.Message, now int64) {
	how := grouping.InPlay
	if joiningFromTheTop.Has(kind) {
		how = grouping.FromTheTop
	} else if !joiningInPlay.Has(kind) {
		return
	}
	if c.member.Entrance() == grouping.NotShown {
		c.member.Enter(how, now)
		p.unplaced = append(p.unplaced, c)
	}
	p.judge(c, now)
}

func (p *placer) judge(c *connState, now int64) {
	if c.placed {
		return
	}
	if verdict := p.grouper.Judge(&c.member, now); verdict != grouping.Open {
		p.place(c, verdict)
	}
}

// placeJudged places the waiting connections that there is a verdict on, and says whether that was all of them.
func (p *placer) placeJudged(now int64) bool {
	for _, c := range slices.Clone(p.unplaced) {
		p.judge(c, now)
	}
	return len(p.unplaced) == 0
}

func (p *placer) placeOverdue(overdue func(*connState) bool) {
	for _, c := range slices.Clone(p.unplaced) {
		if overdue(c) {
			p.placeNow(c)
		}
	}
}

// placeIfEntered is placeNow for a connection whose messages can be held no longer, unless they show nothing yet.
func (p *placer) placeIfEntered(c *connState) {
	if c.member.Entrance() != grouping.NotShown {
		p.placeNow(c)
	}
}

// placeNow places a connection by the evidence so far.
func (p *placer) placeNow(c *connState) {
	if !c.placed {
		p.place(c, p.grouper.Guess(&c.member))
	}
}

func (p *placer) place(c *connState, verdict grouping.Verdict) {
	p.unplaced = slices.DeleteFunc(p.unplaced, func(other *connState) bool { return other == c })
	g, earlier := p.grouper.Place(&c.member, verdict)
	if p.matches[g] == nil {
		p.matches[g] = &Match{Number: g.Number}
	}
	c.Match = p.matches[g]
	if stated := buildsOf(earlier, c); c.detector.Misled(stated) {
		c.guessAgain(stated)
	}
	if best := bestInformed(earlier, c); best != nil && c.member.Entrance() != grouping.FromTheTop && c.Readable() {
		c.resume(best)
	}
	// This comes last, because it lets the connection's held messages go.
	c.placed, c.unwrapper.Wanted = true, c.pipeline.decoded
}

// likelyMembers are those of the match that a connection is in, or so far seems to be in.
func (p *placer) likelyMembers(c *connState) []*member {
	g := p.grouper.Latest(&c.member)
	if g == nil || c.placed && p.matches[g] != c.Match || !c.placed && !c.Handshake && p.grouper.Guess(&c.member) != grouping.Same {
		return nil
	}
	return g.Members
}

// buildsOf gives the builds of the readable members, but for one.
func buildsOf(members []*member, except *connState) (found []detection.Finding) {
	for _, m := range members {
		if m.Owner != except && m.Owner.Readable() {
			found = append(found, m.Owner.detector.Finding)
		}
	}
	return found
}

// guessAgain is for a connection that is in another match than it seemed to be in when its build was guessed.
// Its messages are still held, and what their runs say of their units has to be learnt again.
func (c *connState) guessAgain(sameMatch []detection.Finding) {
	// Clearing the build keeps Found from releasing the held messages when the build changes.
	c.Build = nil
	c.detector.GuessAgain(sameMatch)
	var again bodyDecoder
	for f := range c.pipeline.held.Held(c) {
		if f.Type == builds.Replication && again.readFields(c.Connection, f).Err == nil {
			again.replication.Learn(c.units)
		}
	}
}

// bestInformed is the member that a reconnect learns from: the same player's, or else one that saw the spawn.
func bestInformed(members []*member, c *connState) (best *connState) {
	for _, m := range members {
		if m.Owner.Readable() && (m.SamePlayer(&c.member.Evidence) || best == nil && m.Owner.Spawned) {
			best = m.Owner
		}
	}
	return best
}

func (c *connState) resume(earlier *connState) {
	c.Resumed = true
	c.Map, c.Mode = cmp.Or(earlier.Map, c.Map), cmp.Or(c.Mode, earlier.Mode)
	c.units.ExpectCreations()
	c.units.Inherit(earlier.units)
	if earlier.Champion != nil && earlier.member.SamePlayer(&c.member.Evidence) {
		c.Champion = c.units.Add(earlier.Champion.ID)
	}
}
