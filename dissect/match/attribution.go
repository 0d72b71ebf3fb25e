package match

import (
	"fmt"
	"slices"
	"time"

	"github.com/riftcap/riftcap/tables"
)

// UnattributedStats warns of ChampionStats that named no champion and could not be attributed.
type UnattributedStats struct{ Count int }

// Warning says so in words.
func (w UnattributedStats) Warning() string {
	return fmt.Sprintf("%d ChampionStats named no champion, and no StatsRequest in the capture shows whose for certain", w.Count)
}

var statsRequests = NewPerMatch[requests]()

// Unattributed gives the latest ChampionStats that named no champion and could
// not be attributed, oldest first, and how many there were in all.
func (m *Model) Unattributed() (latest []*Tallies, count int) {
	r := statsRequests.Of(m)
	return r.unattributed, r.unattributedCount
}

// requests are a burst of StatsRequests, and the ChampionStats without a champion that came during it.
type requests struct {
	model *Model
	// askers has nil for a champion that is not kept.
	askers  []*Entity
	answers []answer
	// lastAt is the capture time of the latest of either.
	lastAt int64
	// unattributed are the latest ChampionStats that are nobody's for certain.
	unattributed      []*Tallies
	unattributedCount int
}

type answer struct {
	*Tallies
	// tooLate says that it came after Until, and only counts as evidence.
	tooLate bool
}

const (
	// A burst ends when its requests have been answered and nothing has followed for quietFor, or else after answerWithin.
	quietFor     = 100 * time.Millisecond
	answerWithin = time.Second
	maxBurst     = 64
	// maxUnattributed is a message for each champion of the largest match.
	maxUnattributed = 12
)

// neverFall are tallies that only rise, and so can show that two messages are not of one champion.
var neverFall = []*tables.Field{
	tables.Tally("championKills"), tables.Tally("deaths"), tables.Tally("assists"), tables.Tally("minionsKilled"), tables.Tally("monsterKills"),
}

func (r *requests) request(e *Event) {
	m := r.model
	var asker *Entity
	if e.Unit != nil && e.Unit.Kind == tables.Champion && !m.passed {
		asker = m.Entity(e.Unit)
	}
	r.askers, r.lastAt = append(r.askers, asker), e.UnixNano
}

func (r *requests) answer(e *Event) {
	if e.TallyList == nil {
		return
	}
	m := r.model
	t := &Tallies{Values: slices.Collect(e.Clone().Tallies().Items()), At: m.now, applied: m.applied, counted: m.countsSoFar(e.Unit.ID)}
	filledTallies.Of(m).note(t)
	switch {
	case e.Unit.ID == 0:
		r.answers, r.lastAt = append(r.answers, answer{t, m.passed}), e.UnixNano
	case !m.passed:
		if u := m.Entity(e.Unit); u != nil {
			u.setTallies(t)
			m.Changed(u)
		}
	}
	// An answer to a client that the capture lacks would put all later ones out of step.
	if len(r.askers) == 0 {
		r.settle()
	}
}

func (r *requests) settleIfQuiet(e *Event) {
	if len(r.askers) == 0 {
		return
	}
	wait := quietFor
	if len(r.answers) < len(r.askers) {
		wait = answerWithin
	}
	if time.Duration(e.UnixNano-r.lastAt) > wait || len(r.askers)+len(r.answers) >= maxBurst {
		r.settle()
	}
}

// settle gives a burst's answers to its askers in order, if nothing speaks against that.
func (r *requests) settle() {
	safe := slices.EqualFunc(r.askers, r.answers, func(asker *Entity, a answer) bool {
		return asker == nil || !slices.ContainsFunc(neverFall, func(f *tables.Field) bool { return a.Reading(f).Number() < asker.Tally(f).Number() })
	})
	for i, a := range r.answers {
		switch {
		case a.tooLate:
		case !safe:
			r.unattributed = appendUpTo(r.unattributed, a.Tallies, maxUnattributed)
			r.unattributedCount++
		case r.askers[i] != nil:
			a.Inferred = true
			r.askers[i].setTallies(a.Tallies)
			r.model.Changed(r.askers[i])
		}
	}
	r.askers, r.answers = r.askers[:0], r.answers[:0]
}
