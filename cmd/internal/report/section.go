package report

import (
	"slices"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A section is a finished match, ready to be written.
type section struct {
	view.Match
	events []match.GameEvent
	// champions are those that the page shows. The page and its script know each by its place here.
	champions []*match.Entity
	// first and last are the slider's ends, and chartsFrom is where the charts begin.
	first, last, chartsFrom int32
	// goldEstimated says that no champion's totalGold was sent.
	goldEstimated bool
	field         field
}

func newSection(m view.Match, events []match.GameEvent, from float64) *section {
	units := m.Units()
	s := &section{Match: m, events: events, first: secondOf(m.Began().Seconds - 1), last: secondOf(m.Now().Seconds), field: newField(m.Model, units)}
	if m.Began().Seconds >= 0 {
		s.first = max(s.first, 0)
	}
	s.first = min(s.first, s.last)
	s.chartsFrom = secondOf(max(from, float64(s.first)))
	s.champions = slices.DeleteFunc(units, func(u *match.Entity) bool { return u.Kind != tables.Champion })
	s.goldEstimated = s.countCharted(func(h *history) series { return h.totalGold }) == 0
	return s
}

// placeOf is a unit's place among the champions, or -1.
func (s *section) placeOf(unit *dissect.Unit) int {
	return slices.IndexFunc(s.champions, func(u *match.Entity) bool { return unit != nil && u.ID == unit.ID })
}

func (s *section) timed() bool { return s.Now().Known && s.last > s.first }

// wholeSpan ends the title of a card that does not follow the slider.
func (s *section) wholeSpan() string {
	if !s.timed() {
		return ""
	}
	return ", up to " + view.Minutes(s.Now().Seconds)
}

func (s *section) beganLate() bool { return slices.Contains(s.Limits(), match.BeganLate) }
