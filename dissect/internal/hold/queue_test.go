package hold

import (
	"testing"
	"time"

	"github.com/riftcap/riftcap/dissect/internal/framing"
)

// A connection awaits every unit but the one that it knows.
type connection struct{ known uint32 }

func (*connection) Placed() bool            { return true }
func (c *connection) Awaits(id uint32) bool { return id != c.known }

func about(unit uint32, body []byte) *framing.Message {
	return &framing.Message{Header: framing.Header{NetID: unit}, Body: body}
}

// offerTo has a message wait for the unit in its header, and collects the bodies of those that leave.
func offerTo(left *string) func(*connection, *framing.Message, bool) []uint32 {
	return func(c *connection, m *framing.Message, mayWait bool) []uint32 {
		if mayWait && m.NetID != 0 && c.Awaits(m.NetID) {
			return []uint32{m.NetID}
		}
		*left += string(m.Body)
		return nil
	}
}

func TestMessagesLeaveInOrderAsTheirWaitsEnd(t *testing.T) {
	pass := func(d time.Duration) func(*Queue[*connection], *connection) {
		return func(q *Queue[*connection], _ *connection) { q.SetTime(int64(d)); q.ReleaseOverdue() }
	}
	for name, test := range map[string]struct {
		do   func(*Queue[*connection], *connection)
		want string
	}{
		"a moment":            {pass(Short), ""},
		"a small step back":   {pass(-time.Second), ""},
		"the short wait":      {pass(Short + 1), "abc"},
		"the long wait":       {pass(Long + 1), "abcde"},
		"a leap back":         {pass(-time.Hour), "abcde"},
		"the first creation":  {func(q *Queue[*connection], c *connection) { c.known = 1; q.ReleaseOverdue() }, "ab"},
		"a later creation":    {func(q *Queue[*connection], c *connection) { c.known = 3; q.ReleaseOverdue() }, ""},
		"an unawaited change": {func(q *Queue[*connection], _ *connection) { q.ReleaseOptional() }, "ab"},
		"much traffic":        {func(q *Queue[*connection], _ *connection) { q.Limit(maxVolume + 2) }, "abc"},
	} {
		got, c := "", new(connection)
		q := Queue[*connection]{Offer: offerTo(&got)}
		body := []byte{'a'}
		for i, wait := range []Wait{Optional, ShortWait, ShortWait, LongWait, Optional} {
			q.Add(c, about([]uint32{1, 0, 2, 3, 0}[i], body), int64(i), wait)
			body[0]++
		}
		if test.do(&q, c); got != test.want {
			t.Errorf("after %s %q left, want %q", name, got, test.want)
		}
		if q.ReleaseAll(); got != "abcde" || !q.Empty() {
			t.Errorf("after %s and the end, %q left", name, got)
		}
	}
}

func TestQueueThatIsNeverEmptyStaysSmall(t *testing.T) {
	q, c := Queue[*connection]{Offer: offerTo(new(string))}, new(connection)
	for i := range int64(5000) {
		q.SetTime(i * int64(Short/10))
		q.ReleaseOverdue()
		q.Add(c, about(1, make([]byte, 10)), i, Optional)
	}
	if q.Empty() || len(q.entries) > 30 || cap(q.bytes) > 1000 {
		t.Errorf("it has %d entries and %d bytes", len(q.entries), cap(q.bytes))
	}
}
