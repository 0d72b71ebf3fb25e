package check

import (
	"errors"
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
)

// laidOut are the messages whose layouts are known from end to end.
var laidOut = slices.Concat(builds.ValueMessages, timeMessages)

var messageLength = &Rule{
	Name: "message-length", Severity: Error,
	When:   "A message or a container ends before its fields do, or a batch goes on after its last unit. Spare bytes after another message are a warning.",
	Effect: "The client reads past the end of a short body, and never sees what follows a long one.",
	Fix:    "Send the layout of the client's build, and count a batch's units and a container's entries.",
	messages: these(slices.Concat(laidOut, builds.Creations,
		[]*builds.Message{builds.Unknown, builds.EnterSight, builds.EnterLocalSight, builds.TeamChanged})...),
	byCommand: true,
	start: func(w *watch) hooks {
		sure := builds.SetOf(laidOut...).With(builds.Unknown)
		return hooks{message: func(e *match.Event) {
			if e.Err == nil && (e.Surplus() == 0 || !sure.Has(e.Type) && e.Type != builds.TeamChanged || !e.Described || e.Type == builds.ChampionStats) ||
				e.Sender != builds.Server || e.Family != builds.Game || errors.Is(e.Err, dissect.ErrTallies) {
				return
			}
			// Sources disagree on how creations end. And under a guessed build, the command may be another message's.
			proven := sure.Has(e.Type) && (!w.guessed() || e.Broken || e.Type == builds.Replication || numberedAlike(e.Type))
			if e.Err != nil {
				w.report(errorIf(proven), placeOf(e), e.Err.Error)
				return
			}
			w.report(errorIf(proven && e.Type == builds.Replication), placeOf(e), func() string {
				return fmt.Sprintf("the body has %d bytes, and its fields end after %d", len(e.Body), len(e.Body)-e.Surplus())
			})
		}}
	},
}

var unusedBits = &Rule{
	Name: "unused-bits", Severity: Warning,
	When:     "A flags byte, or the byte that names a unit's groups, has a bit set that means nothing.",
	Effect:   "The client ignores the bit. It may be a flag in the wrong place.",
	Fix:      "Clear the bits that the layout does not name.",
	messages: these(laidOut...), byCommand: true,
	start: func(w *watch) hooks {
		return hooks{
			message: func(e *match.Event) {
				for i := range e.Nodes {
					if v := &e.Nodes[i]; v.UnusedBits() != 0 {
						w.report(Warning, placeOf(e).of(v.Field), func() string {
							return fmt.Sprintf("%s is %#02x, and only %#02x has a meaning", v.Name, v.Bits, 1<<len(v.Names)-1)
						})
					}
				}
			},
			entry: func(e *entry) {
				stray := e.Present
				for i := range e.Runs {
					stray &^= 1 << e.Runs[i].Group
				}
				if stray != 0 {
					w.report(Warning, e.place(), func() string {
						return fmt.Sprintf("its groups byte is %#02x, and %#02x names no group", e.Present, stray)
					})
				}
			},
		}
	},
}

var datagramSize = &Rule{
	Name: "datagram-size", Severity: Error,
	When:   "A datagram from the server has over 996 bytes of UDP payload (4096 in 1.0.0.126).",
	Effect: "The client drops it, and every retransmission of it.",
	Fix:    "Give ENet an MTU of 996 or less, whatever the client asks for.",
	start: func(w *watch) hooks {
		// The limit depends on the build, which the first datagrams may come before.
		large := suspicions[int, int]{}
		settle := func() {
			if !w.Readable() {
				return
			}
			for _, s := range large.settle(w.played) {
				if limit := w.Build.MaxDatagram(); limit > 0 && s.about > limit {
					w.report(Error, s.Place, func() string { return fmt.Sprintf("%d bytes, over the limit of %d", s.about, limit) })
				}
			}
		}
		return hooks{
			datagram: func(e *enet.Envelope) {
				large.raise(e.Frame, Place{Frame: e.Frame, Clock: w.clock.At(e.UnixNano)}, w.played, int(e.DatagramSize))
				settle()
			},
			tick:  settle,
			close: settle,
		}
	},
}
