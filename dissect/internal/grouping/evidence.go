package grouping

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/riftcap/riftcap/dissect/enet"
)

// A Verdict says whether a connection belongs to its server's latest match.
type Verdict uint8

const (
	Open Verdict = iota
	Same
	Next
)

// An Entrance is how a connection came into its match.
type Entrance uint8

const (
	// NotShown is for a connection whose messages have not told yet, or cannot be read.
	NotShown Entrance = iota
	// FromTheTop goes through joining and the spawn, and so is told of every unit.
	FromTheTop
	// InPlay is a reconnect, or a connection whose start the capture lacks.
	InPlay
)

// Evidence is what a connection has shown of its match. Times are the capture's, in nanoseconds.
type Evidence struct {
	Client, Server netip.AddrPort
	// Handshake says that the capture holds the connection's opening.
	Handshake bool
	// Key tells the keys apart. It is 0 where none fits.
	Key   int
	Began int64
	// Disconnected says that the connection has been ended, though late datagrams may follow.
	Disconnected bool

	entrance     Entrance
	playingSince int64
	player       uint64
	registered   bool
	closed       bool

	// answered and heard are when the server first and last sent on the connection, or 0.
	answered, heard       int64
	firstClock, lastClock enet.HostClock
	firstSyncID, syncID   uint32
	// firstSync and sync are the first and the latest ClockSync, and pace is how fast the match clock last ran.
	firstSync, sync clockSync
	pace            float64
}

type clockSync struct {
	seconds  float64
	unixNano int64
	known    bool
}

// Heard takes note of a datagram from the server.
func (e *Evidence) Heard(unixNano int64) {
	e.answered, e.heard = min(cmp.Or(e.answered, unixNano), unixNano), max(e.heard, unixNano)
}

// ServerClock takes note of the clock in the server's datagram headers.
func (e *Evidence) ServerClock(clock enet.HostClock) {
	e.firstClock, e.lastClock = cmp.Or(e.firstClock, clock), clock
}

// Register takes note of the player.
func (e *Evidence) Register(player uint64) { e.player, e.registered = player, true }

// Player is the one that the connection registered as, if the capture holds that.
func (e *Evidence) Player() (id uint64, registered bool) { return e.player, e.registered }

// Enter takes note of a message that shows how the connection came in. The first one counts.
func (e *Evidence) Enter(how Entrance, unixNano int64) {
	if e.entrance == NotShown {
		e.entrance, e.playingSince = how, unixNano
	}
}

// Entrance is how the connection came in.
func (e *Evidence) Entrance() Entrance { return e.entrance }

// SyncID takes note of a Replication's.
func (e *Evidence) SyncID(id uint32) { e.firstSyncID, e.syncID = cmp.Or(e.firstSyncID, id), id }

// ClockSync takes note of the match clock.
func (e *Evidence) ClockSync(seconds float64, unixNano int64) {
	if took := time.Duration(unixNano - e.sync.unixNano); e.sync.known && took > time.Second {
		e.pace = (seconds - e.sync.seconds) / took.Seconds()
	}
	e.sync = clockSync{seconds, unixNano, true}
	e.firstSync = cmp.Or(e.firstSync, e.sync)
}

// SamePlayer says whether two connections are one player's.
func (e *Evidence) SamePlayer(other *Evidence) bool {
	return e.registered && other.registered && e.player == other.player || e.Client == other.Client
}

func (e *Evidence) lastHeard() int64 { return max(e.Began, e.heard) }
func (e *Evidence) ended() bool      { return e.Disconnected || e.closed }

const (
	// pingWithin is how long a running server goes without sending to a client that it has.
	pingWithin = time.Second
	// clockSyncWithin is how long one goes without a ClockSync. Every recorded server takes 10 s.
	clockSyncWithin = 12 * time.Second
	// syncIDSlack is how far one server's syncIds step back.
	syncIDSlack = 1000
)

// signs are what a new connection's evidence says beside that of a match's members.
type signs struct {
	// overlaps says that the server went on with a member after it had answered the newcomer.
	overlaps bool
	// anyOpen says that a member has not ended, and otherLive that another player's was in use as the newcomer began.
	anyOpen, otherLive bool
	playerIsBack       bool
	// keyIsKnown says that a member has the newcomer's key.
	keyIsKnown bool
	// inPlay says that the match's clock has started.
	inPlay bool
	// server compares the clocks in the server's datagram headers.
	server enet.Agreement
	// contradicts says that the key, the syncId or the match clock cannot be the match's.
	contradicts bool
	// clockFits says that the newcomer's first ClockSync goes on from the match's last.
	clockFits bool
}

func (e *Evidence) beside(members []*Evidence) (s signs) {
	var heard, replicated, synced *Evidence
	for _, m := range members {
		samePlayer := m.SamePlayer(e)
		s.overlaps = s.overlaps || e.answered != 0 && m.heard > e.answered && !m.closed
		s.anyOpen = s.anyOpen || !m.ended()
		s.otherLive = s.otherLive || !m.ended() && !samePlayer && time.Duration(e.Began-m.lastHeard()) < pingWithin
		s.playerIsBack = s.playerIsBack || samePlayer
		s.keyIsKnown = s.keyIsKnown || m.Key == e.Key
		s.contradicts = s.contradicts || samePlayer && m.Key != e.Key
		if m.lastClock.Known && (heard == nil || m.heard > heard.heard) {
			heard = m
		}
		if m.syncID != 0 && (replicated == nil || m.heard > replicated.heard) {
			replicated = m
		}
		if m.sync.known && (synced == nil || m.sync.unixNano > synced.sync.unixNano) {
			synced = m
		}
	}
	if heard != nil {
		s.server = e.firstClock.Since(heard.lastClock, time.Duration(e.answered-heard.heard))
	}
	if replicated != nil && e.firstSyncID != 0 && int32(e.firstSyncID-replicated.syncID) < -syncIDSlack {
		s.contradicts = true
	}
	if s.inPlay = synced != nil; s.inPlay && e.firstSync.known {
		s.clockFits = synced.leadsTo(e.firstSync)
		s.contradicts = s.contradicts || !s.clockFits
	}
	return s
}

// leadsTo says whether the match clock can have got to a later reading. It may have stood still, but does not run back or leap.
func (e *Evidence) leadsTo(later clockSync) bool {
	const slack, paceSlack = 2, 1.5
	gained, took := later.seconds-e.sync.seconds, time.Duration(later.unixNano-e.sync.unixNano).Seconds()
	return gained >= min(took, 0)-slack && gained <= max(took, 0)*max(e.pace, 1)*paceSlack+slack
}

// judge gives a verdict once no evidence that is still to come would change it.
func (e *Evidence) judge(members []*Evidence, age, played time.Duration) Verdict {
	if len(members) == 0 {
		return Next
	}
	s := e.beside(members)
	verdict := e.weigh(s)
	switch {
	case s.overlaps || s.otherLive && s.server == enet.Ran && !s.contradicts && e.entrance != NotShown:
		return Same
	case e.entrance == NotShown:
		return Open
	case verdict == Next && s.anyOpen && age < pingWithin:
		// The server may yet show that it still has the others.
		return Open
	case e.entrance == InPlay && verdict == Same && !e.Handshake && s.server == enet.Untold && played < pingWithin:
		// Only some of the server's datagrams have its clock.
		return Open
	case e.entrance == FromTheTop || s.contradicts || s.clockFits && verdict == Same:
		return verdict
	case e.Handshake && s.server == enet.Ran || !e.Handshake && s.server == enet.Differs:
		return verdict
	case s.inPlay && played < clockSyncWithin || s.server == enet.Untold && played < pingWithin:
		// Some servers take their header's clock and their syncIds from the machine's clock, so neither shows a restart.
		return Open
	}
	return verdict
}

func (e *Evidence) guess(members []*Evidence) Verdict {
	if len(members) == 0 {
		return Next
	}
	return e.weigh(e.beside(members))
}

func (e *Evidence) weigh(s signs) Verdict {
	var same bool
	switch {
	case s.overlaps:
		same = true
	case e.entrance == FromTheTop:
		// A server in play is never silent, so one that has stopped talking to everybody has been started again.
		same = s.server != enet.Differs && (s.otherLive || s.anyOpen && !s.playerIsBack && !s.inPlay)
	case e.entrance == NotShown && (e.Handshake || s.server != enet.Untold):
		same = s.server != enet.Differs
	case s.contradicts:
	case e.Handshake:
		// A client that connects and skips the loading screen must be reconnecting.
		same = true
	default:
		// Two clocks agree by chance too often to go by them alone, for a player who has not been seen.
		agrees := s.server == enet.Ran || s.server == enet.Stood || s.server == enet.Untold && s.clockFits
		same = agrees && (s.keyIsKnown || s.otherLive)
	}
	if same {
		return Same
	}
	return Next
}
