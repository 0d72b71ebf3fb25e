package check

import (
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

var joinRefused = &Rule{
	Name: "join-refused", Severity: Error,
	When:     "Registered has a clientId above 252, VersionSync has buildMatches clear or quickChat set (3.13 to 4.17), or the server disconnects before StartGame. A VersionSync with no feature set (from 4.18) is a warning.",
	Effect:   "The client fails or quits before play, and does not reconnect.",
	Fix:      "Number the seats from 0, set buildMatches, send the features that the build needs, and keep the connection open.",
	messages: these(builds.Registered, builds.VersionSync), byCommand: true,
	start: func(w *watch) hooks {
		var last Place
		return hooks{
			message: func(e *match.Event) {
				if last = placeOf(e); e.Err != nil {
					return
				}
				if e.Type == builds.VersionSync {
					w.judgeVersionSync(e)
				} else if id := e.Field("clientId"); id.Bits > maxClientID {
					w.report(Error, last.of(id.Field), func() string {
						return fmt.Sprintf("clientId is %d, and the client was waiting for one up to %d", id.Bits, maxClientID)
					})
				}
			},
			close: func() {
				if !w.dropsClient() {
					return
				}
				w.report(Error, Place{Frame: w.Stats.Disconnect.Frame, Clock: last.Clock}, func() string {
					awaited := steps[len(steps)-1]
					if i := w.join.waitingAt(); i >= 0 {
						awaited = steps[i]
					}
					return fmt.Sprintf("the server disconnects while the client is still waiting for %s", awaited)
				})
			},
		}
	},
}

func (w *watch) judgeVersionSync(e *match.Event) {
	if accepted := e.Field("buildMatches"); accepted.Exists() && !accepted.Bool() {
		w.report(Error, placeOf(e).of(accepted.Field), func() string { return "buildMatches is clear, and the client was waiting for its build to be accepted" })
	}
	features := e.Field("features")
	if quickChat := features.Member("quickChat"); quickChat.Bool() && w.Build.Shows(builds.QuickChatFact) {
		w.report(Error, placeOf(e).of(quickChat.Field), func() string {
			return fmt.Sprintf("quickChat is set, with which build %s never finishes loading", w.Build)
		})
	}
	if features.Exists() && w.Build.Shows(builds.SomeFeatureFact) && !slices.ContainsFunc(features.Bytes(), func(b byte) bool { return b != 0 }) {
		w.report(Warning, placeOf(e).of(features.Field), func() string { return fmt.Sprintf("no feature is set, and build %s needs at least one", w.Build) })
	}
}

// dropsClient says that the server ended the connection before play, unasked.
func (c *connection) dropsClient() bool {
	ended := c.Stats.Disconnect
	return ended.Frame > 0 && ended.Sender == builds.Server && c.joinsAfresh() && !c.reachedPlay() && c.count(exit)+c.count(builds.GameEnded) == 0
}
