package replay

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"

	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

// Limits on a .rofl. An hour's match is about 12 MiB and unpacks to 50 MiB.
const (
	MaxRofl         = 128 << 20
	MaxRoflUnpacked = 1 << 30
)

// A Rofl is a replay that the game client saved, up to 2014.
type Rofl struct {
	Version string
	Map     int
	Mode    string
	// Start is when the recording's clock read zero.
	Start time.Time

	entries  []roflEntry
	segments []byte
	gameID   uint64
	key      []byte
}

type roflEntry struct {
	Segment
	offset, length uint32
}

var errBrokenRofl = errors.New("the replay's header is cut off or corrupt, so none of it can be read; fetch the file again")

// OpenRofl reads a replay into memory, as its key frames lie behind all its chunks.
func OpenRofl(r io.Reader) (*Rofl, error) {
	file, err := io.ReadAll(io.LimitReader(r, MaxRofl+1))
	if len(file) > MaxRofl {
		return nil, fmt.Errorf("the replay is larger than the limit of %d MiB", MaxRofl>>20)
	}
	rofl, broken := parseRofl(file)
	if broken != nil {
		return nil, cmp.Or(err, broken)
	}
	// If the reading failed, Play comes to the missing part and says so.
	return rofl, nil
}

func parseRofl(file []byte) (*Rofl, error) {
	from := func(offset uint32) *wire.Cursor {
		c := &wire.Cursor{Rest: file}
		c.Take(offset)
		return c
	}
	const offsetsAt = 268
	header := from(offsetsAt)
	metadata := from(header.U32()).Take(header.U32())
	payloadHeader := from(header.U32())
	header.U32()
	payload := from(header.U32())

	var facts struct {
		Version string  `json:"gameVersion"`
		Map     int     `json:"mapId"`
		Mode    string  `json:"gameMode"`
		Start   float64 `json:"gameStartTime"`
	}
	if json.Unmarshal(metadata, &facts, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		return nil, errBrokenRofl
	}
	rofl := &Rofl{Version: facts.Version, Map: facts.Map, Mode: facts.Mode, Start: time.Unix(0, 0), gameID: payloadHeader.U64()}
	if plausibleTime(facts.Start / 1000) {
		rofl.Start = time.UnixMilli(int64(facts.Start))
	}
	payloadHeader.U32()
	count := uint64(payloadHeader.U32()) + uint64(payloadHeader.U32())
	payloadHeader.Take(12)
	rofl.key = payloadHeader.Take(uint32(payloadHeader.U16()))
	for ; count > 0 && !payload.Short; count-- {
		const keyFrame = 2
		var e roflEntry
		e.ID, e.KeyFrame, e.length, e.Next, e.offset = payload.U32(), payload.U8() == keyFrame, payload.U32(), payload.U32(), payload.U32()
		rofl.entries = append(rofl.entries, e)
	}
	if header.Short || payloadHeader.Short || payload.Short {
		// The version may still explain it, so the error waits for Play.
		rofl.entries, rofl.key = nil, nil
		return rofl, nil
	}
	rofl.segments = payload.Rest
	slices.SortStableFunc(rofl.entries, func(a, b roflEntry) int { return cmp.Compare(a.place(), b.place()) })
	return rofl, nil
}

// place puts a key frame just before the chunk that follows it.
func (e roflEntry) place() int64 {
	if e.KeyFrame {
		return 2*int64(e.Next) - 1
	}
	return 2 * int64(e.ID)
}

// Play hands on every record, until stop gives an error. A segment that cannot be read costs only itself.
func (r *Rofl) Play(each func(*Record), stop func() error) error {
	cipher, err := r.segmentCipher()
	if err != nil {
		return err
	}
	var (
		player       Player
		unpacker     segmentUnpacker
		firstFault   error
		faults, size int
	)
	for _, e := range r.entries {
		if err := stop(); err != nil {
			return err
		}
		in := wire.Cursor{Rest: r.segments}
		in.Take(e.offset)
		e.Data, err = unpacker.unpack(cipher, in.Take(e.length))
		if err == nil {
			err = player.Play(e.Segment, each)
		}
		if err != nil {
			firstFault = cmp.Or(firstFault, err)
			faults++
		}
		if size += len(unpacker.packed) + unpacker.unpacked.Len(); size > MaxRoflUnpacked {
			return fmt.Errorf("the replay unpacks to more than the limit of %d MiB; all before that was read", MaxRoflUnpacked>>20)
		}
	}
	if faults > 0 {
		return fmt.Errorf("%d of the replay's %d chunks and key frames cannot be read (%w); the others were", faults, len(r.entries), firstFault)
	}
	return nil
}

func (r *Rofl) segmentCipher() (*ecb.Cipher, error) {
	key, err := base64.StdEncoding.AppendDecode(nil, r.key)
	if err != nil {
		return nil, errBrokenRofl
	}
	byGameID, err := ecb.New(strconv.AppendUint(nil, r.gameID, 10))
	if err != nil {
		return nil, errBrokenRofl
	}
	byGameID.Decipher(key)
	cipher, err := ecb.New(unpad(key))
	if err != nil {
		return nil, errBrokenRofl
	}
	return cipher, nil
}

// unpad removes PKCS#5 padding, and gives nil where there is none.
func unpad(data []byte) []byte {
	if len(data) == 0 || data[len(data)-1] > ecb.BlockSize || int(data[len(data)-1]) > len(data) {
		return nil
	}
	return data[:len(data)-int(data[len(data)-1])]
}

type segmentUnpacker struct {
	packed   []byte
	gzip     gzip.Reader
	unpacked bytes.Buffer
}

func (u *segmentUnpacker) unpack(cipher *ecb.Cipher, stored []byte) ([]byte, error) {
	u.unpacked.Reset()
	u.packed = append(u.packed[:0], stored...)
	if stored == nil {
		return nil, errors.New("the file is cut off")
	}
	cipher.Decipher(u.packed)
	err := u.gzip.Reset(bytes.NewReader(unpad(u.packed)))
	if err == nil {
		_, err = u.unpacked.ReadFrom(io.LimitReader(&u.gzip, MaxSegment+1))
	}
	switch {
	case err != nil:
		return nil, errors.New("the data is corrupt")
	case u.unpacked.Len() > MaxSegment:
		return nil, fmt.Errorf("one unpacks to more than the limit of %d MiB", MaxSegment>>20)
	}
	return u.unpacked.Bytes(), nil
}
