package check

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
)

// A connection is what all rules know of one: its time, and what the capture may hide of it.
type connection struct {
	*dissect.Connection
	hooks      []hooks
	entryHooks []func(*entry)

	// clock is the tracker's.
	clock *match.Clock
	join  joining
	// played counts the seconds of play seen: by the match clock or, without one, by the capture's.
	played, nextTick float64
	// latest is the furthest that the match clock has been, and heard the capture's time then.
	latest match.Moment
	heard  int64
	// eventsHeard is played as of the latest reliable message on the events channel. The loss of one before it shows as a gap.
	eventsHeard float64
	// lastEvent is that message's capture time.
	lastEvent int64

	// gap says that a reliable payload from the server is missing, and loss that any may be.
	gap, loss bool
	// skippedChunks says that a key frame has stood in for part of a spectator stream.
	skippedChunks bool
	started       bool
	// misnumbered says that command-map has fired.
	misnumbered bool
}

// paceMessages are those that set the match clock or its pace.
var paceMessages = []*builds.Message{builds.ClockSync, builds.GameSpeed, builds.Paused, builds.Resumed}

// follow takes a message from the server.
func (c *connection) follow(e *match.Event) {
	c.skippedChunks = c.skippedChunks || e.KeyFrame && e.Type == builds.Replication || c.Problems.StreamChunks > 0
	c.gap = e.AfterGap() || c.skippedChunks
	c.loss = e.AfterLoss || c.gap
	c.started = c.started || e.Type == builds.StartGame
	c.advance(e.Clock, e.UnixNano)
	if onEvents(e) {
		c.eventsHeard, c.lastEvent = c.played, e.UnixNano
	}
}

// onEvents says that a message travels as creations and answers do, and so keeps its order with them.
func onEvents(e *match.Event) bool {
	return e.Channel == builds.EventsChannel && e.Delivery == enet.Reliable
}

func (c *connection) advance(now match.Moment, unixNano int64) {
	loading := c.count(builds.SpawnStart) > 0 && !c.started
	switch {
	case c.latest.Known:
		c.played += max(now.Seconds-c.latest.Seconds, 0)
		now.Seconds = max(now.Seconds, c.latest.Seconds)
	case c.heard != 0 && !loading:
		c.played += max(seconds(unixNano-c.heard), 0)
	}
	c.latest, c.heard = now, max(c.heard, unixNano)
}

// end takes what the transport counted, both ways, up to the last datagram.
func (c *connection) end() {
	stats := &c.Stats
	c.gap = c.gap || stats.MayLackReliable()
	c.loss = c.gap || stats.Lost > 0
	// Time in which only the client was heard says nothing of the server.
	last := stats.Last
	if !stats.LastFrom[builds.Server].IsZero() {
		last = stats.LastFrom[builds.Server]
	}
	c.advance(c.clock.At(last.UnixNano()), last.UnixNano())
}

// fromTheStart says that the capture holds the connection's joining, and so all that its client was told.
func (c *connection) fromTheStart() bool {
	rejoined := c.Resumed || c.count(builds.ReconnectedInMatch)+c.count(builds.SoftReconnect) > 0
	return !rejoined && (c.Spawned || c.Handshake)
}

// complete says that no reliable message from the server is hidden by a gap or a late start.
func (c *connection) complete() bool { return c.fromTheStart() && !c.gap }

// ofPlayer says that the connection is known to be a player's. A spectator's stream mixes parts of what all the players get.
func (c *connection) ofPlayer() bool {
	if c.count(builds.StreamChunk) > 0 || c.count(matchIdentity) > 1 {
		return false
	}
	loads := c.count(queryStatus)+c.count(queryStatusAnswer)+c.count(builds.ClientVersion)+c.count(characterSelected) > 0
	return loads || c.count(builds.Register) > 0 && c.count(builds.VersionSync)+c.count(builds.SpawnStart) == 0
}

// guessed says that nothing stated the build, so that the traffic may be of quite another.
func (c *connection) guessed() bool { return c.BuildFrom == dissect.FromTraffic }

// renumbered says that the server numbers its commands for another build throughout.
func (c *connection) renumbered() bool { return c.misnumbered && c.count(builds.Replication) == 0 }

func (c *connection) count(m *builds.Message) int { return c.Counts[m.Index].Messages }

func seconds(nanoseconds int64) float64 { return time.Duration(nanoseconds).Seconds() }
