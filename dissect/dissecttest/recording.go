package dissecttest

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"slices"

	"golang.org/x/crypto/blowfish"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/replay"
)

// Records is game messages as a spectator stream has them, all at one time and without shorthands.
func Records(seconds float32, messages ...[]byte) (segment []byte) {
	const headerSize = 5
	for _, m := range messages {
		segment = slices.Concat(segment, []byte{builds.EventsChannel}, F32(seconds), U32(uint32(len(m)-headerSize)), m)
	}
	return segment
}

// GameID is the number of the match in every recording that is made here.
const GameID = 1234

// The key that seals their chunks is OtherKey.
var segmentKey = []byte("riftcap test key")

// LaunchKey is OtherKey as a spectator is given it: enciphered under GameID.
func LaunchKey() string {
	return base64.StdEncoding.EncodeToString(Encipher(fmt.Append(nil, GameID), pad(segmentKey)))
}

// Seal packs and enciphers a chunk as Riot's server did.
func Seal(records []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(records)
	must(err)
	must(w.Close())
	return Encipher(segmentKey, pad(packed.Bytes()))
}

// Rofl is a replay file of a Classic match that holds the segments in the order given.
func Rofl(version string, segments ...replay.Segment) []byte {
	const headerSize = 288
	var entries, stored []byte
	for _, s := range segments {
		data, kind := Seal(s.Data), byte(1)
		if s.KeyFrame {
			kind = 2
		}
		entries = slices.Concat(entries, U32(s.ID), []byte{kind}, U32(uint32(len(data))), U32(s.Next), U32(uint32(len(stored))))
		stored = append(stored, data...)
	}
	metadata := fmt.Appendf(nil, `{"gameVersion": %q, "gameMode": "CLASSIC", "mapId": 1, "gameStartTime": 1400000000000, "platformId": "EUW1", "statsJSON": %q}`,
		version, `[{"NAME": "Ada", "SKIN": "Ezreal", "TEAM": "200", "WIN": "Win", "NUM_DEATHS": "2"}]`)
	keyText := []byte(LaunchKey())
	payloadHeader := slices.Concat(U32(GameID), make([]byte, 12), U32(uint32(len(segments))), make([]byte, 12), U16(uint16(len(keyText))), keyText)
	payloadHeaderAt := uint32(headerSize + len(metadata))
	return slices.Concat([]byte("RIOT"), make([]byte, 258), U16(headerSize), U32(0), U32(headerSize), U32(uint32(len(metadata))),
		U32(payloadHeaderAt), U32(uint32(len(payloadHeader))), U32(payloadHeaderAt+uint32(len(payloadHeader))),
		metadata, payloadHeader, entries, stored)
}

func pad(data []byte) []byte {
	missing := blowfish.BlockSize - len(data)%blowfish.BlockSize
	return slices.Concat(data, bytes.Repeat([]byte{byte(missing)}, missing))
}
