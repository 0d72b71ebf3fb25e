package match

import "github.com/riftcap/riftcap/dissect"

// Story is every part that emits game events. At the end it warns of each [Limit] of the capture.
var Story = NewPart(func(m *Model) {
	// Values tells the kinds of the units whose creation was missed, and its frequent messages end the waits of other events.
	m.Use(Values, Positions, Deaths, Wards, Items, Skills, Players, Talk, Outcome)
	m.OnFinish(func() {
		for _, limit := range m.Limits() {
			m.Warn(limit)
		}
	})
})

// FollowMatches subscribes to d, and keeps a model with some parts for each match. It calls begin
// before a match's first message, which is the time to add observers. The model is finished when its match ends.
func FollowMatches(d *dissect.Dissector, begin func(*dissect.Match, *Model), parts ...*Part) {
	open := map[*dissect.Match]*Model{}
	subscribe(d, NewModel(parts...).Messages(), func(e *Event) error {
		m := open[e.Conn.Match]
		if m == nil {
			m = NewModel(parts...)
			open[e.Conn.Match] = m
			begin(e.Conn.Match, m)
		}
		m.Apply(e)
		return nil
	})
	d.Subscribe(dissect.Subscriber{
		OnClose: func(c *dissect.Connection) error {
			if m := open[c.Match]; m != nil {
				m.Leave(c)
			}
			return nil
		},
		OnMatchEnd: func(ended *dissect.Match) error {
			if m := open[ended]; m != nil {
				delete(open, ended)
				m.Finish()
			}
			return nil
		},
	})
}
