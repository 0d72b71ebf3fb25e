package answers

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
)

// A Tracker follows every pair on one connection. It has to be given all of Messages. The zero value is ready.
type Tracker struct{ queues []Queue }

// Take follows a message. For an answer it gives the request.
func (t *Tracker) Take(m *dissect.Message) (r Request, found bool) {
	if t.queues == nil {
		for _, p := range Pairs() {
			t.queues = append(t.queues, Queue{Pair: p})
		}
	}
	for i := range t.queues {
		if q := &t.queues[i]; m.Type == q.Request || m.Type == q.Answer {
			return q.Take(m)
		}
	}
	return r, false
}

// Unanswered counts the requests of one pair that got no answer.
type Unanswered struct {
	*Pair
	// Count is out of Asked.
	Count, Asked int
	// First is the earliest of them.
	First Request
}

func (u *Unanswered) add(e entry) {
	if e.excused {
		return
	}
	if u.Count++; u.Count == 1 {
		u.First = e.Request
	}
}

// Unanswered lists the pairs with requests that got no answer, once the connection has closed. It leaves out those whose
// answer was not due when the capture ended. Nothing is known if the capture may merely lack the answers.
func (t *Tracker) Unanswered(c *dissect.Connection) (all []Unanswered, known bool) {
	s := &c.Stats
	if !c.Readable() || s.Last.IsZero() || s.MayLackReliable() || !hasBothSides(c) {
		return nil, false
	}
	for i := range t.queues {
		q := &t.queues[i]
		if _, exists := c.Build.Number(q.Answer); !exists || q.Answer.Channel == "transient" && s.Lost > 0 {
			continue
		}
		u := q.expired
		for _, e := range q.waiting {
			if e.UnixNano != capture.NoTime && s.Last.UnixNano()-e.UnixNano > int64(q.Due) {
				u.add(e)
			}
		}
		if u.Pair, u.Asked = q.Pair, q.asked; u.Count > 0 {
			all = append(all, u)
		}
	}
	return all, true
}

// hasBothSides is false for a spectator's recording, and for a capture of one direction.
func hasBothSides(c *dissect.Connection) bool {
	sent := func(by builds.Sender) bool {
		return slices.ContainsFunc(builds.Messages(), func(m *builds.Message) bool {
			return c.Counts[m.Index].Messages > 0 && len(m.Senders) == 1 && m.Senders[0] == by
		})
	}
	return sent(builds.Client) && sent(builds.Server)
}
