package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/riftcap/riftcap/dissect"
)

// A watch is one rule's view of one connection.
type watch struct {
	*connection
	checker *Checker
	finding *Finding
}

// report counts a fault. The detail is worked out only for an example that is kept.
func (w *watch) report(severity Severity, at Place, detail func() string) {
	f := w.finding
	if !w.counts(at) {
		return
	}
	c, about := w.checker, at.subject()
	e := Example{Place: at, Severity: severity, New: c.Baseline != nil && !c.Baseline.has(f.Rule, about, severity), Connection: w.Number}
	f.count(about, severity, e.New)
	limit := max(c.Examples, 1)
	rank := f.placeFor(&e, limit)
	if rank < 0 {
		return
	}
	e.Client, e.File, e.Detail = w.ClientName(), w.FileOf(at.Frame), detail()
	f.keep(e, rank, limit)
	if rank == 0 && c.OnFirst != nil {
		c.OnFirst(Finding{Rule: f.Rule, Severity: severity, Count: f.Count, New: f.New, Subjects: slices.Clone(f.Subjects), Examples: []Example{e}})
	}
}

// counts says whether report would count a fault.
func (w *watch) counts(at Place) bool {
	return (!w.finding.Rule.byCommand || !w.renumbered()) && w.selects(at)
}

func (w *watch) selects(at Place) bool {
	return w.checker.Selects == nil || w.checker.Selects(w.Connection, at)
}

// placeOfRun is the place of a fault that costs a whole run. It takes on one of
// the run's fields only where that is what gets it selected.
func (w *watch) placeOfRun(e *entry, run *dissect.Run) Place {
	at := e.place()
	if w.selects(at) {
		return at
	}
	for _, t := range w.Build.Each(e.Tables) {
		for bit, field := range &t.Rows[run.Group] {
			if run.Mask>>bit&1 != 0 && w.selects(at.of(field)) {
				return at.of(field)
			}
		}
	}
	return at
}

// A suspicion is a fault that a later message may still clear.
type suspicion[T any] struct {
	Place
	// since is the connection's played time when it arose.
	since float64
	about T
}

// suspicions are a rule's open ones, by what would clear each.
type suspicions[K comparable, T any] map[K]suspicion[T]

// maxSuspicions bounds a rule's memory. A fault past it goes uncounted.
const maxSuspicions = 4096

// raise keeps the first suspicion for a key.
func (s suspicions[K, T]) raise(key K, at Place, now float64, about T) {
	if _, open := s[key]; !open && len(s) < maxSuspicions {
		s[key] = suspicion[T]{at, now, about}
	}
}

// settle removes the suspicions that arose by a time, and gives them in the capture's order.
func (s suspicions[K, T]) settle(by float64) (due []suspicion[T]) {
	maps.DeleteFunc(s, func(_ K, open suspicion[T]) bool {
		if open.since <= by {
			due = append(due, open)
		}
		return open.since <= by
	})
	slices.SortFunc(due, func(a, b suspicion[T]) int { return a.compare(b.Place) })
	return due
}

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Frame, other.Frame), slices.Compare(p.withinFrame(), other.withinFrame()))
}

func (p Place) withinFrame() (order []int) {
	if p.Unit != nil {
		order = append(order, int(p.Unit.Index))
	}
	if p.Field != nil {
		order = append(order, p.Field.Index)
	}
	return order
}

// perUnit is a rule's memory of each of a connection's units.
type perUnit[T any] []T

func (p *perUnit[T]) of(u *dissect.Unit) *T {
	if u.Index < 0 {
		// Nothing has created or replicated the unit, so nothing is remembered of it.
		return new(T)
	}
	if missing := int(u.Index) + 1 - len(*p); missing > 0 {
		*p = append(*p, make([]T, missing)...)
	}
	return &(*p)[u.Index]
}

// peek is of for reading.
func (p perUnit[T]) peek(u *dissect.Unit) (value T) {
	if u.Index >= 0 && int(u.Index) < len(p) {
		return p[u.Index]
	}
	return value
}
