package match

import "github.com/riftcap/riftcap/dissect"

// A GameEvent is something that happened in a match, such as a kill. Each type of them embeds an Occasion.
// Unlike a message, it stays valid after the call that receives it.
type GameEvent interface{ Common() *Occasion }

// An Occasion is what all game events have.
type Occasion struct {
	// Kind is the event's name in riftcap events, such as "kill".
	Kind  string
	Clock Moment
	// Unit is who did it, or nil if that is nobody or not known.
	Unit *dissect.Unit
	// At is where it happened, or nil if that is nowhere in particular or not known.
	At *dissect.Position
}

// Common is the occasion itself.
func (o *Occasion) Common() *Occasion { return o }

// A Warning says what a model could not work out, or knows only in part.
type Warning interface{ Warning() string }

type observers struct {
	events   []func(GameEvent)
	warnings []func(Warning)
	before   []func(*Event)
	advance  []func(to float64)
	change   []func(*Entity)
	finish   []func()
}

// OnEvent passes the model's events of one type, such as *Kill, to observe. With the type GameEvent it passes all.
func OnEvent[T GameEvent](m *Model, observe func(T)) {
	m.observers.events = append(m.observers.events, func(event GameEvent) {
		if typed, is := event.(T); is {
			observe(typed)
		}
	})
}

// OnWarning passes the model's warnings of one type to observe. With the type Warning it passes all.
func OnWarning[T Warning](m *Model, observe func(T)) {
	m.observers.warnings = append(m.observers.warnings, func(warning Warning) {
		if typed, is := warning.(T); is {
			observe(typed)
		}
	})
}

// Warn tells the observers of a warning.
func (m *Model) Warn(warning Warning) {
	for _, observe := range m.observers.warnings {
		observe(warning)
	}
}

// BeforeMessage calls observe ahead of every message, of any client. It is for ending a wait.
func (m *Model) BeforeMessage(observe func(*Event)) {
	m.observers.before = append(m.observers.before, observe)
}

// OnAdvance calls observe before the model's clock moves to another reading.
func (m *Model) OnAdvance(observe func(to float64)) {
	m.observers.advance = append(m.observers.advance, observe)
}

// OnChange calls observe after a unit has changed.
func (m *Model) OnChange(observe func(*Entity)) {
	m.observers.change = append(m.observers.change, observe)
}

// OnFinish calls observe from Finish.
func (m *Model) OnFinish(observe func()) { m.observers.finish = append(m.observers.finish, observe) }

// Changed tells the observers that a part has changed a unit.
func (m *Model) Changed(u *Entity) {
	for _, observe := range m.observers.change {
		observe(u)
	}
}

// PositionOf is where a unit is now, for an event's At. It is nil unless a part has set Locate and knows.
func (m *Model) PositionOf(unit *dissect.Unit) *dissect.Position {
	if m.Locate == nil || unit == nil || m.entities.Get(unit.ID) == nil {
		return nil
	}
	if at, known := m.Locate(m.entities.Get(unit.ID)); known {
		return &at
	}
	return nil
}
