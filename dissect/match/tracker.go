package match

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// A Tracker turns messages into events. The zero value is ready.
type Tracker struct {
	clients map[*dissect.Connection]*client
	// clocks has each match's last clock to be set, which a reconnecting client goes on from.
	clocks     map[*dissect.Match]*Clock
	latestConn *dissect.Connection
	latest     *client

	event Event
}

// needed are the messages that a Tracker has to see, whatever else is wanted.
var needed = slices.Concat(clockMessages, builds.Creations, []*builds.Message{builds.UnitDied, builds.UnitDiedOnMap})

var setClock = builds.SetOf(clockMessages...)

// Follow subscribes to d, and passes d's Messages to each as events. Set those first.
func Follow(d *dissect.Dissector, each func(*Event) error) *Tracker {
	return subscribe(d, d.Messages, each)
}

func subscribe(d *dissect.Dissector, wanted builds.Set, each func(*Event) error) *Tracker {
	t := new(Tracker)
	if wanted == nil {
		wanted = builds.AllMessages()
	}
	d.Subscribe(dissect.Subscriber{
		Messages: wanted.With(needed...),
		OnMessage: func(m *dissect.Message) error {
			if e := t.Track(m); wanted.Has(m.Type) {
				return each(e)
			}
			return nil
		},
		OnClose:    func(c *dissect.Connection) error { delete(t.clients, c); return nil },
		OnMatchEnd: func(m *dissect.Match) error { delete(t.clocks, m); return nil },
	})
	return t
}

// Clock is a connection's clock, up to the OnClose of those who subscribed before Follow.
func (t *Tracker) Clock(c *dissect.Connection) *Clock { return &t.clientOf(c).clock }

func (t *Tracker) clientOf(conn *dissect.Connection) *client {
	if conn == t.latestConn {
		return t.latest
	}
	if t.clients == nil {
		t.clients, t.clocks = map[*dissect.Connection]*client{}, map[*dissect.Match]*Clock{}
	}
	c := t.clients[conn]
	if c == nil {
		c = new(client)
		t.clients[conn] = c
	}
	t.latestConn, t.latest = conn, c
	return c
}

// Track takes the next message. The event is valid until the next call.
func (t *Tracker) Track(m *dissect.Message) *Event {
	c, e := t.clientOf(m.Conn), &t.event
	if !c.clock.running && m.Conn.Resumed && t.clocks[m.Conn.Match] != nil {
		c.clock = *t.clocks[m.Conn.Match]
	}
	e.Message, e.client, e.HasHistory = m, c, m.Entries != nil || m.TallyList != nil
	if m.Type == builds.Replication && m.Err == nil {
		for i := range m.Entries {
			c.takeEntry(m, &m.Entries[i])
		}
	} else {
		t.trackOther(c, m)
	}
	// The messages of one datagram share a reading.
	if m.UnixNano != c.readAt || !c.now.Known || setClock.Has(m.Type) {
		c.readAt, c.now = m.UnixNano, c.clock.At(m.UnixNano)
		c.shown = c.clock.Shown(c.now)
	}
	e.Clock, e.Shown = c.now, c.shown
	e.stood = c.clock.stoodBy(m.UnixNano, &m.Conn.Match.NextSync)
	return e
}

func (t *Tracker) trackOther(c *client, m *dissect.Message) {
	switch {
	case m.Creates():
		c.create(m.Unit)
	case m.Type == builds.UnitDied || m.Type == builds.UnitDiedOnMap:
		c.bury(m.Unit)
	case m.Type == builds.ClockSync:
		t.clocks[m.Conn.Match] = &c.clock
	}
	c.clock.Apply(m)
	// Under id 0 a server may send every champion's tallies, so they have no history.
	if m.TallyList != nil && m.Unit.ID != 0 {
		c.stateOf(m.Unit).takeTallies(m)
	}
}
