package match_test

import (
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
)

func TestZeroModelHasUnitsAndAClock(t *testing.T) {
	blue, _ := duelists()
	blue.Sync(7)
	var m match.Model
	expect(t, "units", len(fill(t, &m, blue)), 2)
	expect(t, "now", m.Now().Seconds, 7)
	expect(t, "decodes Replication", m.Messages().Has(builds.Replication), false)
}

func TestMisspeltFieldFailsBeforeReading(t *testing.T) {
	defer func() { expect(t, "panics", recover() != nil, true) }()
	match.NewModel(match.NewPart(func(m *match.Model) { m.On("GoldGained").Field("ammount") }))
}

type payday struct {
	match.Occasion
	total float64
}

var wages = match.NewPerUnit[float64]()

func TestPartOfAnotherPackageReachesEveryObserver(t *testing.T) {
	part := match.NewPart(func(m *match.Model) {
		gained := m.On("GoldGained")
		amount := gained.Field("amount")
		gained.Update(func(e *match.Event, u *match.Entity) {
			*wages.Of(u) += e.Field(amount).Number()
			m.Emit(&payday{total: *wages.Of(u)})
		})
	})
	blue, purple := duelists()
	for _, c := range []*dt.Client{blue, purple, blue, purple} {
		c.Send(builds.GoldGained, annie, dt.U32(annie), dt.U32(0), dt.F32(5))
	}
	var totals []float64
	m, all := match.NewModel(part, part), 0
	match.OnEvent(m, func(p *payday) { totals = append(totals, p.total) })
	match.OnEvent(m, func(match.GameEvent) { all++ })
	fill(t, m, blue)
	expect(t, "totals", totals, []float64{5, 10})
	expect(t, "events", all, 2)
}
