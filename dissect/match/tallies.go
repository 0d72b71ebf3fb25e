package match

import (
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Stats follows each champion's last ChampionStats: [Entity.Tallies]. It warns with [UnattributedStats].
var Stats = NewPart(func(m *Model) {
	r := statsRequests.Of(m)
	r.model = m
	m.BeforeMessage(r.settleIfQuiet)
	m.OnFinish(func() {
		if r.settle(); r.unattributedCount > 0 {
			m.Warn(UnattributedStats{r.unattributedCount})
		}
	})
	// The answer goes to every client, so any client's request is evidence.
	m.On("StatsRequest").HeaderOnly().FromAnyClient().Do(r.request)
	m.On("ChampionStats").AfterUntil().Do(r.answer)
	m.On("MinionKillCount").Update(func(_ *Event, u *Entity) { u.Tallies().count(minionsKilled) })
})

var lastTallies = NewPerUnit[*Tallies]()

// Tallies is the unit's last ChampionStats, or nil.
func (u *Entity) Tallies() *Tallies { return *lastTallies.Of(u) }

// Tallies are one ChampionStats.
type Tallies struct {
	// Values are in wire order.
	Values []dissect.Value
	At     Moment
	// Inferred says that the message named no champion, and was attributed by the request that it answers.
	Inferred bool

	// applied is the model's count of messages when it came, and counted has what the packets had added up to by then.
	applied int
	counted map[uint32]counts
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
func (u *Entity) Tally(field *tables.Field) Reading { return u.Tallies().Reading(field) }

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
	*lastTallies.Of(u) = t
	// Where the creation was missed, nothing else tells the side.
	if side := int(t.Reading(sideTally).Bits); u.Side == 0 && (side == tables.Blue || side == tables.Purple) {
		u.Side = side
		u.Revision++
	}
}
