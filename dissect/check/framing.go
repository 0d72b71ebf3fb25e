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
	When:     "A message or a container from the server ends before its fields do, or a batch goes on after its last unit. Spare bytes after another message are a warning.",
	Effect:   "The client reads past the end of a short body, and never sees what follows a long one.",
	Fix:      "Send the layout of the client's build, and count a batch's units and a container's entries.",
	messages: builds.Messages, byCommand: true,
	start: func(w *watch) hooks {
		severities := map[*builds.Message]lengthSeverity{}
		return hooks{message: func(e *match.Event) {
			spare := e.Described && e.Surplus() > 0 && e.Type != builds.ChampionStats
			if e.Err == nil && !spare || e.Sender != builds.Server || errors.Is(e.Err, dissect.ErrTallies) {
				return
			}
			severity, known := severities[e.Type]
			if !known || severity.build != w.Build || severity.guessed != w.guessed() {
				severity = w.lengthSeverityOf(e.Type)
				severities[e.Type] = severity
			}
			switch {
			case e.Broken:
				w.report(Error, placeOf(e), e.Err.Error)
			case e.Err != nil:
				w.report(severity.short, placeOf(e), func() string { return fmt.Sprintf("%v; it has %d bytes", e.Err, len(e.Body)) })
			default:
				w.report(severity.long, placeOf(e), func() string {
					return fmt.Sprintf("the body has %d bytes, and its fields end after %d", len(e.Body), len(e.Body)-e.Surplus())
				})
			}
		}}
	},
}

// A lengthSeverity says how bad a short and a long body of one message are, while the build stays as it is.
type lengthSeverity struct {
	short, long Severity
	build       *builds.Build
	guessed     bool
}

func (c *connection) lengthSeverityOf(m *builds.Message) lengthSeverity {
	s := lengthSeverity{build: c.Build, guessed: c.guessed()}
	// Under a guessed build, the command may be another message's.
	switch {
	case m == builds.Replication:
		s.short, s.long = Error, Error
	case m == builds.Unknown || slices.Contains(laidOut, m):
		s.short, s.long = errorIf(!s.guessed || numberedAlike(m)), Warning
	case s.guessed:
	case c.Build.Confirms(m):
		// Sources disagree on how creations end.
		s.short, s.long = Error, noteUnless(!m.Creates, Warning)
	default:
		s.short = Warning
	}
	return s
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
