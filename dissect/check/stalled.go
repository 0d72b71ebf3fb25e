package check

import (
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
)

var joinStalled = &Rule{
	Name: "join-stalled", Severity: Error,
	When:      "A joining client does not get an answer that it waits for: its own Registered, a ready QueryStatusAnswer, VersionSync, SpawnStart, its own CreateChampion, SpawnEnd or StartGame.",
	Effect:    "The client stays on a black screen or on the loading screen. Only without Registered does it ever offer to give up.",
	Fix:       "Answer Register, every QueryStatus and ClientVersion. Answer CharacterSelected with SpawnStart, the champions and SpawnEnd, and ClientReady with StartGame.",
	byCommand: true,
	start: func(w *watch) hooks {
		return hooks{close: func() {
			for i := range steps {
				if at, severity, detail := w.stallAt(i); at != nil {
					w.report(severity, Place{Frame: at.Frame, Clock: at.Clock, Message: steps[i].answer}, func() string { return detail })
				}
			}
		}}
	},
}

// stallAt finds proof that the server left out a step's answer. The sighting is nil if there is none.
func (c *connection) stallAt(i int) (*sighting, Severity, string) {
	j, s := &c.join, steps[i]
	request, answer := j.first[s.request], j.answers[i]
	switch {
	case !c.joinsAfresh():
	case answer != nil:
		if s.answer == builds.Registered && request != nil && seconds(answer.unixNano-request.unixNano) > s.patience {
			return answer, Warning, fmt.Sprintf("the client waited %.1f s for %s, and offers to give up after %v s", seconds(answer.unixNano-request.unixNano), s, s.patience)
		}
	case j.passedBy(i) != nil:
		later := j.passedBy(i)
		return later, Error, fmt.Sprintf("%s came while the client was still waiting for %s", later.Message, s)
	case s.answer == builds.Registered && request != nil && j.registersStranger():
		return j.first[s.answer], Error, fmt.Sprintf("the client was still waiting for %s, and got one that is no seat's", s)
	case j.waitingAt() == i && c.waited(s) > j.patienceAt(i) && (!s.forAll || !j.othersLoading()):
		return request, Error, c.describeWait(i)
	}
	return nil, Note, ""
}

// patienceAt is longer for a server that says it is not ready, as it may still be starting.
func (j *joining) patienceAt(i int) float64 {
	const starting = 30
	if s := steps[i]; s.answer == queryStatusAnswer && j.first[s.answer] != nil {
		return starting
	}
	return steps[i].patience
}

// passedBy finds a later answer on the same channel as a step's own, which shows that the capture did not just miss it.
func (j *joining) passedBy(i int) *sighting {
	s := steps[i]
	// A client that never asks needs no answer, but none can play without the spawn.
	if s.answer == builds.Registered || j.first[s.request] == nil && s.request != characterSelected {
		return nil
	}
	for _, later := range j.answers[i+1:] {
		if later != nil && later.onEvents {
			return later
		}
	}
	return nil
}

func (j *joining) registersStranger() bool {
	for player := range j.registered {
		if len(j.seats) > 0 && !slices.Contains(j.seats, player) {
			return true
		}
	}
	return false
}

var playNotReached = &Rule{
	Name: "play-not-reached", Severity: Note,
	When:   "A connection ends before StartGame, and the capture does not show the server to be at fault.",
	Effect: "The rules for play had nothing to check.",
	Fix:    "Capture both directions until play begins, or until the client has been stuck for 30 seconds.",
	start: func(w *watch) hooks {
		return hooks{close: func() {
			if w.reachedPlay() || !w.fromTheStart() || w.join.latest == nil || w.dropsClient() {
				return
			}
			for i := range steps {
				if at, severity, _ := w.stallAt(i); at != nil && severity == Error {
					return
				}
			}
			w.reportUnfinishedJoin()
		}}
	},
}

func (w *watch) reportUnfinishedJoin() {
	j := &w.join
	last, next := j.latest, len(steps)-1
	for next > 0 && j.answers[next-1] == nil {
		next--
	}
	state := fmt.Sprintf("the capture has no %s, so %s was not reached", steps[next].request, steps[next].answer)
	if j.first[steps[next].request] != nil {
		state = fmt.Sprintf("%s was not reached", steps[next].answer)
	}
	if i := j.waitingAt(); i >= 0 {
		next, last, state = i, j.first[steps[i].request], w.describeWait(i)
		switch silence := w.Stats.Last.Sub(w.Stats.LastFrom[builds.Server]).Seconds(); {
		case w.gap:
			state += "; the capture has gaps"
		case w.timed() && w.Stats.LastFrom[builds.Server].IsZero():
			state += "; the capture has no datagram from the server"
		case silence > 1:
			state += fmt.Sprintf("; the server was silent for the last %.1f s", silence)
		case steps[i].forAll && j.othersLoading():
			state += "; the server may be waiting for another player to load"
		}
	}
	w.report(Note, Place{Frame: last.Frame, Clock: last.Clock, Message: steps[next].answer}, func() string { return state })
}
