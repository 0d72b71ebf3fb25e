package dissect

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
)

// A NextSync is the ClockSync that ends a stretch in which the server fell silent.
// The match clock may have stood still meanwhile, as it does at a breakpoint, and only
// that message tells. So it is looked for before the stretch's messages are passed on.
type NextSync struct {
	// Seconds is what it states, and UnixNano when it was captured.
	Seconds  float64
	UnixNano int64
	// Silences are in order. There are none if no such ClockSync is known.
	Silences []Silence
}

// A Silence is a time in which a server sent no message.
type Silence struct {
	// End is a capture time.
	End    int64
	Length time.Duration
}

// A syncSearch keeps all records back, from the end of a silence to its connection's next ClockSync.
type syncSearch struct {
	// conn is nil while there is no search.
	conn     *Connection
	kept     batch
	silences []Silence
	// last is the capture time of the server's latest payload, and waited the time since the search began, without the silences.
	last   int64
	waited time.Duration
	began  time.Time // by the wall clock
}

const (
	minSilence = time.Second
	// Every recorded server sends a ClockSync every 10 s.
	maxSyncWait      = 15 * time.Second
	maxSyncWaitBytes = 2 << 20
	maxSyncWaitCount = 16384
)

// fromServer takes note of a payload from the server, and says whether it begins a search.
func (s *session) fromServer(c *Connection, unixNano int64) (searching bool) {
	last := c.lastPayload
	c.lastPayload = max(last, unixNano)
	c.member.Heard(unixNano)
	if time.Duration(unixNano-last) <= minSilence || !c.synced || c.Recorded() || unixNano <= c.Match.NextSync.UnixNano {
		return false
	}
	s.search = syncSearch{conn: c, last: last, began: time.Now()}
	return true
}

// keep adds a record to the search, which it may end.
func (s *session) keep(r record, bytes []byte) {
	q := &s.search
	r.start = uint32(len(q.kept.bytes))
	q.kept.bytes = append(q.kept.bytes, bytes...)
	r.end = uint32(len(q.kept.bytes))
	over := r.event == connectionClosed && r.conn == q.conn || len(q.kept.bytes) > maxSyncWaitBytes || len(q.kept.records) > maxSyncWaitCount
	if r.event == payloadCame && r.conn == q.conn && r.Sender == builds.Server {
		step := max(time.Duration(r.UnixNano-q.last), 0)
		if step > minSilence {
			q.silences = append(q.silences, Silence{r.UnixNano, step})
		}
		q.last, q.waited = max(q.last, r.UnixNano), q.waited+min(step, minSilence)
		p := payload{q.kept.bytes[r.start:], r.cipher}
		over = s.findSync(&r, &p) || over || q.waited > maxSyncWait
		r.cipher = p.cipher
	}
	if q.kept.records = append(q.kept.records, r); over {
		s.endSearch()
	}
}

// findSync looks through a payload, and says whether the search is over. It is also over at a change of the clock's pace.
func (s *session) findSync(r *record, p *payload) (over bool) {
	c := r.conn
	if !builds.IsGameChannel(r.Channel) {
		return false
	}
	f := framed{envelope: r.Envelope, conn: c}
	ends := func() bool {
		if f.identify(); f.kind != builds.ClockSync {
			return slices.Contains([]*builds.Message{builds.GameSpeed, builds.Paused, builds.Resumed}, f.kind)
		}
		p.decipher()
		if m := s.decoder.decode(&f); m.Err == nil {
			c.Match.NextSync = NextSync{m.Field("elapsed").Number(), r.UnixNano, s.search.silences}
		}
		return true
	}
	if !isContainer(builds.Game, p.bytes) {
		f.cut(c.Build, builds.Game, p.bytes)
		return ends()
	}
	for entries := openContainer(p.bytes); !over && entries.next(c.Build, &f.frame); {
		over = ends()
	}
	return over
}

// endSearch takes the records that were kept back. They may begin another search.
func (s *session) endSearch() {
	kept := s.search.kept
	s.search = syncSearch{}
	s.take(&kept)
}

func (s *session) endSearches() {
	for s.search.conn != nil {
		s.endSearch()
	}
}
