package framing

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/replay"
)

// A spectatorStream joins and plays the chunks that a watching client is sent in StreamChunk.
type spectatorStream struct {
	player replay.Player
	chunk  replay.Segment
	// next is the index of the fragment that goes on from chunk, or 0 if none has begun.
	next uint64
	// zero is the capture time at which the stream's clock read zero. Until play begins it follows the capture.
	zero    int64
	running bool
	sent    int64
	playing bool
}

func (u *Unwrapper) takeStreamChunk(m *Message, n nesting) {
	s, t, layouts := &u.stream, &u.Shared.tree, u.Build.Layouts(m.Type)
	if m.Decode(layouts, t) != nil || len(layouts) == 0 {
		return
	}
	field := func(name string) *layout.Node { return t.Get(layout.Root, name) }
	id, index, fragments := uint32(field("chunk").Bits), field("index").Bits, field("fragments").Bits
	if index == 0 {
		if s.next != 0 {
			u.OnBrokenChunk(s.chunk.ID, nil)
		}
		u.dropChunk()
		s.chunk = replay.Segment{ID: id, KeyFrame: field("kind").Label() == "keyFrame", Next: uint32(max(int32(field("nextChunk").Bits), 0))}
	} else if index != s.next || u.Shared.streamBytes > enet.MaxHeld {
		if index == fragments-1 {
			u.OnBrokenChunk(id, nil)
			u.dropChunk()
		}
		return
	}
	data := t.Bytes(field("data"))
	s.chunk.Data = append(s.chunk.Data, data...)
	u.Shared.streamBytes += len(data)
	if s.next = index + 1; s.next < fragments {
		return
	}
	chunk := s.chunk
	u.dropChunk()
	if err := u.playChunk(chunk, m.Envelope, n.inside(builds.StreamChunk)); err != nil {
		u.OnBrokenChunk(chunk.ID, err)
	}
}

func (u *Unwrapper) dropChunk() {
	u.Shared.streamBytes -= len(u.stream.chunk.Data)
	u.stream.chunk, u.stream.next = replay.Segment{}, 0
}

func (u *Unwrapper) playChunk(chunk replay.Segment, carrier enet.Envelope, n nesting) error {
	s := &u.stream
	if s.playing {
		return errNesting
	}
	s.playing = true
	defer func() { s.playing = false }()
	return s.player.Play(chunk, func(r *replay.Record) {
		if !s.running {
			s.zero = carrier.UnixNano - int64(r.Seconds*float64(time.Second))
			s.running = r.Seconds > 0
		}
		e := carrier
		e.Sent = s.sent
		r.Envelop(&e, s.zero)
		s.sent, n.restated = e.Sent, r.Restated
		u.unwrap(&e, u.Build.Channel(r.Channel).Family, &ecb.Payload{Bytes: r.Payload}, n)
	})
}
