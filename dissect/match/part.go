package match

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
)

// A Part is one subject of a Model, such as gold or items. The package comment shows how to write one.
type Part struct{ setUp func(*Model) }

// NewPart makes a part. setUp is called once for each model that uses it, before the model's first message.
func NewPart(setUp func(*Model)) *Part { return &Part{setUp} }

// Use adds parts to the model, unless it has them. A part that uses another sees each message after that one.
func (m *Model) Use(parts ...*Part) {
	for _, part := range append([]*Part{units}, parts...) {
		if !slices.Contains(m.parts, part) {
			m.parts = append(m.parts, part)
			part.setUp(m)
		}
	}
}

// Messages are those that the model's parts need.
func (m *Model) Messages() builds.Set {
	m.Use()
	set := builds.SetOf()
	for i := range m.routes {
		set[i] = len(m.routes[i].handlers) > 0
	}
	return set
}

// A route is what a model does with one kind of message.
type route struct {
	handlers []handler
	// headerOnly, once and chosen say that some handler takes a faulty body, leaves out copies, or is for the chosen clients.
	headerOnly, once, chosen bool
	copies                   copies
	// faultyAt is the model's count of messages at the last one that could not be read.
	faultyAt int
}

type handler struct {
	Subscription
	call func(*Event)
}

// A Subscription names the messages for a part's handler. Unless its methods say otherwise, the handler
// gets those of the chosen clients up to Until, and gets a message once however many clients were sent it.
type Subscription struct {
	model                                     *Model
	messages                                  []*builds.Message
	copies, headerOnly, afterUntil, anyClient bool
}

// On begins a subscription. It panics if no message has one of the names.
func (m *Model) On(names ...string) Subscription {
	s := Subscription{model: m}
	for _, name := range names {
		s.messages = append(s.messages, builds.MustMessage(name))
	}
	return s
}

// Field checks a name for [dissect.Message.Field] or [dissect.Value.Member], and gives it back. It panics
// if one of the messages has no such field in any build, so that a misspelling fails before any input is read.
func (s Subscription) Field(name string) string {
	for _, message := range s.messages {
		if _, err := message.Field(name); err != nil {
			panic(err)
		}
	}
	return name
}

// WithCopies passes on every client's copy. That costs less, and suits a message that does no harm when it is applied twice.
func (s Subscription) WithCopies() Subscription { s.copies = true; return s }

// HeaderOnly passes on a message whose body is faulty, too.
func (s Subscription) HeaderOnly() Subscription { s.headerOnly = true; return s }

// AfterUntil goes on passing messages on when the model has passed Until.
func (s Subscription) AfterUntil() Subscription { s.afterUntil = true; return s }

// FromAnyClient passes on every message of every client, chosen or not, before the model's clock has seen it.
func (s Subscription) FromAnyClient() Subscription { s.anyClient = true; return s }

// Do completes the subscription.
func (s Subscription) Do(call func(*Event)) {
	m := s.model
	if m.routes == nil {
		m.routes = make([]route, len(builds.Messages()))
	}
	for _, message := range s.messages {
		r := &m.routes[message.Index]
		r.handlers = append(r.handlers, handler{s, call})
		r.headerOnly, r.once, r.chosen = r.headerOnly || s.headerOnly, r.once || !s.copies && !s.anyClient, r.chosen || !s.anyClient
	}
}

// Update is Do for a handler that changes the unit that the message is about. It is not called for a unit that the model does not keep.
func (s Subscription) Update(change func(*Event, *Entity)) {
	m := s.model
	s.Do(func(e *Event) {
		if u := m.Entity(e.Unit); u != nil {
			change(e, u)
			m.Changed(u)
		}
	})
}

// states holds what each part keeps for a unit or a match, by the number of its PerUnit or PerMatch.
type states []any

var unitStates, matchStates int

func stateIn[T any](s *states, number int) *T {
	if number >= len(*s) {
		*s = append(*s, make(states, number+1-len(*s))...)
	}
	state, made := (*s)[number].(*T)
	if !made {
		state = new(T)
		(*s)[number] = state
	}
	return state
}

// A PerUnit gives each unit a T of a part's own.
type PerUnit[T any] struct{ number int }

// NewPerUnit is for a package-level variable.
func NewPerUnit[T any]() PerUnit[T] {
	unitStates++
	return PerUnit[T]{unitStates - 1}
}

// Of is the unit's T, which begins as the zero value.
func (p PerUnit[T]) Of(u *Entity) *T { return stateIn[T](&u.states, p.number) }

// A PerMatch gives each model a T of a part's own.
type PerMatch[T any] struct{ number int }

// NewPerMatch is for a package-level variable.
func NewPerMatch[T any]() PerMatch[T] {
	matchStates++
	return PerMatch[T]{matchStates - 1}
}

// Of is the model's T, which begins as the zero value.
func (p PerMatch[T]) Of(m *Model) *T { return stateIn[T](&m.states, p.number) }
