package match

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Tallies are one ChampionStats.
type Tallies struct {
	// Values are in wire order.
	Values []dissect.Value
	At     Moment
	// Inferred says that the message named no champion, and was attributed by the request that it answers.
	Inferred bool
}

// Reading finds a numeric tally. Tallies may be nil.
func (t *Tallies) Reading(field *tables.Field) Reading {
	if t != nil {
		for i := range t.Values {
			if v := t.Values[i]; v.Field == field {
				return readingOf(v.Node, t.At)
			}
		}
	}
	return Reading{}
}

// Tally finds one of the unit's numeric tallies.
func (u *Entity) Tally(field *tables.Field) Reading { return u.Tallies.Reading(field) }

var minionsKilled, sideTally = tables.Tally("minionsKilled"), tables.Tally("side")

// count adds one to a tally. Tallies may be nil.
func (t *Tallies) count(field *tables.Field) {
	if t == nil {
		return
	}
	if i := slices.IndexFunc(t.Values, func(v dissect.Value) bool { return v.Field == field }); i >= 0 {
		t.Values[i].Bits++
	}
}

func (u *Entity) setTallies(t *Tallies) {
	u.Tallies = t
	// Where the creation was missed, nothing else tells the side.
	if side := int(t.Reading(sideTally).Bits); u.Side == 0 && (side == tables.Blue || side == tables.Purple) {
		u.Side = side
		u.Revision++
	}
}

// Unattributed gives the latest ChampionStats that named no champion and could
// not be attributed, oldest first, and how many there were in all.
func (m *Model) Unattributed() (latest []*Tallies, count int) {
	return m.unattributed, m.unattributedCount
}

// requests are a burst of StatsRequests, and the ChampionStats without a champion that came during it.
type requests struct {
	// askers has nil for a champion that is not kept.
	askers  []*Entity
	answers []answer
	// lastAt is the capture time of the latest of either.
	lastAt int64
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

func (m *Model) request(e *Event) {
	var asker *Entity
	if e.Unit != nil && e.Unit.Kind == tables.Champion && !m.passed {
		asker = m.entity(e, e.Unit)
	}
	m.requests.askers, m.requests.lastAt = append(m.requests.askers, asker), e.UnixNano
}

func (m *Model) takeTallies(e *Event) {
	if e.TallyList == nil {
		return
	}
	t := &Tallies{Values: slices.Collect(e.Clone().Tallies().Items()), At: m.now}
	r := &m.requests
	switch {
	case e.Unit.ID == 0:
		r.answers, r.lastAt = append(r.answers, answer{t, m.passed}), e.UnixNano
	case !m.passed:
		if u := m.entity(e, e.Unit); u != nil {
			u.setTallies(t)
			m.changed(u)
		}
	}
	// An answer to a client that the capture lacks would put all later ones out of step.
	if len(r.askers) == 0 {
		m.settle()
	}
}

func (m *Model) settleIfQuiet(unixNano int64) {
	r := &m.requests
	if len(r.askers) == 0 {
		return
	}
	wait := quietFor
	if len(r.answers) < len(r.askers) {
		wait = answerWithin
	}
	if time.Duration(unixNano-r.lastAt) > wait || len(r.askers)+len(r.answers) >= maxBurst {
		m.settle()
	}
}

// settle gives a burst's answers to its askers in order, if nothing speaks against that.
func (m *Model) settle() {
	r := &m.requests
	safe := slices.EqualFunc(r.askers, r.answers, func(asker *Entity, a answer) bool {
		return asker == nil || !slices.ContainsFunc(neverFall, func(f *tables.Field) bool { return a.Reading(f).Number() < asker.Tally(f).Number() })
	})
	for i, a := range r.answers {
		switch {
		case a.tooLate:
		case !safe:
			m.unattributed = append(m.unattributed[max(len(m.unattributed)+1-maxUnattributed, 0):], a.Tallies)
			m.unattributedCount++
		case r.askers[i] != nil:
			a.Inferred = true
			r.askers[i].setTallies(a.Tallies)
			m.changed(r.askers[i])
		}
	}
	r.askers, r.answers = r.askers[:0], r.answers[:0]
}
