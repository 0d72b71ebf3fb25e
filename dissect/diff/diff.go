// Package diff compares the habits of two servers, from two different matches.
//
// A [Profile] counts what one server does, in memory that does not grow with
// its input. [Compare] lists where two profiles differ. It calls a difference
// one of habit only if both sides have enough evidence, and otherwise gives
// the [Reason] for setting it apart.
package diff

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// An Aspect is what two servers differ in.
type Aspect string

// The aspects.
const (
	Sent     Aspect = "sent"
	Values   Aspect = "values"
	Header   Aspect = "header"
	Delivery Aspect = "delivery"
	Company  Aspect = "company"
)

// A Reason says why a difference may not be one of habit.
type Reason string

// The reasons.
const (
	// Chance: it may just not have happened in one of the matches.
	Chance Reason = "chance"
	// Spectator: a spectator and a player are not sent the same.
	Spectator Reason = "spectator"
	// Build: the builds differ in it.
	Build Reason = "build"
	// Map: the matches were played on different maps.
	Map Reason = "map"
	// Incomplete: one input lacks the start of its match, has gaps, or does not keep how its messages were sent.
	Incomplete Reason = "incomplete"
	// Client: it is the client that sends it.
	Client Reason = "client"
)

// Reasons lists every reason.
var Reasons = []Reason{Chance, Spectator, Build, Map, Incomplete, Client}

// A Difference is one thing that two servers do differently.
type Difference struct {
	Aspect  Aspect
	Message *builds.Message
	// Field is a path such as movements.speed, or "" if the difference is in the message as a whole.
	Field string
	// Kind is that of the units that it was seen on, or Unknown if it is not about one kind.
	Kind tables.Kind
	// With is the other message of a difference in Company.
	With *builds.Message
	// Habits has what the first input does, and what the second does.
	Habits [2]Habit
	// Apart is "" for a difference of habit.
	Apart Reason

	weight weight
	// detail marks what Riot's own servers do differently from one season to the next.
	detail bool
}

// A Habit is what one server does.
type Habit struct {
	// Does is a few words, such as "always 0".
	Does string
	// Count is how often it did so.
	Count int
	// Of is how often it could have, or 0 where that does not apply.
	Of int
	// Frame is that of an example, or of an occasion for what it never does. It is 0 if there is none.
	Frame int
}

// comparisons has an entry for each way of finding differences.
var comparisons = []func(*comparison){
	compareMessagesSent, compareValuesSent, compareValues, compareHeaders, compareRoutes, compareRates, compareCompany,
}

// Compare lists the differences, most telling first and with those that are set apart at the end.
// Swapping the profiles swaps each difference's Habits, and changes nothing else.
func Compare(first, second *Profile) []Difference {
	c := comparison{sides: [2]*Profile{first, second}}
	for _, p := range c.sides {
		p.recent.settleAll()
	}
	for _, compare := range comparisons {
		compare(&c)
	}
	rank(c.found)
	return c.found
}

// A comparison is two profiles, and the differences found so far.
type comparison struct {
	sides [2]*Profile
	found []Difference
}

// add takes a difference whose first habit is that of a side, and whose second is the other's.
func (c *comparison) add(side int, d Difference) {
	if side == 1 {
		slices.Reverse(d.Habits[:])
	}
	d.Apart = cmp.Or(d.Apart, c.explain(&d))
	d.Kind = kindOf(d.Kind)
	c.found = append(c.found, d)
}

// inBoth yields what the two servers did with each message that both sent.
func (c *comparison) inBoth(yield func(*builds.Message, [2]*sending) bool) {
	for _, m := range builds.Messages() {
		both := [2]*sending{c.sides[0].server[m.Index], c.sides[1].server[m.Index]}
		if both[0] != nil && both[1] != nil && !yield(m, both) {
			return
		}
	}
}
