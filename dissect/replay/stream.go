package replay

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// MaxSegments is how many chunks and key frames one recording may have. An hour's match has 190.
const MaxSegments = 1 << 16

// setStream makes a recording of a spectator's chunks and key frames, which may come in any order and more than once.
func (rec *Recording) setStream(ctx context.Context, segments []storedSegment, ring keyring) {
	// Of two copies, the shorter is the one that may be cut.
	slices.SortStableFunc(segments, func(a, b storedSegment) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(b.size, a.size)) })
	var chunks, keyFrames []storedSegment
	for _, s := range segments {
		list := &chunks
		if s.KeyFrame {
			list = &keyFrames
		}
		if n := len(*list); n > 0 && (*list)[n-1].ID == s.ID {
			rec.Flaws.Doubled++
		} else {
			*list = append(*list, s)
		}
	}
	if len(chunks)+len(keyFrames) > 1 {
		rec.Flaws.MissingChunks, rec.Flaws.MissingKeyFrames = missing(chunks), missing(keyFrames)
	}
	rec.Records = func(each func(*Record)) error {
		p := streamPlayer{each: each, keyFrames: unpackAhead(ctx, keyFrames, ring)}
		defer p.keyFrames.close()
		ahead := unpackAhead(ctx, chunks, ring)
		defer ahead.close()
		p.playAll(ahead)
		return cmp.Or(ctx.Err(), p.damage.err(ring))
	}
}

// missing counts the ids, which run from 1, that a sorted list lacks.
func missing(segments []storedSegment) int {
	if len(segments) == 0 {
		return 0
	}
	return max(int(segments[len(segments)-1].ID)-len(segments), 0)
}

// A streamPlayer puts key frames among the chunks by their times, because the JSON
// that says where they belong may be absent or out of date.
type streamPlayer struct {
	Player
	each      func(*Record)
	keyFrames *unpacker
	damage    damageCount
	// reached is the time up to which the match has been told, once begun is set.
	reached float64
	begun   bool
}

func (p *streamPlayer) playAll(chunks *unpacker) {
	p.keyFrames.next()
	var expected uint32
	for chunk := chunks.next(); chunk != nil; chunk = chunks.next() {
		// The middle is safe from the few milliseconds by which a key frame and a chunk's start differ.
		first, last, found := timeSpan(chunk.Data)
		if found && !p.playKeyFrames((first+last)/2, chunk.ID != expected) {
			return
		}
		err := p.play(chunk.Segment, false, p.each)
		if !p.damage.add(chunk, err) {
			return
		}
		if found {
			p.reached, p.begun = last, true
		}
		if err == nil && chunk.err == nil {
			expected = chunk.ID + 1
		}
	}
	p.playKeyFrames(math.Inf(1), true)
}

// playKeyFrames plays those before a time. After a gap in the chunks, they stand in for what is missing.
func (p *streamPlayer) playKeyFrames(before float64, afterGap bool) (withinLimit bool) {
	const quietSeconds = 5
	for frame := p.keyFrames.current; frame != nil; frame = p.keyFrames.next() {
		first := scanRecords(frame.Data)
		found := first.next()
		if found && first.seconds >= before {
			break
		}
		standsIn := found && (!p.begun || afterGap && first.seconds > p.reached+quietSeconds)
		if standsIn {
			p.reached, p.begun = first.seconds, true
		}
		if !p.damage.add(frame, p.play(frame.Segment, !standsIn, p.each)) {
			return false
		}
	}
	return true
}
