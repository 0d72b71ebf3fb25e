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

// Rofl is a replay file of a Classic match that holds the segments in the order given.
func Rofl(version string, segments ...replay.Segment) []byte {
	const gameID, headerSize = 1234, 288
	key := []byte("riftcap test key")
	var entries, stored []byte
	for _, s := range segments {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(s.Data)
		must(err)
		must(w.Close())
		data, kind := Encipher(key, pad(packed.Bytes())), byte(1)
		if s.KeyFrame {
			kind = 2
		}
		entries = slices.Concat(entries, U32(s.ID), []byte{kind}, U32(uint32(len(data))), U32(s.Next), U32(uint32(len(stored))))
		stored = append(stored, data...)
	}
	metadata := fmt.Appendf(nil, `{"gameVersion": %q, "gameMode": "CLASSIC", "mapId": 1, "gameStartTime": 1400000000000}`, version)
	keyText := base64.StdEncoding.AppendEncode(nil, Encipher(fmt.Append(nil, gameID), pad(key)))
	payloadHeader := slices.Concat(U32(gameID), make([]byte, 12), U32(uint32(len(segments))), make([]byte, 12), U16(uint16(len(keyText))), keyText)
	payloadHeaderAt := uint32(headerSize + len(metadata))
	return slices.Concat([]byte("RIOT"), make([]byte, 258), U16(headerSize), U32(0), U32(headerSize), U32(uint32(len(metadata))),
		U32(payloadHeaderAt), U32(uint32(len(payloadHeader))), U32(payloadHeaderAt+uint32(len(payloadHeader))),
		metadata, payloadHeader, entries, stored)
}

func pad(data []byte) []byte {
	missing := blowfish.BlockSize - len(data)%blowfish.BlockSize
	return slices.Concat(data, bytes.Repeat([]byte{byte(missing)}, missing))
}
