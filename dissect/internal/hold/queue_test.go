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
		q := Queue[*connection]{OnRelease: func(_ *connection, m *framing.Message) { got += string(m.Body) }}
		body := []byte{'a'}
		for i, wait := range []Wait{Optional, ShortWait, ShortWait, LongWait, Optional} {
			q.Add(c, &framing.Message{Body: body}, int64(i), [][]uint32{{1}, nil, {2}, {3}, nil}[i], wait)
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
	q, c := Queue[*connection]{OnRelease: func(*connection, *framing.Message) {}}, new(connection)
	for i := range int64(5000) {
		q.SetTime(i * int64(Short/10))
		q.ReleaseOverdue()
		q.Add(c, &framing.Message{Body: make([]byte, 10)}, i, []uint32{1}, Optional)
	}
	if len(q.entries) > 30 || cap(q.bytes) > 1000 || cap(q.ids) > 100 {
		t.Errorf("it has %d entries, %d bytes and %d ids", len(q.entries), cap(q.bytes), cap(q.ids))
	}
}
