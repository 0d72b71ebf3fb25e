// Package replay reads the recordings in which old matches survive: .rofl
// replays, .rlp.json files and spectator streams. Each gives the deciphered
// payloads of one connection.
package replay

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

// A Record is one payload of a recording.
type Record struct {
	// Seconds is the time on the recording's own clock.
	Seconds  float64
	Channel  uint8
	Delivery enet.Delivery
	// Payload is valid only until the next record.
	Payload []byte
	// KeyFrame marks a key frame's record, and Restated one that says again what chunks have said.
	KeyFrame, Restated bool
}

// MaxSegment is the most that one chunk or key frame may unpack to. Real ones are under 1 MiB.
const MaxSegment = 16 << 20

// A Segment is a chunk or a key frame of a spectator stream.
type Segment struct {
	ID       uint32
	KeyFrame bool
	// Next is the chunk that follows a key frame, or 0 if it is not stated.
	Next uint32
	Data []byte
}

// A Player plays a stream's segments. The zero value is ready.
type Player struct {
	lastChunk uint32
	inPlay    bool
	record    Record
}

// The bits of a record's first byte, above the channel.
const (
	shortLength = 0x10 << iota
	relativeID
	sameCommand
	relativeTime
)

var errBrokenRecord = errors.New("a record is cut off or makes no sense")

// Play hands on a segment's records. A key frame's are Restated, unless it
// stands in for chunks that the recording lacks.
func (p *Player) Play(s Segment, each func(*Record)) error {
	r := &p.record
	*r = Record{Payload: r.Payload, KeyFrame: s.KeyFrame}
	switch {
	case !s.KeyFrame:
		p.lastChunk = s.ID
	case s.Next == 0:
		r.Restated = p.inPlay
	case s.Next <= p.lastChunk+1:
		r.Restated = true
	default:
		p.lastChunk = s.Next - 1
	}
	var command byte
	var netID uint32
	for in := (wire.Cursor{Rest: s.Data}); len(in.Rest) > 0; {
		marker := in.U8()
		if marker&relativeTime != 0 {
			r.Seconds += float64(in.U8()) / 1000
		} else {
			r.Seconds = float64(math.Float32frombits(in.U32()))
		}
		var length uint32
		if marker&shortLength != 0 {
			length = uint32(in.U8())
		} else {
			length = in.U32()
		}
		if marker&sameCommand == 0 {
			command = in.U8()
		}
		if marker&relativeID != 0 {
			netID += uint32(int8(in.U8()))
		} else {
			netID = in.U32()
		}
		body := in.Take(length)
		r.Channel = marker & 0x0F
		if in.Short || r.Channel >= builds.MaxChannels || !plausibleTime(r.Seconds) {
			return errBrokenRecord
		}
		r.Payload = append(binary.LittleEndian.AppendUint32(append(r.Payload[:0], command), netID), body...)
		p.inPlay = p.inPlay || r.Seconds > 0
		each(r)
	}
	return nil
}

// plausibleTime also refuses NaN.
func plausibleTime(seconds float64) bool { return math.Abs(seconds) < 4e9 }
