package check

import (
	"fmt"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

// takenWhileLoading are the only game messages that a client takes before it has sent CharacterSelected.
var takenWhileLoading = builds.SetOf(builds.VersionSync, queryStatusAnswer, matchIdentity, seatLoadProgress, builds.GameEnded)

var joinOrder = &Rule{
	Name: "join-order", Severity: Error,
	When:     "SpawnStart, the client's own CreateChampion, SpawnEnd and StartGame come in another order, or before the client has sent CharacterSelected. Any other game message that comes too early for the client is a warning.",
	Effect:   "The client throws the message away. If it belongs to the spawn, the client never finishes loading.",
	Fix:      "Until CharacterSelected, send no game message but VersionSync, QueryStatusAnswer, MatchIdentity, SeatLoadProgress and GameEnded.",
	messages: builds.Messages, byCommand: true,
	start: func(w *watch) hooks {
		// early has the capture time of the first of each kind of message.
		early := suspicions[*builds.Message, int64]{}
		// stillLoading is the latest time at which the client is known not to have sent CharacterSelected before.
		var stillLoading int64
		var over bool
		return hooks{
			message: func(e *match.Event) {
				switch {
				case over || e.Family != builds.Game || e.Broken:
				case e.Sender == builds.Server && !takenWhileLoading.Has(e.Type):
					early.raise(e.Type, placeOf(e), 0, e.UnixNano)
				case e.Sender == builds.Client && e.Channel == builds.RequestsChannel:
					if e.Type == characterSelected || e.Type == loadingProgress && !e.AfterGap() {
						stillLoading = max(stillLoading, e.UnixNano)
					}
					over = e.Type == characterSelected || e.Type == clientReady
				}
			},
			close: func() {
				if w.joinsAfresh() {
					w.reportEarly(early.settle(0), stillLoading)
					w.reportSpawnOrder()
				}
			},
		}
	},
}

func (w *watch) reportEarly(early []suspicion[int64], stillLoading int64) {
	// A capture may hold a request a little after its answer.
	const swapped = 0.5
	for _, s := range early {
		lead := seconds(stillLoading - s.about)
		if lead < 0 {
			continue
		}
		severity := noteUnless(lead > swapped, errorIf(stepOf(s.Message) >= 0))
		w.report(severity, s.Place, func() string {
			text := fmt.Sprintf("it came before CharacterSelected, and the client loaded for %.1f s more", lead)
			if severity == Error {
				text += ", so it is left waiting for " + s.Message.Name
			}
			return text
		})
	}
}

func (w *watch) reportSpawnOrder() {
	for i, s := range steps {
		if !s.inOrder {
			continue
		}
		before, answer := w.join.answers[i-1], w.join.answers[i]
		if before != nil && answer != nil && answer.sentBefore(before) {
			w.report(Error, answer.Place, func() string {
				return fmt.Sprintf("it came while the client was still waiting for %s, which is in frame %d", steps[i-1], before.Frame)
			})
		}
	}
}
