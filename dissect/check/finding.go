package check

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// MaxExamples is how many examples a Finding keeps.
const MaxExamples = 5

// A Finding is a rule that fired, over all connections.
type Finding struct {
	Rule *Rule
	// Severity is the worst among the faults counted.
	Severity Severity
	Count    int
	// Dropped counts the values that a client drops for their syncId, and Differing those of them that are not what it holds.
	Dropped, Differing int
	// Examples are the first faults of that severity, and then milder ones.
	Examples []Example
}

// A Place is where a fault lies. Message, Unit and Field are nil where it concerns none.
type Place struct {
	Frame   int
	Clock   match.Moment
	Message *builds.Message
	Unit    *dissect.Unit
	Field   *tables.Field
}

// An Example is one fault.
type Example struct {
	Place
	Severity Severity
	// Connection and Client are the connection's number and its client's name.
	Connection int
	Client     string
	// Detail may hold text from the wire.
	Detail string
}

// count adds a fault, and gives its place among the examples or -1 if it is not worth keeping.
func (f *Finding) count(severity Severity) int {
	f.Count++
	f.Severity = max(f.Severity, severity)
	milder := slices.IndexFunc(f.Examples, func(e Example) bool { return e.Severity < severity })
	if milder < 0 && len(f.Examples) < MaxExamples {
		return len(f.Examples)
	}
	return milder
}

func (f *Finding) keep(at int, e Example) {
	f.Examples = slices.Insert(f.Examples, at, e)
	f.Examples = f.Examples[:min(len(f.Examples), MaxExamples)]
}

func placeOf(e *match.Event) Place {
	return Place{Frame: e.Frame, Clock: e.Clock, Message: e.Type, Unit: e.Unit}
}

func (p Place) of(field *tables.Field) Place {
	p.Field = field
	return p
}

func (e *entry) place() Place {
	p := placeOf(e.batch)
	p.Unit = e.Unit
	return p
}
