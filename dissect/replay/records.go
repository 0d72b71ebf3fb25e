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
const MaxSegment = 4 << 20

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
	var restated bool
	switch {
	case !s.KeyFrame:
		p.lastChunk = s.ID
	case s.Next == 0:
		restated = p.inPlay
	case s.Next <= p.lastChunk+1:
		restated = true
	default:
		p.lastChunk = s.Next - 1
	}
	return p.play(s, restated, each)
}

func (p *Player) play(s Segment, restated bool, each func(*Record)) error {
	r := &p.record
	*r = Record{Payload: r.Payload, KeyFrame: s.KeyFrame, Restated: restated}
	for in := scanRecords(s.Data); len(in.Rest) > 0; {
		if !in.next() {
			return errBrokenRecord
		}
		r.Seconds, r.Channel = in.seconds, in.channel
		r.Payload = append(binary.LittleEndian.AppendUint32(append(r.Payload[:0], in.command), in.netID), in.body...)
		p.inPlay = p.inPlay || r.Seconds > 0
		each(r)
	}
	return nil
}

// A recordScanner steps through a segment. A record takes over from the one before what it leaves out.
type recordScanner struct {
	wire.Cursor
	seconds          float64
	channel, command uint8
	netID            uint32
	body             []byte
}

func scanRecords(data []byte) recordScanner { return recordScanner{Cursor: wire.Cursor{Rest: data}} }

// next says whether a whole record that makes sense came.
func (in *recordScanner) next() bool {
	marker := in.U8()
	if marker&relativeTime != 0 {
		in.seconds += float64(in.U8()) / 1000
	} else {
		in.seconds = float64(math.Float32frombits(in.U32()))
	}
	var length uint32
	if marker&shortLength != 0 {
		length = uint32(in.U8())
	} else {
		length = in.U32()
	}
	if marker&sameCommand == 0 {
		in.command = in.U8()
	}
	if marker&relativeID != 0 {
		in.netID += uint32(int8(in.U8()))
	} else {
		in.netID = in.U32()
	}
	in.body, in.channel = in.Take(length), marker&0x0F
	return !in.Short && in.channel < builds.MaxChannels && plausibleTime(in.seconds)
}

// timeSpan is the times of a segment's first and last whole records.
func timeSpan(data []byte) (first, last float64, found bool) {
	for in := scanRecords(data); in.next(); last, found = in.seconds, true {
		if !found {
			first = in.seconds
		}
	}
	return first, last, found
}

// opensWithRecords says whether data, which has no magic number, is records from its start to
// its end or for at least so many.
func opensWithRecords(data []byte, enough int) bool {
	in := scanRecords(data)
	if !in.next() || data[0]&(relativeTime|sameCommand|relativeID) != 0 {
		return false
	}
	const millisecond, day = 0.001, 24 * 60 * 60
	if in.seconds != 0 && (in.seconds < millisecond || in.seconds > day) {
		return false
	}
	// A run of zeros reads as records too.
	if in.channel == 0 && in.command == 0 && len(in.body) == 0 {
		return false
	}
	for count := 1; count < enough && len(in.Rest) > 0; count++ {
		if !in.next() {
			return false
		}
	}
	return true
}

// plausibleTime also refuses NaN.
func plausibleTime(seconds float64) bool { return math.Abs(seconds) < 4e9 }
