package match

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/byid"
)

// modelClock is the one clock that a Model makes of its clients' clocks.
type modelClock struct {
	began, now Moment
	// leaptTo is the last ClockSync that leapt far ahead.
	leaptTo float64
	// synced is the highest ClockSync, and unconfirmed says that the clock has leapt over a silence since.
	synced      float64
	unconfirmed bool
	// passed says that the match went on beyond Until.
	passed bool
}

// Now is the moment that the model describes. It is the latest reading of any client's clock,
// and steps back only where a ClockSync shows that the server stood still.
func (m *Model) Now() Moment { return m.now }

// Began is the first reading of the clock.
func (m *Model) Began() Moment { return m.began }

func (m *Model) advance(e *Event) {
	if m.passed {
		return
	}
	m.dropLeavers()
	to := m.now
	if at := e.serverClock(); at.Known && (!to.Known || at.Seconds > to.Seconds) && m.believes(e) {
		m.unconfirmed = to.Known && e.Type != builds.ClockSync && (m.unconfirmed || at.Seconds-to.Seconds > syncJitter)
		to = at
	} else if m.correctedBy(e) {
		to, m.unconfirmed = at, false
	}
	if e.Type == builds.ClockSync {
		m.synced = max(m.synced, min(to.Seconds, e.serverClock().Seconds))
	}
	if !m.began.Known {
		m.began = to
	}
	if m.passed = m.Until.Known && to.Seconds > m.Until.Seconds; m.passed {
		if to.Seconds = m.Until.Seconds; !m.now.Known && !e.Conn.Spawned {
			// The capture began in play, so what came before its first ClockSync is from no earlier time that is known.
			m.entities = byid.Map[Entity]{}
		}
	}
	if to != m.now {
		for _, observe := range m.observers.advance {
			observe(to.Seconds)
		}
	}
	m.now = to
}

// correctedBy says whether a ClockSync takes back a leap that the clock made over a silence. That
// is needed where the ClockSync could not be waited for, as when the input is live.
func (m *Model) correctedBy(e *Event) bool {
	return m.unconfirmed && e.Type == builds.ClockSync && e.serverClock().Seconds >= m.synced && m.now.Seconds-e.serverClock().Seconds > syncJitter
}

// believes waits for a later ClockSync to bear out a leap of the clock, since the model could not step back from it.
func (m *Model) believes(e *Event) bool {
	const longestLeap = 3600
	if !m.now.Known || e.serverClock().Seconds-m.now.Seconds <= longestLeap {
		return true
	}
	if e.Type != builds.ClockSync {
		return false
	}
	borneOut := m.leaptTo != 0 && e.Clock.Seconds > m.leaptTo
	m.leaptTo = e.Clock.Seconds
	return borneOut
}
