package dissect

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A Subscriber is a set of callbacks, any of which may be left unset. They run
// one at a time on the goroutine that called Read or Listen, and subscribers are
// called in the order in which they subscribed. An error from one ends the reading and is returned.
type Subscriber struct {
	// Messages are the ones passed to OnMessage. Nil stands for the Dissector's Messages.
	Messages builds.Set

	// OnOpen comes before a connection's first message, when its Key is known and little else.
	OnOpen func(*Connection)
	// OnMessage receives the same Message as the other subscribers do, with whatever those before it changed.
	OnMessage func(*Message) error
	// OnClose comes after a connection's last message, and OnMatchEnd after a match's last OnClose.
	OnClose    func(*Connection) error
	OnMatchEnd func(*Match) error
	OnNotice   func(Notice)
	// OnLargeDatagram is told of each datagram from a server that is over builds.SafeDatagram, whatever it carries.
	OnLargeDatagram func(*Connection, *enet.Envelope)
	// OnIdle says that live input has nothing more for now. It is the time to flush output.
	OnIdle func() error
}

// Subscribe adds a subscriber for every later reading.
func (d *Dissector) Subscribe(s Subscriber) { d.subscribers = append(slices.Clip(d.subscribers), s) }

// A dispatcher calls the subscribers of one reading, until one of them fails.
type dispatcher struct {
	subscribers []Subscriber
	// byMessage has the callbacks for each of builds.Messages.
	byMessage [][]func(*Message) error
	err       error
}

func newDispatcher(d *Dissector) *dispatcher {
	out := &dispatcher{subscribers: d.subscribers, byMessage: make([][]func(*Message) error, len(builds.Messages()))}
	for _, s := range d.subscribers {
		set := s.Messages
		if set == nil {
			set = d.Messages
		}
		for _, m := range builds.Messages() {
			if s.OnMessage != nil && (set == nil || set.Has(m)) {
				out.byMessage[m.Index] = append(out.byMessage[m.Index], s.OnMessage)
			}
		}
	}
	return out
}

// wanted are the messages that have a subscriber.
func (d *dispatcher) wanted() []*builds.Message {
	return slices.DeleteFunc(slices.Clone(builds.Messages()), func(m *builds.Message) bool { return d.byMessage[m.Index] == nil })
}

func (d *dispatcher) message(m *Message) {
	for _, call := range d.byMessage[m.Type.Index] {
		if d.err == nil {
			d.err = call(m)
		}
	}
}

func (d *dispatcher) open(c *Connection) {
	for _, s := range d.subscribers {
		if s.OnOpen != nil {
			s.OnOpen(c)
		}
	}
}

func (d *dispatcher) close(c *Connection) {
	for _, s := range d.subscribers {
		if s.OnClose != nil && d.err == nil {
			d.err = s.OnClose(c)
		}
	}
}

func (d *dispatcher) matchEnd(m *Match) {
	for _, s := range d.subscribers {
		if s.OnMatchEnd != nil && d.err == nil {
			d.err = s.OnMatchEnd(m)
		}
	}
}

func (d *dispatcher) notice(n Notice) {
	for _, s := range d.subscribers {
		if s.OnNotice != nil {
			s.OnNotice(n)
		}
	}
}

func (d *dispatcher) largeDatagram(c *Connection, e *enet.Envelope) {
	for _, s := range d.subscribers {
		if s.OnLargeDatagram != nil {
			s.OnLargeDatagram(c, e)
		}
	}
}

func (d *dispatcher) idle() {
	for _, s := range d.subscribers {
		if s.OnIdle != nil && d.err == nil {
			d.err = s.OnIdle()
		}
	}
}
