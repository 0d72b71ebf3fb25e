package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

// timeMessages are all in which a server speaks of the match clock.
var timeMessages = slices.Concat(paceMessages, []*builds.Message{builds.MatchStarted, builds.ClockConvergence})

var clockMissing = &Rule{
	Name: "clock-missing", Severity: Error,
	When:     "Play begins, with StartGame or MatchStarted, and no ClockSync follows.",
	Effect:   "The client's match clock never starts, so its game timer and every countdown stand still.",
	Fix:      "Send ClockSync with 0 straight after StartGame.",
	messages: these(append([]*builds.Message{builds.StartGame, builds.MatchStarted}, builds.ValueMessages...)...), byCommand: true,
	start: func(w *watch) hooks {
		// Servers repeat ClockSync every ten seconds, so one that the network holds up is not blamed.
		// Riot's send other messages before the first, so a capture that ends within the grace proves nothing.
		const patience, grace = 12, 2
		var (
			began  *Place
			since  int64
			judged bool
		)
		judge := func(due bool) {
			if began != nil && due && !judged && !w.gap && !w.latest.Known && w.count(builds.ClockSync) == 0 {
				judged = true
				w.report(errorIf(!w.guessed()), *began, func() string { return "no ClockSync follows " + began.Message.Name })
			}
		}
		return hooks{
			message: func(e *match.Event) {
				if began == nil && !e.KeyFrame && (e.Type == builds.StartGame || e.Type == builds.MatchStarted && w.fromTheStart()) {
					began, since = new(placeOf(e)), e.UnixNano
				}
				judge(seconds(e.UnixNano-since) > patience)
			},
			close: func() { judge(seconds(w.heard-since) >= grace) },
		}
	},
}

var clockPace = &Rule{
	Name: "clock-pace", Severity: Error,
	When:     "From one ClockSync to the next the match clock keeps running fast or slow, and no GameSpeed says so.",
	Effect:   "The client's clock drifts from the server's, and jumps at each ClockSync.",
	Fix:      "Run the clock at the pace of real time, or send GameSpeed with the pace that it has.",
	messages: these(paceMessages...), byCommand: true,
	start: func(w *watch) hooks {
		var (
			last   *reading
			streak drift
			// steady says that some interval has kept the right pace, and sawZero that the clock's start was seen.
			steady, sawZero bool
		)
		report := func(proven bool) {
			d := streak
			// A GameSpeed may be hidden. And where one came, it is not known for every build that it scales this clock.
			proven = proven && (w.fromTheStart() || sawZero) && !w.gap && d.stated == 1 && !d.standsStill()
			w.report(errorIf(proven), d.latest, func() string {
				return fmt.Sprintf("the match clock gained %.1f s in %.1f s: %.2f times real time, where the client runs at %v", d.gained, d.took, d.gained/d.took, d.stated)
			})
		}
		return hooks{
			message: func(e *match.Event) {
				if e.Type != builds.ClockSync || e.Err != nil || w.clock.Pace() == 0 {
					last = nil
					return
				}
				now := reading{e.Field("elapsed").Number(), e.UnixNano, e.Sent}
				sawZero = sawZero || now.elapsed < 1
				if last != nil && (now.sent < last.sent || seconds(now.unixNano-last.unixNano) < shortestInterval) {
					return
				}
				if last != nil {
					drifts := streak.extend(*last, now, w.clock.Pace(), placeOf(e))
					if steady = steady || !drifts; streak.lasting() {
						report(true)
					}
				}
				last = &now
			},
			close: func() {
				// A short capture has no lasting drift, but may have nothing else.
				if !steady && !streak.lasting() && !streak.restarted && streak.noticeable() {
					report(float64(streak.intervals)*streak.lead() >= beyondLag)
				}
			},
		}
	},
}

// A reading is a ClockSync's time, with when it came and its place in the order of sending.
type reading struct {
	elapsed        float64
	unixNano, sent int64
}

const (
	// shortestInterval joins up the ClockSyncs that a stalled network delivers in a burst.
	shortestInterval = 0.5
	// beyondLag is a lead in seconds, times the intervals that it grew over, that no lag explains.
	beyondLag = 12
)

// A drift is a row of intervals between ClockSyncs that all have about the same wrong pace.
// A delay makes one interval long and the next short, and so never makes a row.
type drift struct {
	intervals int
	// gained is on the match clock, took in real time, and stated the pace that the client was given.
	gained, took, stated float64
	latest               Place
	// restarted says that an earlier interval had quite another wrong pace.
	restarted bool
}

// extend adds an interval, and says whether its pace is wrong.
func (d *drift) extend(from, to reading, stated float64, at Place) bool {
	const tolerance = 0.05
	gained, took := to.elapsed-from.elapsed, seconds(to.unixNano-from.unixNano)
	ratio := gained / took / stated
	if !(math.Abs(ratio-1) > tolerance && ratio >= 0) {
		*d = drift{}
		return false
	}
	if before := d.gained / d.took / d.stated; d.intervals > 0 && (before > 1 != (ratio > 1) || max(before/ratio, ratio/before) > 2 || stated != d.stated) {
		*d = drift{restarted: true}
	}
	*d = drift{d.intervals + 1, d.gained + gained, d.took + took, stated, at, d.restarted}
	return true
}

// lead is how many seconds the server's clock has moved away from a client's.
func (d *drift) lead() float64 { return math.Abs(d.gained - d.took*d.stated) }

func (d *drift) lasting() bool { return d.intervals >= 3 && d.lead() >= beyondLag/2 }

// Past this ratio either way, the clock may have been set, or have stood still in a pause that the capture does not show.
const widestRatio = 50

func (d *drift) standsStill() bool { return d.gained*widestRatio < d.took*d.stated }

// noticeable asks more of a single interval, since a server may set its clock once.
func (d *drift) noticeable() bool {
	extreme := d.standsStill() || d.gained > d.took*d.stated*widestRatio
	return d.lead() > 2 && (d.intervals > 1 || d.took >= 2 && !extreme)
}

var clockConvergence = &Rule{
	Name: "clock-convergence", Severity: Warning,
	When:     "Up to 3.10, the server keeps the clock with ClockSync and never sends ClockConvergence.",
	Effect:   "The client allows nothing for the time that a ClockSync travels, so its clock is always behind.",
	Fix:      "Answer each ClockReply with a ClockConvergence that holds the round trip.",
	messages: these(builds.ClockSync), byCommand: true,
	start: func(w *watch) hooks {
		var first *Place
		return hooks{
			message: func(e *match.Event) {
				if first == nil {
					first = new(placeOf(e))
				}
			},
			close: func() {
				// The answer to the last ClockReply may have been under way. A recording has no replies.
				hadTime := w.count(builds.ClockReply) > 1 || w.count(builds.ClockSync) > 1 && w.played > 1
				if first != nil && hadTime && w.Build.Clock.AllowanceGained > 0 && w.complete() && w.count(builds.ClockConvergence) == 0 {
					w.report(Warning, *first, func() string {
						return fmt.Sprintf("ClockSync came %d times, and ClockConvergence never", w.count(builds.ClockSync))
					})
				}
			},
		}
	},
}
