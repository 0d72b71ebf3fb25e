package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

var (
	roster       = builds.MustMessage("Roster")
	seatName     = builds.MustMessage("SeatName")
	seatChampion = builds.MustMessage("SeatChampion")
	loadout      = builds.MustMessage("Loadout")

	// cardMessages fill in a player's card on the loading screen, in the order that servers send them.
	cardMessages = []*builds.Message{roster, seatName, seatChampion}
)

var joinIncomplete = &Rule{
	Name: "join-incomplete", Severity: Warning,
	When: "A player has no Registered, place in Roster, SeatName or SeatChampion; SeatLoadProgress names no seat; a QueryStatus gets no answer; " +
		"the client's champion gets no EnterSight or Loadout; or MatchStarted is missing, or it or the first ClockSync is not 0.",
	Effect: "The client gets to play, but with an empty card on the loading screen, a champion that is not drawn, an empty shop or a wrong timer.",
	Fix:    "Answer JoinSide for every player, put the account into SeatLoadProgress, send EnterSight and Loadout for the client's champion, and start the clock at 0.",
	messages: these(builds.Registered, roster, seatName, seatChampion, seatLoadProgress,
		builds.EnterSight, loadout, builds.MatchStarted, builds.ClockSync, builds.StartGame),
	byCommand: true,
	start: func(w *watch) hooks {
		l := &loadingScreen{watch: w, cards: map[card]int{}, gotFor: map[unitMessage]bool{}, wrong: suspicions[*builds.Message, float64]{}}
		return hooks{message: l.take, close: l.close}
	},
}

// A card is one kind of message about one player.
type card struct {
	message *builds.Message
	player  uint64
}

type unitMessage struct {
	message *builds.Message
	id      uint32
}

// A loadingScreen is what a client has been given to show as it joins.
type loadingScreen struct {
	*watch
	// cards has the place in the order of sending at which each came.
	cards  map[card]int
	gotFor map[unitMessage]bool
	// wrong has the first MatchStarted and ClockSync, where they do not carry 0.
	wrong suspicions[*builds.Message, float64]
	// startedAt is played as of StartGame.
	startedAt float64
	synced    bool
}

func (l *loadingScreen) take(e *match.Event) {
	switch e.Type {
	case builds.EnterSight, loadout:
		if e.NetID == l.join.champion || l.join.champion == 0 && len(l.gotFor) < maxSuspicions {
			l.gotFor[unitMessage{e.Type, e.NetID}] = true
		}
	case builds.StartGame:
		l.startedAt = l.played
	case builds.MatchStarted:
		l.expectZero(e, "startedAt")
	case builds.ClockSync:
		if l.started && !l.synced {
			l.synced = true
			l.expectZero(e, "elapsed")
		}
	case roster:
		for _, side := range [...]string{"bluePlayers", "purplePlayers"} {
			for player := range e.Field(side).Items() {
				l.fill(roster, player.Bits)
			}
		}
	case seatLoadProgress:
		l.judgeProgress(e)
	default:
		l.fill(e.Type, e.Field("playerId").Bits)
	}
}

func (l *loadingScreen) fill(m *builds.Message, player uint64) {
	if key := (card{m, player}); l.cards[key] == 0 && len(l.cards) < maxSuspicions {
		l.cards[key] = len(l.cards) + 1
	}
}

func (l *loadingScreen) expectZero(e *match.Event, field string) {
	// Riot's first ClockSync has the microseconds since the start.
	const margin = 1
	if v := e.Field(field); math.Abs(v.Number()) > margin {
		l.wrong.raise(e.Type, placeOf(e).of(v.Field), 0, v.Number())
	}
}

func (l *loadingScreen) judgeProgress(e *match.Event) {
	player, clientID := e.Field("playerId"), e.Field("clientId").Bits
	if e.Err != nil || slices.Contains(l.join.seats, player.Bits) {
		return
	}
	// Only a human's seat has an account to name.
	for _, human := range l.join.seats {
		if id, known := l.join.registered[human]; known && id == clientID {
			l.report(Warning, placeOf(e).of(player.Field), func() string {
				return fmt.Sprintf("playerId is %d, which is no seat's, so the card of clientId %d is still waiting for its progress", player.Int(), clientID)
			})
			return
		}
	}
}

func (l *loadingScreen) close() {
	start := l.join.answer(builds.StartGame)
	if !l.joinsAfresh() || start == nil {
		return
	}
	missing := func(severity Severity, m *builds.Message, format string, args ...any) {
		l.report(severity, Place{Frame: start.Frame, Clock: start.Clock, Message: m}, func() string {
			text := "play began, and the client was still waiting for " + fmt.Sprintf(format, args...)
			if severity == Note {
				text += ", unless the capture missed it"
			}
			return text
		})
	}
	for seat, player := range l.join.seats {
		if l.cards[card{builds.Registered, player}] == 0 && player != l.join.player {
			// Registration has a channel of its own, on which the loss of the last messages does not show.
			missing(Note, builds.Registered, "the Registered of human player %d", seat+1)
		}
		for i, m := range cardMessages {
			if l.cards[card{m, player}] == 0 && (l.join.first[joinSide] != nil || l.count(roster) > 0) {
				missing(noteUnless(l.skipped(i, player), Warning), m, "a %s with human player %d", m, seat+1)
			}
		}
	}
	if asked, answered := l.count(queryStatus), l.count(queryStatusAnswer); answered > 0 && answered < asked {
		missing(Warning, queryStatusAnswer, "answers to %d of its %d QueryStatus", asked-answered, asked)
	}
	for _, s := range l.wrong.settle(0) {
		l.report(Warning, s.Place, func() string { return fmt.Sprintf("%s is %.3f at the start of play, and not 0", s.Field.Name, s.about) })
	}
	// Riot's servers send the rest within a tenth of a second of StartGame.
	const grace = 2
	if l.eventsHeard-l.startedAt < grace {
		return
	}
	for _, m := range []*builds.Message{builds.EnterSight, loadout} {
		if l.join.champion != 0 && !l.gotFor[unitMessage{m, l.join.champion}] {
			missing(Warning, m, "its own champion's %s", m)
		}
	}
	if l.count(builds.MatchStarted) == 0 {
		missing(Warning, builds.MatchStarted, "MatchStarted")
	}
}

// skipped says that the server went past one of a player's cardMessages on their channel, so that the capture has not just missed it.
func (l *loadingScreen) skipped(i int, player uint64) bool {
	if slices.ContainsFunc(cardMessages[i+1:], func(later *builds.Message) bool { return l.cards[card{later, player}] > 0 }) {
		return true
	}
	named := l.cards[card{seatName, player}]
	return named > 0 && slices.ContainsFunc(l.join.seats, func(other uint64) bool {
		return l.cards[card{seatName, other}] > named && l.cards[card{seatChampion, other}] > 0
	})
}
