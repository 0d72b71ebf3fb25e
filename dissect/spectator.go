package dissect

import (
	"fmt"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/replay"
)

// A spectator joins and plays the stream that a watching client is sent in StreamChunk.
type spectator struct {
	player  replay.Player
	segment replay.Segment
	// next is the index of the fragment that goes on from segment, or 0 if none has begun.
	next uint64
	// zero is the capture time at which the stream's clock read zero. Until play begins it follows the capture.
	zero    int64
	running bool
	sent    int64
	playing bool
}

func (s *session) takeStreamChunk(f *framed, n nesting) {
	c := f.conn
	m := s.decoder.decode(f)
	if m.Err != nil || !m.Described {
		return
	}
	watching := &c.spectator
	index, fragments := m.Field("index").Bits, m.Field("fragments").Bits
	if index == 0 {
		if watching.next != 0 {
			c.Doubts.StreamChunks++
		}
		s.dropSegment(c)
		watching.segment = replay.Segment{
			ID:       uint32(m.Field("chunk").Bits),
			KeyFrame: m.Field("kind").Label() == "keyFrame",
			Next:     uint32(max(int32(m.Field("nextChunk").Bits), 0)),
		}
	} else if index != watching.next || s.streamBytes > replay.MaxSegment {
		if index == fragments-1 {
			c.Doubts.StreamChunks++
			s.dropSegment(c)
		}
		return
	}
	data := m.Field("data").Bytes()
	watching.segment.Data = append(watching.segment.Data, data...)
	s.streamBytes += len(data)
	if watching.next = index + 1; watching.next < fragments {
		return
	}
	segment := watching.segment
	s.dropSegment(c)
	if err := s.playSegment(c, segment, f.envelope, n); err != nil {
		if c.Doubts.StreamChunks++; c.Doubts.StreamChunks == 1 {
			s.notify(c, fmt.Sprintf("chunk %d of its spectator stream cannot be read to its end: %v", segment.ID, err))
		}
	}
}

func (s *session) dropSegment(c *Connection) {
	s.streamBytes -= len(c.spectator.segment.Data)
	c.spectator.segment, c.spectator.next = replay.Segment{}, 0
}

func (s *session) playSegment(c *Connection, segment replay.Segment, carrier enet.Envelope, n nesting) error {
	watching := &c.spectator
	if watching.playing {
		return errNesting
	}
	watching.playing = true
	defer func() { watching.playing = false }()
	return watching.player.Play(segment, func(r *replay.Record) {
		if !watching.running {
			watching.zero = carrier.UnixNano - int64(r.Seconds*float64(time.Second))
			watching.running = r.Seconds > 0
		}
		f := framed{envelope: carrier, conn: c}
		f.envelope.Sent = watching.sent
		envelop(&f.envelope, r, watching.zero)
		watching.sent = f.envelope.Sent
		s.unwrap(&f, c.Build.Channel(r.Channel).Family, &payload{bytes: r.Payload}, nesting{n.depth + 1, r.Restated, uint16(builds.StreamChunk.Index + 1)})
	})
}
