package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// UsualExamples is how many examples a Finding keeps unless the Checker says otherwise.
const UsualExamples = 5

// A Finding is a rule that fired, over all connections.
type Finding struct {
	Rule *Rule
	// Severity is the worst among the faults counted.
	Severity Severity
	Count    int
	// New counts the faults that the Checker's Baseline does not have. Without a baseline it is 0.
	New int
	// Subjects lists all that the faults were about.
	Subjects []SubjectCount
	// Dropped counts the values that a client drops for their syncId, and Differing those of them that are not what it holds.
	Dropped, Differing int
	// Examples are the first faults of that severity, and then milder ones. New ones come before all others.
	Examples []Example

	// subjects has each one's place in Subjects, while faults are counted.
	subjects map[Subject]int
}

// A Subject names the message and the field that a fault is in. Each is "" where it concerns none.
type Subject struct{ Message, Field string }

func (s Subject) compare(other Subject) int {
	return cmp.Or(cmp.Compare(s.Message, other.Message), cmp.Compare(s.Field, other.Field))
}

func (s Subject) String() string { return strings.Trim(s.Message+"."+s.Field, ".") }

// A SubjectCount is a rule's faults in one subject, with the worst severity among them.
type SubjectCount struct {
	Subject
	Severity Severity
	Count    int
	// New says that some of them are.
	New bool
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
	New      bool
	// Connection and Client are the connection's number and its client's name.
	Connection int
	Client     string
	// File is the input that holds the frame.
	File string
	// Detail may hold text from the wire.
	Detail string
}

// count adds a fault.
func (f *Finding) count(about Subject, severity Severity, isNew bool) {
	i, seen := f.subjects[about]
	if !seen {
		i, f.subjects[about] = len(f.Subjects), len(f.Subjects)
		f.Subjects = append(f.Subjects, SubjectCount{Subject: about})
	}
	s := &f.Subjects[i]
	s.Count, s.Severity = s.Count+1, max(s.Severity, severity)
	f.Count, f.Severity = f.Count+1, max(f.Severity, severity)
	if isNew {
		s.New, f.New = true, f.New+1
	}
}

// placeFor gives an example's place among those that are kept, or -1 if it is not worth keeping.
func (f *Finding) placeFor(e *Example, limit int) int {
	at := len(f.Examples)
	for at > 0 && e.outranks(&f.Examples[at-1]) {
		at--
	}
	if at >= limit {
		return -1
	}
	return at
}

func (f *Finding) keep(e Example, rank, limit int) {
	f.Examples = slices.Insert(f.Examples, rank, e)
	f.Examples = f.Examples[:min(len(f.Examples), limit)]
}

func (e *Example) outranks(other *Example) bool {
	if e.New != other.New {
		return e.New
	}
	return e.Severity > other.Severity
}

func (p Place) subject() (s Subject) {
	if p.Message != nil {
		s.Message = p.Message.Name
	}
	if p.Field != nil {
		s.Field = p.Field.Name
	}
	return s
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
