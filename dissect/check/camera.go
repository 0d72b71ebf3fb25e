package check

import (
	"fmt"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

var camera, cameraAck = builds.MustMessage("Camera"), builds.MustMessage("CameraAck")

var cameraUnanswered = &Rule{
	Name: "camera-unanswered", Severity: Warning,
	When:     "The server goes on sending, and never answers a Camera.",
	Effect:   "The client repeats the Camera without end.",
	Fix:      "Answer each Camera with a CameraAck that has its syncId.",
	messages: these(camera, cameraAck), byCommand: true,
	start: func(w *watch) hooks {
		waiting := suspicions[uint8, uint8]{}
		// answered has the capture time of each number's latest answer, as a capture may hold an answer first.
		var answered [256]int64
		settle := func(by float64) {
			for _, s := range waiting.settle(by) {
				// After a late start, the first answers may be in a part that was missed.
				if !w.gap && !w.guessed() && (w.fromTheStart() || s.since > crossing) {
					w.report(Warning, s.Place, func() string {
						return fmt.Sprintf("the client was still waiting for a CameraAck with syncId %d", s.about)
					})
				}
			}
		}
		return hooks{
			message: func(e *match.Event) {
				switch syncID := uint8(e.Field("syncId").Bits); {
				case e.Err != nil:
				case e.Type == cameraAck:
					answered[syncID] = e.UnixNano
					delete(waiting, syncID)
				case seconds(e.UnixNano-answered[syncID]) > longCrossing && w.heard != 0:
					waiting.raise(syncID, placeOf(e), w.played+max(seconds(e.UnixNano-w.heard), 0), syncID)
				}
			},
			tick:  func() { settle(w.eventsHeard - longCrossing) },
			close: func() { settle(w.eventsHeard - crossing) },
		}
	},
}
