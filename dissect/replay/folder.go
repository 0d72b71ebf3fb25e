package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Member is a file in a folder or a zip.
type Member struct {
	// Path has forward slashes.
	Path string
	Size int64
	Open func() (io.ReadCloser, error)
	// InZip is nil for a file on disk.
	InZip *ZipEntry
}

// A Folder is the files of one spectated match.
type Folder struct {
	// Path is the deepest directory that holds them all, or ".".
	Path string
	// Segments are its chunks and key frames, and JSON the files that may describe them.
	Segments, JSON []Member
}

// The usual name is 12.chunk, to which a file manager's copy adds a word. Other recorders write chunk_12.bin or chunks/12.
var segmentName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|/)(?:copy (?:\(\d+\) )?of )?(?:(?P<id>\d{1,9})(?:[ (][^/.]*)?\.(?P<kind>chunk|keyframe)|(?P<kind>chunk|keyframe)s?[-_/]?(?P<id>\d{1,9})(?:\.bin|\.dat)?)(?:\.gz)?$`)
})

func segmentNamed(name string) (s Segment, named bool) {
	found := segmentName().FindStringSubmatch(name)
	if found == nil {
		return s, false
	}
	id, _ := strconv.Atoi(found[1] + found[4])
	return Segment{ID: uint32(id), KeyFrame: strings.EqualFold(found[2]+found[3], "keyframe")}, true
}

// NamesSegment says whether a path, with forward slashes, is named as a chunk or key frame is.
func NamesSegment(name string) bool {
	_, named := segmentNamed(name)
	return named
}

// description reads a file, of any name, whose JSON has a match's key or number. It gives nil for any other file.
func (m Member) description() object {
	if m.Size > MaxJSON {
		return nil
	}
	file, err := m.Open()
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	// Text that could not be read whole does not parse.
	const enough = 256
	head, _ := io.ReadAll(io.LimitReader(file, enough))
	if !bytes.HasPrefix(headText(head), []byte("{")) {
		return nil
	}
	text, _ := io.ReadAll(io.LimitReader(textOf(io.MultiReader(bytes.NewReader(head), file)), MaxJSON))
	if facts := parse[object](text); facts["encryptionKey"] != nil || facts["gameKey"] != nil {
		return facts
	}
	return nil
}

// numbersIn lists the numbers in a path that may be a match's. Folders are often named for theirs.
func numbersIn(name string) (numbers []uint64) {
	const shortest = 4
	for digits := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < '0' || r > '9' }) {
		if n, err := strconv.ParseUint(digits, 10, 64); err == nil && len(digits) >= shortest {
			numbers = append(numbers, n)
		}
	}
	return numbers[max(len(numbers)-maxDescriptions, 0):]
}

// maxDescriptions is how many JSON files, and how many numbers in its name, are tried for a folder's key.
const maxDescriptions = 8

// ReadFolder plays a spectator folder under a name. The JSON's counts of chunks are
// from the start of the recording, so only the files themselves are trusted.
func (r *Reader) ReadFolder(name string, folder *Folder) error {
	if len(folder.Segments) > MaxSegments {
		return errTooManySegments
	}
	rec := &Recording{Name: name}
	var keys [][]byte
	for _, member := range folder.JSON[:min(len(folder.JSON), maxDescriptions)] {
		facts := member.description()
		keys = append(keys, keyOf(facts.text("encryptionKey")))
		game := parse[object](facts["gameKey"])
		rec.ID = cmp.Or(rec.ID, game.id("gameId"), facts.id("gameId"))
		rec.Platform = cmp.Or(rec.Platform, game.text("platformId"), facts.text("platformId"))
		if date, err := time.Parse("Jan 2, 2006 3:04:05 PM", facts.text("createTime")); err == nil && date.Year() > 1970 {
			rec.Date, rec.Zoneless = date, true
		}
	}
	var segments []storedSegment
	for _, member := range folder.Segments {
		segment, _ := segmentNamed(member.Path)
		segments = append(segments, storedSegment{segment, member.Size, member.Open})
	}
	ring := r.keyring(keys, append(numbersIn(name+"/"+folder.Path), rec.ID)...)
	mendDoubles(r.Context, segments, ring)
	rec.setStream(r.Context, segments, ring)
	return r.Play(rec)
}

var errTooManySegments = fmt.Errorf("it has more than the limit of %d chunks and key frames", MaxSegments)
