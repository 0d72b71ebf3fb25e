package check

import (
	"cmp"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/match"
)

// A Checker applies rules to every connection. Give Event the Messages that it
// asks for, and make LargeDatagram and Close the dissector's callbacks.
type Checker struct {
	// Selects, if set, chooses the faults that count. The rules see everything all the same.
	Selects func(*dissect.Connection, Place) bool
	// OnFirst, if set, is called when a rule first fires, and again if it fires with a worse severity.
	OnFirst func(Finding)
	// Baseline, if set, has the faults that are known already. Any other is new.
	Baseline Baseline
	// Examples is how many a Finding keeps at most. It keeps at least one.
	Examples int

	clockOf func(*dissect.Connection) *match.Clock

	findings []Finding
	// listeners has, by Message.Index, the findings whose rules ask for the message.
	listeners [][]int
	open      map[*dissect.Connection]*connection
	latest    *connection
	entry     entry
}

// New makes a checker for some of Rules. clockOf is [match.Tracker.Clock] of the tracker that makes the events.
func New(rules []*Rule, clockOf func(*dissect.Connection) *match.Clock) *Checker {
	c := &Checker{Examples: UsualExamples, clockOf: clockOf, listeners: make([][]int, len(builds.Messages())), open: map[*dissect.Connection]*connection{}}
	for i, rule := range rules {
		c.findings = append(c.findings, Finding{Rule: rule, subjects: map[Subject]int{}})
		if rule.messages == nil {
			continue
		}
		for _, m := range builds.SetOf(rule.messages()...).Members() {
			c.listeners[m.Index] = append(c.listeners[m.Index], i)
		}
	}
	return c
}

// Messages are the ones that Event needs. That is all of them whatever the rules, since any message shows
// that the server was still sending, and a rule must find the same alone as with the others.
func (c *Checker) Messages() builds.Set { return builds.AllMessages() }

// Event takes the next event.
func (c *Checker) Event(e *match.Event) {
	if !e.Conn.Readable() {
		return
	}
	conn := c.connectionOf(e.Conn)
	if e.Sender == builds.Server {
		conn.follow(e)
	}
	conn.join.take(e)
	for _, i := range c.listeners[e.Type.Index] {
		conn.hooks[i].message(e)
	}
	for i := range e.Entries {
		c.entry = entry{&e.Entries[i], e}
		for _, hook := range conn.entryHooks {
			hook(&c.entry)
		}
	}
	if conn.played >= conn.nextTick {
		conn.nextTick = conn.played + 1
		for _, h := range conn.hooks {
			if h.tick != nil {
				h.tick()
			}
		}
	}
}

// LargeDatagram takes a datagram that may be too large for the client.
func (c *Checker) LargeDatagram(conn *dissect.Connection, e *enet.Envelope) {
	for _, h := range c.connectionOf(conn).hooks {
		if h.datagram != nil {
			h.datagram(e)
		}
	}
}

// Close judges what only a connection's end shows, and forgets the connection.
func (c *Checker) Close(closed *dissect.Connection) {
	if conn := c.open[closed]; conn != nil && closed.Readable() {
		conn.end()
		for _, h := range conn.hooks {
			if h.close != nil {
				h.close()
			}
		}
	}
	delete(c.open, closed)
	c.latest, c.entry = nil, entry{}
}

// Findings lists the rules that have fired, the worst first.
func (c *Checker) Findings() []Finding {
	fired := slices.DeleteFunc(slices.Clone(c.findings), func(f Finding) bool { return f.Count == 0 })
	for i := range fired {
		fired[i].Subjects = slices.SortedFunc(slices.Values(fired[i].Subjects), func(a, b SubjectCount) int { return a.compare(b.Subject) })
	}
	slices.SortStableFunc(fired, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return fired
}

func (c *Checker) connectionOf(key *dissect.Connection) *connection {
	if c.latest != nil && c.latest.Connection == key {
		return c.latest
	}
	if c.latest = c.open[key]; c.latest != nil {
		return c.latest
	}
	conn := &connection{Connection: key, clock: c.clockOf(key)}
	for i := range c.findings {
		h := c.findings[i].Rule.start(&watch{conn, c, &c.findings[i]})
		if conn.hooks = append(conn.hooks, h); h.entry != nil {
			conn.entryHooks = append(conn.entryHooks, h.entry)
		}
	}
	c.open[key], c.latest = conn, conn
	return conn
}
