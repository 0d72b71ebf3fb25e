package replay

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

// A ModernError is the error for a .rofl of the years after 2014.
type ModernError struct {
	// Build is empty if the file's header is a later one too.
	Build string
}

func (e *ModernError) Error() string {
	of := "a modern client"
	if e.Build != "" {
		of = "build " + e.Build
	}
	return "this is a .rofl replay of " + of + "; replays after 2014 are scrambled anew for each patch, and only their own game client can read them"
}

var errBrokenRofl = errors.New("the replay's header is cut off or corrupt, so none of it can be read")

func isRofl(f *File) bool { return bytes.HasPrefix(f.head, []byte("RIOT")) }

// readRofl needs the file in any order, as its key frames lie behind all its chunks.
func readRofl(f *File, r *Reader) error {
	if !bytes.HasPrefix(f.head, []byte("RIOT\x00\x00")) {
		return &ModernError{}
	}
	file, readErr := f.whole(0)
	if file == nil {
		return readErr
	}
	const offsetsAt, offsetsSize uint32 = 268, 20
	header := part(file, offsetsAt, offsetsSize)
	facts := parse[object](part(file, header.U32(), min(header.U32(), MaxJSON)).Rest)
	if facts == nil {
		return cmp.Or(readErr, errBrokenRofl)
	}
	start, _ := facts.number("gameStartTime")
	rec := &Recording{
		Name: f.name, Version: facts.text("gameVersion"), Map: int(facts.id("mapId")), Mode: facts.text("gameMode"), Start: dateOf(start),
		Game: Game{Platform: facts.text("platformId"), Date: dateOf(start), Result: roflResult(facts.text("statsJSON"))},
	}
	if patch, err := builds.ParsePatch(rec.Version); err == nil && patch > builds.Everything.To && !r.AnyBuild {
		return &ModernError{patch.String()}
	}

	const longestPayloadHeader = 1024
	in := part(file, header.U32(), longestPayloadHeader)
	header.U32()
	rec.ID = in.U64()
	in.U32()
	count := uint64(in.U32()) + uint64(in.U32())
	in.Take(12)
	key := keyOf(string(in.Take(uint32(in.U16()))))
	segments, whole := roflSegments(file, header.U32(), count)
	if header.Short || in.Short || !whole {
		return cmp.Or(readErr, errBrokenRofl)
	}
	ring := r.keyring([][]byte{key}, rec.ID)
	rec.Records = func(each func(*Record)) error {
		var (
			player Player
			damage damageCount
		)
		ahead := unpackAhead(r.Context, segments, ring)
		defer ahead.close()
		for s := ahead.next(); s != nil && damage.add(s, player.Play(s.Segment, each)); {
			s = ahead.next()
		}
		return cmp.Or(r.Context.Err(), damage.err(ring), readErr)
	}
	return r.Play(rec)
}

// part reads what the file has of a range.
func part[Offset uint32 | int64](file io.ReaderAt, offset Offset, size uint32) *wire.Cursor {
	data := make([]byte, size)
	// If the read fails, the cursor has too few bytes, which its user finds out.
	n, _ := file.ReadAt(data, int64(offset))
	return &wire.Cursor{Rest: data[:n]}
}

// roflSegments reads the list of segments, and puts it in the order of play.
func roflSegments(file io.ReaderAt, offset uint32, count uint64) (segments []storedSegment, whole bool) {
	const entrySize, keyFrame = 17, 2
	if count > MaxSegments {
		return nil, false
	}
	entries, dataAt := part(file, offset, uint32(count*entrySize)), int64(offset)+int64(count*entrySize)
	for range count {
		var s storedSegment
		s.ID, s.KeyFrame, s.size, s.Next = entries.U32(), entries.U8() == keyFrame, int64(entries.U32()), entries.U32()
		s.open = openSection(file, dataAt+int64(entries.U32()), s.size)
		segments = append(segments, s)
	}
	// A key frame comes just before the chunk that follows it.
	place := func(s storedSegment) int64 {
		if s.KeyFrame {
			return 2*int64(s.Next) - 1
		}
		return 2 * int64(s.ID)
	}
	slices.SortStableFunc(segments, func(a, b storedSegment) int { return cmp.Compare(place(a), place(b)) })
	return segments, !entries.Short
}
