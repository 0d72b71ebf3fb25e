package answers

import (
	"math"
	"slices"
	"time"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/tables"
)

// A Request says when a request was captured.
type Request struct {
	Frame    int
	UnixNano int64
}

// Delay is the time from the request to a message. It is not known in a capture without times.
func (r Request) Delay(m *dissect.Message) (delay time.Duration, known bool) {
	return time.Duration(m.UnixNano - r.UnixNano), r.UnixNano != capture.NoTime && m.UnixNano != capture.NoTime
}

// A Queue holds the requests of one pair that wait for an answer on one connection.
type Queue struct {
	*Pair
	waiting []entry
	// unasked are the last answers that found no request, as a capture may have the two in the wrong order.
	unasked []entry
	asked   int
	expired Unanswered
}

// An entry is a request or an answer, with what it pairs by.
type entry struct {
	Request
	unit uint32
	keys [maxKeys]keyValue
	// excused says that what may be its answer came just before it, as when the capture has only a resent request.
	excused bool
}

// A keyValue is not known where the body could not be read, and then matches any.
type keyValue struct {
	bits  uint64
	known bool
}

// The most entries that a Queue keeps. Older ones are forgotten, and not counted as unanswered.
const maxWaiting, maxUnasked = 256, 8

// Take follows the pair's two messages. For an answer it gives the first waiting request that matches.
func (q *Queue) Take(m *dissect.Message) (r Request, found bool) {
	if m.Type != q.Request && m.Type != q.Answer || m.KeyFrame {
		return r, false
	}
	q.expire(m)
	e := q.entryOf(m)
	if m.Type == q.Request {
		q.ask(e, m)
		return r, false
	}
	if q.champion && !q.aboutAsker(e.unit, m.Conn) {
		return r, false
	}
	i := q.find(e)
	if i < 0 {
		q.unasked = appendUpTo(q.unasked, e, maxUnasked)
		return r, false
	}
	r = q.waiting[i].Request
	q.waiting = slices.Delete(q.waiting, i, i+1)
	// With an answer lost, or with no times, the order does not tell which of several is meant.
	inDoubt := (m.AfterGap() || m.UnixNano == capture.NoTime) && slices.ContainsFunc(q.waiting, e.matches)
	return r, !inDoubt && m.Err == nil
}

// find gives the first request that has all of an answer's keys, or else the last that has those which are not optional.
func (q *Queue) find(answer entry) int {
	if i := slices.IndexFunc(q.waiting, answer.matches); i >= 0 {
		return i
	}
	for i, k := range q.keys {
		answer.keys[i].known = answer.keys[i].known && !k.optional
	}
	for i, request := range slices.Backward(q.waiting) {
		if answer.matches(request) {
			return i
		}
	}
	return -1
}

func (q *Queue) ask(e entry, m *dissect.Message) {
	q.asked++
	for i, answer := range q.unasked {
		if !e.matches(answer) {
			continue
		}
		if answer.Frame > e.Frame {
			// The request was held back until an earlier one came.
			q.unasked = slices.Delete(q.unasked, i, i+1)
			return
		}
		ahead, _ := answer.Delay(m)
		e.excused = e.excused || len(q.keys) > 0 && ahead <= time.Second
	}
	q.waiting = appendUpTo(q.waiting, e, maxWaiting)
}

func appendUpTo(entries []entry, e entry, most int) []entry {
	if len(entries) == most {
		entries = slices.Delete(entries, 0, 1)
	}
	return append(entries, e)
}

func (q *Queue) expire(now *dissect.Message) {
	for len(q.waiting) > 0 && !q.orLater {
		if delay, known := q.waiting[0].Delay(now); !known || delay <= q.Due {
			return
		}
		q.expired.add(q.waiting[0])
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
}

func (q *Queue) aboutAsker(unit uint32, c *dissect.Connection) bool {
	if unit == 0 {
		return q.orNone
	}
	return c.Champion != nil && c.Champion.ID == unit || slices.ContainsFunc(q.waiting, func(e entry) bool { return e.unit == unit })
}

func (q *Queue) entryOf(m *dissect.Message) entry {
	e := entry{Request: Request{m.Frame, m.UnixNano}, unit: m.NetID}
	if m.Unit != nil {
		e.unit = m.Unit.ID
	}
	for i, k := range q.keys {
		name := k.answer
		if m.Type == q.Request {
			name = k.request
		}
		v := m.Find(name)
		if e.keys[i] = (keyValue{v.Bits, v.Exists()}); v.Type == tables.Vec2 || v.Type == tables.Vec3 {
			at := v.Position()
			e.keys[i].bits = uint64(math.Float32bits(at.X))<<32 | uint64(math.Float32bits(at.Z))
		}
	}
	return e
}

func (e entry) matches(other entry) bool {
	for i, k := range e.keys {
		if k.known && other.keys[i].known && k.bits != other.keys[i].bits {
			return false
		}
	}
	return true
}
