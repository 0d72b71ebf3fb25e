// Package check finds where a server breaks the protocol. A [Checker] takes a
// capture's events and gives a [Finding] for each [Rule] that fired.
//
// What Riot's own servers do is never an error, and neither is what the network
// or the capture did. Where a capture cannot prove a fault, a rule is milder or silent.
package check

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
)

// A Severity says how much a finding matters. Greater is worse.
type Severity uint8

const (
	// Note is for what Riot's servers did too, or what the capture may merely have missed.
	Note Severity = iota
	// Warning is for a broken recommendation, a suspicious value, or an error that the capture cannot prove.
	Warning
	// Error is for what makes a client drop, misread or wrongly show a value.
	Error
)

// Severities lists them all, the mildest first.
var Severities = []Severity{Note, Warning, Error}

func (s Severity) String() string { return [...]string{"note", "warning", "error"}[s] }

// A Rule is one way in which a server can go wrong.
type Rule struct {
	Name string
	// Severity is the worst that the rule gives.
	Severity Severity
	// When says what fires the rule, Effect what a client then does, and Fix what the server should send.
	When, Effect, Fix string

	// messages lists what the message hook is given. It is a function, so that no other command pays for working it out.
	messages func() []*builds.Message
	// byCommand marks a rule that would blame a server for the symptoms of command-map.
	byCommand bool
	// start begins to watch a connection. What the rule remembers lives in the hooks' closure.
	start func(*watch) hooks
}

func (r *Rule) String() string { return r.Name }

// hooks are how a rule follows one connection. Each is optional.
type hooks struct {
	message func(*match.Event)
	entry   func(*entry)
	// datagram is for the server's datagrams that some build's client refuses.
	datagram func(*enet.Envelope)
	// tick comes about once in each second of play.
	tick  func()
	close func()
}

// An entry is what a Replication says of one unit.
type entry struct {
	*dissect.Entry
	batch *match.Event
}

// Rules lists every rule.
var Rules = []*Rule{
	// It comes first, since it silences the rules that would report its symptoms.
	commandMap,
	joinStalled, joinRefused, joinOrder, joinIncomplete, playNotReached,
	unitNotHeld, idReused, valuesMissing, pathOrder, pathOrigin, cameraUnanswered,
	runLength, unknownBit, floatEscape, tableLayout,
	syncZero, syncOrder, unitUnknown, unacknowledged,
	badNumber, penetrationShare, cooldownSign, passiveMoment, buildingHealth,
	statsLayout, statsNoChampion, statsSize, statsText,
	clockMissing, clockPace, clockConvergence,
	messageLength, unusedBits, datagramSize,
}

func these(messages ...*builds.Message) func() []*builds.Message {
	return func() []*builds.Message { return messages }
}

// noteUnless is a severity for a fault that the capture proves, and otherwise Note.
func noteUnless(proven bool, severity Severity) Severity {
	if proven {
		return severity
	}
	return Note
}

// errorIf is Error for a fault that the capture proves, and otherwise Warning.
func errorIf(proven bool) Severity {
	if proven {
		return Error
	}
	return Warning
}
