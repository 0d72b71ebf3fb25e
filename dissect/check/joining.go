package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

var (
	queryStatus       = builds.MustMessage("QueryStatus")
	queryStatusAnswer = builds.MustMessage("QueryStatusAnswer")
	joinSide          = builds.MustMessage("JoinSide")
	loadingProgress   = builds.MustMessage("LoadingProgress")
	seatLoadProgress  = builds.MustMessage("SeatLoadProgress")
	characterSelected = builds.MustMessage("CharacterSelected")
	clientReady       = builds.MustMessage("ClientReady")
	matchIdentity     = builds.MustMessage("MatchIdentity")
	exit              = builds.MustMessage("Exit")
	reconnected       = builds.MustMessage("Reconnected")
)

// A step is an answer that a client waits for on its way into a match.
type step struct {
	request, answer *builds.Message
	// awaited names the answer, where not every message of its kind will do.
	awaited string
	// patience is how many seconds the server gets.
	patience float64
	// forAll says that the server may wait until every player has loaded.
	forAll bool
	// inOrder says that the answer has to follow the one before it.
	inOrder bool
}

// steps are in the order that a client takes them.
var steps = [...]step{
	{request: builds.Register, answer: builds.Registered, awaited: "a Registered with its own playerId", patience: 30},
	{request: queryStatus, answer: queryStatusAnswer, awaited: "a positive QueryStatusAnswer", patience: 10},
	{request: builds.ClientVersion, answer: builds.VersionSync, patience: 10},
	{request: characterSelected, answer: builds.SpawnStart, patience: 10, forAll: true},
	{request: characterSelected, answer: builds.CreateChampion, awaited: "a CreateChampion with its own clientId", patience: 10, inOrder: true},
	{request: characterSelected, answer: builds.SpawnEnd, patience: 10, inOrder: true},
	{request: clientReady, answer: builds.StartGame, patience: 10, forAll: true, inOrder: true},
}

func stepOf(answer *builds.Message) int {
	return slices.IndexFunc(steps[:], func(s step) bool { return s.answer == answer })
}

func (s step) String() string {
	if s.awaited != "" {
		return s.awaited
	}
	return s.answer.Name
}

// joinRequests are what a client sends while it joins, in order. Each shows that it has the answers to those before.
var joinRequests = []*builds.Message{builds.Register, queryStatus, builds.ClientVersion, joinSide, loadingProgress, characterSelected, clientReady}

// joinMessages are those that a joining takes.
var joinMessages = slices.Concat(joinRequests, []*builds.Message{
	builds.Registered, queryStatusAnswer, builds.VersionSync, seatLoadProgress, builds.SpawnStart, builds.CreateChampion, builds.SpawnEnd, builds.StartGame,
})

var isJoinMessage = builds.SetOf(joinMessages...)

// A joining is how far a client has got on its way into a match.
type joining struct {
	// first has the first message of each kind, and answers the first that ends each step.
	first   map[*builds.Message]*sighting
	answers [len(steps)]*sighting
	// latest is the newest of first.
	latest *sighting
	taken  int

	// player is the client's account if it was seen to register, and clientID its seat once a step has given one.
	player, clientID uint64
	// champion is the id of its own, or 0.
	champion uint32
	// seats has the accounts of VersionSync's human players.
	seats []uint64
	// registered has each account's clientId, and loaded the clientIds that have finished loading.
	registered map[uint64]uint64
	loaded     [maxClientID + 1]bool
}

// maxClientID is the highest that a client accepts.
const maxClientID = 252

// A sighting is where and when a message came.
type sighting struct {
	Place
	unixNano int64
	// sent gives the order of sending among those that are onEvents, and taken the order within one payload.
	sent     int64
	taken    int
	onEvents bool
}

func (s *sighting) sentBefore(other *sighting) bool {
	return s.onEvents && other.onEvents && cmp.Or(cmp.Compare(s.sent, other.sent), cmp.Compare(s.taken, other.taken)) < 0
}

func (j *joining) take(e *match.Event) {
	// What comes after StartGame still counts, since it may have been sent before.
	if !isJoinMessage.Has(e.Type) {
		return
	}
	j.taken++
	if j.first == nil {
		j.first, j.registered = map[*builds.Message]*sighting{}, map[uint64]uint64{}
	}
	here := sighting{placeOf(e), e.UnixNano, e.Sent, j.taken, onEvents(e)}
	if j.first[e.Type] == nil {
		j.first[e.Type] = new(here)
		j.latest = j.first[e.Type]
	}
	// A body that cannot be read is left to message-length.
	if ends, i := e.Err != nil || j.read(e), stepOf(e.Type); ends && i >= 0 && j.answers[i] == nil {
		j.answers[i] = new(here)
	}
}

// read notes what a message says, and tells whether it is the one of its kind that the client waits for.
func (j *joining) read(e *match.Event) bool {
	switch e.Type {
	case builds.Register:
		j.player = e.Field("playerId").Bits
	case builds.Registered:
		player, clientID := e.Field("playerId").Bits, e.Field("clientId").Bits
		if len(j.registered) <= maxClientID {
			j.registered[player] = clientID
		}
		if player == j.player && j.answer(builds.Registered) == nil {
			j.clientID = clientID
		}
		return player == j.player || !j.knowsPlayer()
	case queryStatusAnswer:
		return e.Field("ready").Bool()
	case builds.VersionSync:
		j.seats = j.seats[:0]
		for seat := range e.Field("seats").Items() {
			if player := seat.Member("playerId"); player.Int() > 0 && !seat.Member("bot").Bool() {
				j.seats = append(j.seats, player.Bits)
			}
		}
	case seatLoadProgress:
		if clientID := e.Field("clientId").Bits; clientID <= maxClientID && e.Field("loaded").Bool() {
			j.loaded[clientID] = true
		}
	case builds.CreateChampion:
		if !j.knowsPlayer() || j.answer(builds.Registered) == nil {
			return true
		}
		own := e.Field("clientId").Bits == j.clientID
		if own && j.champion == 0 && e.Unit != nil {
			j.champion = e.Unit.ID
		}
		return own
	}
	return true
}

func (j *joining) knowsPlayer() bool { return j.player != 0 }

func (j *joining) answer(m *builds.Message) *sighting { return j.answers[stepOf(m)] }

// wentOn says that the client made a request that comes after a step's own.
func (j *joining) wentOn(s step) bool {
	later := joinRequests[slices.Index(joinRequests, s.request)+1:]
	return slices.ContainsFunc(later, func(m *builds.Message) bool { return j.first[m] != nil })
}

// othersLoading says that some other player is not known to have finished loading.
func (j *joining) othersLoading() bool {
	return j.answer(builds.VersionSync) == nil || slices.ContainsFunc(j.seats, func(player uint64) bool {
		clientID, known := j.registered[player]
		return player != j.player && (!known || clientID > maxClientID || !j.loaded[clientID])
	})
}

// waitingAt is the step whose answer the client was waiting for at the end, or -1.
func (j *joining) waitingAt() int {
	for i, s := range steps {
		if j.answers[i] == nil && j.first[s.request] != nil && !j.wentOn(s) {
			return i
		}
	}
	return -1
}

// joinsAfresh says that the capture shows a player joining a match that has not begun, with nothing from the server known to be missing.
func (c *connection) joinsAfresh() bool {
	return c.ofPlayer() && c.complete() && c.count(reconnected) == 0
}

// reachedPlay also trusts the clock, in case the capture missed StartGame.
func (c *connection) reachedPlay() bool {
	return c.started || c.count(builds.ClockSync) > 0 && (c.gap || !c.fromTheStart())
}

// waited is how many seconds the server was still heard after a step's request.
func (c *connection) waited(s step) float64 {
	last, asked := c.Stats.LastFrom[builds.Server], c.join.first[s.request].unixNano
	// Units that walk, with no word on the events channel, mean that the capture has a hole.
	if last.IsZero() || c.count(builds.WaypointGroup) > 0 && c.lastEvent <= asked {
		return 0
	}
	return max(seconds(last.UnixNano()-asked), 0)
}

// timed says that the capture has times. It is for a connection that has closed.
func (c *connection) timed() bool { return !c.Stats.Last.IsZero() }

// describeWait says what the client was still waiting for at a step.
func (c *connection) describeWait(i int) string {
	s := steps[i]
	text := fmt.Sprintf("the client sent %s, and was still waiting for %s", s.request, s)
	if c.timed() {
		text += fmt.Sprintf(" %.1f s later", seconds(c.Stats.Last.UnixNano()-c.join.first[s.request].unixNano))
	}
	if c.join.first[s.answer] != nil {
		text += fmt.Sprintf("; the one in frame %d is not that", c.join.first[s.answer].Frame)
	}
	return text
}
