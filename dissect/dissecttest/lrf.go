package dissecttest

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/dissect/replay"
)

// Lrf is what LOLReplay would save of a client: the server's datagrams and the key.
func (c *Client) Lrf() []byte {
	var stream []byte
	for _, d := range c.Datagrams {
		if d.Src == c.Server && d.Dst == c.Address {
			stream = append(stream, lrfEntry(float32(d.Time.Sub(c.Datagrams[0].Time).Seconds()), d.Payload)...)
		}
	}
	return lrf(c.Version, c.Key, false, stream)
}

// SpectatorLrf is a spectator's .lrf in which the segments were fetched in the order
// given. It is stored as whole HTTP in small pieces, or else as bare requests and replies.
func SpectatorLrf(version string, wholeHTTP bool, segments ...replay.Segment) []byte {
	var stream []byte
	fetch := func(method string, id uint32, kind string, body []byte) {
		request := fmt.Appendf(nil, "GET /observer-mode/rest/consumer/%s/EUW1/%d/%d/token", method, GameID, id)
		pieces := [][]byte{request, body}
		if wholeHTTP {
			reply := fmt.Appendf(nil, "HTTP/1.1 200 OK\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s", kind, len(body), body)
			pieces = slices.AppendSeq([][]byte{append(request, " HTTP/1.1\r\n\r\n"...)}, slices.Chunk(reply, 50))
		}
		for _, piece := range pieces {
			stream = append(stream, lrfEntry(0, piece)...)
		}
	}
	for _, s := range segments {
		method := "getGameDataChunk"
		if s.KeyFrame {
			method = "getKeyFrame"
		}
		fetch("getLastChunkInfo", 0, "application/json", []byte(`{"chunkId": 1}`))
		fetch(method, s.ID, "application/octet-stream", Seal(s.Data))
	}
	return lrf(version, LaunchKey(), true, stream)
}

func lrfEntry(seconds float32, data []byte) []byte {
	return slices.Concat(F32(seconds), U32(uint32(len(data))), data, []byte{0x0A})
}

func lrf(version, key string, spectator bool, stream []byte) []byte {
	screenshot, packed := []byte("\xff\xd8\xff\xd9"), QuickLZ(stream)
	header := fmt.Appendf(nil, `{"matchID": %d, "clientVersion": %q, "encryptionKey": %q, "spectatorMode": %t, "region": "EUW1", "timestamp": 1400000000,
		"winningTeam": 2, "players": [{"summoner": "Ada", "champion": "Ezreal", "team": 2, "won": true, "deaths": 2}],
		"dataIndex": [{"Key": "s0", "Value": {"offset": 0, "size": 4}}, {"Key": "stream", "Value": {"offset": 4, "size": %d}}]}`,
		GameID, version, key, spectator, len(packed))
	return slices.Concat([]byte{0, 0x0B, 1, 0}, U32(uint32(len(header))), header, screenshot, packed)
}

// QuickLZ packs data as one level-3 block, each match in its shortest form.
func QuickLZ(data []byte) []byte {
	const headerSize, itemsInWord, window, longest = 9, 31, 1 << 17, 258
	var body []byte
	latest := map[[3]byte]int{}
	for at, item, wordAt := 0, 0, 0; at < len(data); item = (item + 1) % itemsInWord {
		if item == 0 {
			wordAt, body = len(body), append(body, U32(1<<itemsInWord)...)
		}
		var length, distance int
		if at+3 <= len(data) {
			if from, seen := latest[[3]byte(data[at:])]; seen && at-from < window {
				for distance = at - from; length < longest && at+length < len(data) && data[from+length] == data[at+length]; {
					length++
				}
			}
			latest[[3]byte(data[at:])] = at
		}
		if length == 0 {
			body, at = append(body, data[at]), at+1
			continue
		}
		body[wordAt+item/8] |= 1 << (item % 8)
		body, at = append(body, quickLZMatch(uint32(length), uint32(distance))...), at+length
	}
	header := binary.LittleEndian.AppendUint32([]byte{0x4F}, uint32(headerSize+len(body)))
	return slices.Concat(header, U32(uint32(len(data))), body)
}

func quickLZMatch(length, distance uint32) []byte {
	switch {
	case length == 3 && distance < 1<<6:
		return U32(distance << 2)[:1]
	case length == 3 && distance < 1<<14:
		return U32(distance<<2 | 1)[:2]
	case length <= 18 && distance < 1<<10:
		return U32(distance<<6 | (length-3)<<2 | 2)[:2]
	case length <= 33:
		return U32(distance<<7 | (length-2)<<2 | 3)[:3]
	}
	return U32(distance<<15 | (length-3)<<7 | 3)
}
