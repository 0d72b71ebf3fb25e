package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// A record says how much of what was sent to a client the capture holds.
type record struct {
	conn *dissect.Connection
	// since is the model's count of messages from which nothing reliable is missing. It is 0 for the start of the match.
	since int
	// brokeAt is the model's count of messages at the latest loss, and gaps the latest envelope's Gaps.
	brokeAt int
	gaps    uint8
	// late and broken say why since is not 0.
	late, broken bool
	begun, timed bool
	lastAt       int64
	// keyFrames shows a spectator before the first GoldEarned does.
	keyFrames bool
	// fighter is the first champion that the client was told to have fought a unit that is none. A player is told only
	// of their own champion's hits, so that shows whose it is where the capture lacks the Register, as an .lrf does.
	fighter *dissect.Unit
}

const (
	// latestStart is the highest first reading of the clock for a client that was there from the start, and did not join in play.
	latestStart = 30
	// chunkHole is a silence that is taken for a missing chunk, in a recording that is known to lack one.
	chunkHole = 5 * time.Second
)

func (v *viewer) follow(e *Event, applied int) {
	if e.Sender != builds.Server {
		return
	}
	v.lossy = e.AfterGap() || e.AfterLoss
	v.keyFrames = v.keyFrames || e.KeyFrame
	c := e.Conn
	if !v.begun && c.Resumed || !v.timed && e.Clock.Known && (!c.Spawned || e.Clock.Seconds > latestStart) {
		v.since, v.late = applied, true
	}
	// A key frame's messages are passed on only where it stands in for missing chunks.
	standsIn := e.KeyFrame && e.Type != builds.ChampionStats && e.Clock.Seconds > latestStart
	hole := v.begun && time.Duration(e.UnixNano-v.lastAt) > chunkHole && c.Source.Flaws.MissingChunks+c.Problems.StreamChunks > 0
	if e.AfterGap() || standsIn || hole {
		if e.Gaps != v.gaps || standsIn || hole {
			v.brokeAt, v.gaps = applied, e.Gaps
		}
		v.since, v.broken = applied, true
	}
	v.begun, v.timed, v.lastAt = true, v.timed || e.Clock.Known, e.UnixNano
}

func (r *record) spectates() bool { return r.keyFrames || watching(r.conn) }

// champion is the client's own, or nil.
func (r *record) champion() *dissect.Unit { return cmp.Or(r.conn.Champion, r.fighter) }

// An access says whether a client is told some things about a champion.
type access func(client *viewer, champion *dissect.Unit) bool

func toEveryone(*viewer, *dissect.Unit) bool { return true }

func toTeam(v *viewer, u *dissect.Unit) bool {
	return v.spectates() || v.champion() != nil && v.champion().Side == u.Side
}

func toOwner(v *viewer, u *dissect.Unit) bool {
	return v.spectates() || v.champion() != nil && v.champion().ID == u.ID
}

// holdsAll says whether the capture holds every one of some messages about a champion, since a count of the model's messages.
func (m *Model) holdsAll(since int, told access, champion *dissect.Unit, messages ...*builds.Message) bool {
	if slices.ContainsFunc(messages, func(kind *builds.Message) bool { return m.routes[kind.Index].faultyAt > since }) {
		return false
	}
	return slices.ContainsFunc(m.viewers.recent, func(v *viewer) bool {
		stayed := !v.left || v.outlasted || m.Ended() || time.Duration(m.appliedAt-v.lastAt) <= copiesWithin
		return v.since <= since && (since > 0 || v.conn.Spawned) && stayed && told(v, champion)
	})
}

// beganLate says that there has been play, and that no client was there from the start.
func (m *Model) beganLate() bool {
	return m.Seen() && !slices.ContainsFunc(m.viewers.recent, func(v *viewer) bool { return !v.late && v.conn.Spawned })
}

// A Limit is a warning that the capture holds only part of the match.
type Limit uint8

// The limits.
const (
	BeganLate Limit = iota
	LostMessages
	PlayersView
)

// Warning says so in words.
func (l Limit) Warning() string {
	return [...]string{
		BeganLate:    "the capture lacks the start of the match, and all that happened before it began",
		LostMessages: "the capture lacks some of what the server sent, so events may be missing",
		PlayersView:  "the capture holds only what its players were sent, so other champions' purchases, skills, levels, wards, pings and damage may be missing",
	}[l]
}

// Limits lists the ways in which the capture is not the whole match so far.
func (m *Model) Limits() (limits []Limit) {
	all := func(is func(*viewer) bool) bool {
		return !slices.ContainsFunc(m.viewers.recent, func(v *viewer) bool { return !is(v) })
	}
	if m.beganLate() {
		limits = append(limits, BeganLate)
	}
	if !all(func(v *viewer) bool { return !v.broken }) {
		limits = append(limits, LostMessages)
	}
	champions := championList.Of(m).all
	unseen := func(u *dissect.Unit) bool { return all(func(v *viewer) bool { return !toOwner(v, u) }) }
	if all(func(v *viewer) bool { return !v.spectates() }) && (len(champions) == 0 || slices.ContainsFunc(champions, unseen)) {
		limits = append(limits, PlayersView)
	}
	return limits
}
