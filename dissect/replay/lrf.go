package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// lrfJSONAt is where the JSON begins, behind four bytes that are no magic number and its own length.
const lrfJSONAt = 8

var (
	errBrokenLrf = errors.New("the .lrf's header is cut off or corrupt, so none of it can be read")
	errNoStream  = errors.New("the .lrf holds no stream of the match")
)

func isLrf(f *File) bool {
	if len(f.head) <= lrfJSONAt || f.head[lrfJSONAt-1] != 0 {
		return false
	}
	members, isObject := bytes.CutPrefix(headText(f.head[lrfJSONAt:]), []byte("{"))
	return isObject && bytes.HasPrefix(bytes.TrimSpace(members), []byte(`"`))
}

// readLrf reads LOLReplay's format: JSON, then the parts that its dataIndex lists.
func readLrf(f *File, r *Reader) error {
	size := binary.LittleEndian.Uint32(f.head[lrfJSONAt-4:])
	if size > MaxJSON {
		return fmt.Errorf("the .lrf's header is larger than the limit of %d MiB", MaxJSON>>20)
	}
	header := make([]byte, lrfJSONAt+size)
	_, err := io.ReadFull(f.content, header)
	facts := parse[object](headText(header[lrfJSONAt:]))
	if err != nil || facts == nil {
		return errBrokenLrf
	}
	stream, err := openLrfStream(f.content, facts)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the .lrf is cut off before its stream begins")
	} else if err != nil {
		return err
	}
	seconds, _ := facts.number("timestamp")
	rec := &Recording{
		Name: f.name, Version: facts.text("clientVersion"),
		Game: Game{ID: facts.id("matchID"), Platform: facts.text("region"), Date: dateOf(seconds * 1000), Result: lrfResult(facts)},
	}
	key := keyOf(facts.text("encryptionKey"))
	if facts.text("spectatorMode") != "true" {
		rec.Key = key
		rec.Datagrams = func(each func(float64, []byte)) error {
			return readLrfEntries(stream, func(seconds float64, data []byte) error { each(seconds, data); return nil })
		}
		return r.Play(rec)
	}
	var log httpLog
	err = readLrfEntries(stream, log.add)
	if log.endReply(); len(log.segments) == 0 {
		return cmp.Or(err, errors.New("the spectator's .lrf holds no chunks"))
	}
	rec.ID, rec.Platform = cmp.Or(rec.ID, log.gameID), cmp.Or(log.platform, rec.Platform)
	ring := r.keyring([][]byte{key}, rec.ID, log.gameID)
	mendDoubles(r.Context, log.segments, ring)
	rec.setStream(r.Context, log.segments, ring)
	return errors.Join(r.Play(rec), err)
}

// openLrfStream skips to the part that holds the match. The others are screenshots.
func openLrfStream(parts io.Reader, facts object) (io.Reader, error) {
	index := parse[[]object](facts["dataIndex"])
	i := slices.IndexFunc(index, func(part object) bool { return part.text("Key") == "stream" })
	if i < 0 {
		return nil, errNoStream
	}
	place := parse[object](index[i]["Value"])
	if place.id("size") == 0 {
		return nil, errNoStream
	}
	if _, err := io.CopyN(io.Discard, parts, int64(place.id("offset"))); err != nil {
		return nil, unexpected(err)
	}
	return newQuickLZReader(io.LimitReader(parts, int64(place.id("size"))))
}

// readLrfEntries passes on what the recorder saw: each a datagram, or a piece of a spectator's HTTP.
// A cut entry is not passed on.
func readLrfEntries(stream io.Reader, each func(seconds float64, data []byte) error) error {
	var (
		header [8]byte
		data   bytes.Buffer
	)
	for count := 0; ; count++ {
		_, err := io.ReadFull(stream, header[:])
		if errors.Is(err, io.EOF) {
			return nil
		}
		seconds := float64(math.Float32frombits(binary.LittleEndian.Uint32(header[:])))
		size := int64(binary.LittleEndian.Uint32(header[4:]))
		if err == nil && (size > MaxSegment || !plausibleTime(seconds)) {
			err = errCorruptQuickLZ
		}
		if data.Reset(); err == nil {
			// One more byte closes the entry.
			_, err = io.CopyN(&data, stream, size+1)
		}
		if err == nil {
			err = each(seconds, data.Bytes()[:size])
		}
		if errors.Is(unexpected(err), io.ErrUnexpectedEOF) {
			return fmt.Errorf("the .lrf is cut off after entry %d; all before that was read", count)
		} else if err != nil {
			return fmt.Errorf("%w at entry %d; all before that was read", err, count+1)
		}
	}
}

func lrfResult(facts object) *Result {
	players := parse[[]object](facts["players"])
	if len(players) == 0 || len(players) > maxPlayers {
		return nil
	}
	result := &Result{Winner: lrfSide(facts.id("winningTeam"))}
	for _, stated := range players {
		player := PlayerResult{stated.text("summoner"), stated.text("champion"), lrfSide(stated.id("team")), talliesOf(stated, lrfTallies)}
		if stated.text("won") == "true" {
			result.Winner = cmp.Or(result.Winner, player.Side)
		}
		result.Players = append(result.Players, player)
	}
	return result
}

// lrfSide takes LOLReplay's teams 1 and 2 for the game's 100 and 200.
func lrfSide(team uint64) int {
	switch team {
	case 1, tables.Blue:
		return tables.Blue
	case 2, tables.Purple:
		return tables.Purple
	}
	return 0
}

var lrfTallies = []tallyName{
	{"level", "level"}, {"kills", "championKills"}, {"deaths", "deaths"}, {"assists", "assists"},
	{"minions", "minionsKilled"}, {"neutralMinionsKilled", "monsterKills"}, {"gold", "goldEarned"},
	{"item1", "item0"}, {"item2", "item1"}, {"item3", "item2"}, {"item4", "item3"}, {"item5", "item4"}, {"item6", "item5"},
	{"damageDealt", "totalDamageDealt"}, {"damageTaken", "totalDamageTaken"}, {"turrets", "turretsDestroyed"}, {"barracks", "inhibitorsDestroyed"},
}
