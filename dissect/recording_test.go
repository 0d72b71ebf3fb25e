package dissect_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

// A recording is a short match as a spectator stream has it.
type recording struct{ startup, first, keyFrame, second []byte }

func record(version string, list *tables.TallyList) recording {
	c := dt.New().Client(version, 1)
	champion := c.Message(builds.CreateChampion, 0, c.Body(builds.CreateChampion, dt.Fields{"champion": dt.U32(hero), "name": []byte("Ada"), "asset": []byte("Ezreal")}))
	sync := c.Message(builds.VersionSync, 0, c.Body(builds.VersionSync, dt.Fields{"text": []byte("Version " + version), "mode": []byte("CLASSIC")}))
	batch := func(amount float32) []byte { return c.Message(builds.Replication, 0, dt.Batch(1, gold(amount))) }
	stats := c.Message(builds.ChampionStats, hero, dt.Tallies(list, dt.Fields{"deaths": dt.U32(2)}))
	return recording{
		startup:  dt.Records(0, sync),
		first:    dt.Records(1, champion, batch(475)),
		keyFrame: dt.Records(30, champion, batch(475), stats),
		second:   dt.Records(31, batch(500)),
	}
}

func (r recording) segments() []replay.Segment {
	return []replay.Segment{{ID: 1, Data: r.startup}, {ID: 2, Data: r.first}, {ID: 1, KeyFrame: true, Next: 3, Data: r.keyFrame}, {ID: 3, Data: r.second}}
}

func TestRofl(t *testing.T) {
	segments := record("3.8.0.154", tables.Classic38Tallies).segments()
	want := []string{"champion gold=475", "ChampionStats size=292 deaths=2", "champion gold=500"}
	for name, stored := range map[string][]replay.Segment{
		"stored out of order":                       {segments[3], segments[0], segments[1], segments[2]},
		"a key frame stands in for a missing chunk": {segments[0], segments[2], segments[3]},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := readBytes(t, dt.Rofl("3.8.0.154", stored...))
			if expect(t, r.lines, want...); err != nil || r.conns[0].Build.String() != "3.8" {
				t.Errorf("%v, build %s", err, r.conns[0].Build)
			}
		})
	}
}

func TestFaultyRecordings(t *testing.T) {
	segments := record("3.8.0.154", tables.Classic38Tallies).segments()
	rofl := dt.Rofl("3.8.0.154", segments...)
	bomb := replay.Segment{ID: 4, Data: make([]byte, replay.MaxSegment+1)}
	for name, test := range map[string]struct {
		file  []byte
		lines int
		want  string
	}{
		"a cut replay":                     {rofl[:len(rofl)-len(dt.Seal(segments[3].Data))+16], 2, "cut off"},
		"a cut header":                     {rofl[:300], 0, "header is cut off"},
		"a bomb":                           {dt.Rofl("3.8.0.154", append(segments, bomb)...), 3, "limit of 4 MiB"},
		"a later replay":                   {dt.Rofl("9.1.257.7563", segments...), 0, "replay of build 9.1"},
		"a later one, with another header": {bytes.TrimRight(dt.Rofl("13.10.509.8402"), dt.LaunchKey()), 0, "replay of build 13.10"},
		"a modern replay":                  {[]byte("RIOT\x02\x00abcdefgh"), 0, "modern client"},
		"an .lrf":                          {[]byte("\x00\x0b\x00\x01\x20\x00\x00\x00{\"clientVersion\":\"3.8\"}"), 0, "header is cut off"},
		"an empty file":                    {nil, 0, "empty"},
		"other JSON":                       {[]byte(`{"players": []}`), 0, "not a pcap"},
		"a list of lists":                  {[]byte(`[{"a":1},[]]`), 0, "a JSON list without the Time"},
		"records of another shape":         {[]byte(`[{"Bytes":[1],"At":2},{"Bytes":[3],"At":4}]`), 0, "no record was read"},
		"a RAR":                            {[]byte("Rar!\x1a\x07"), 0, "a RAR archive"},
		"a cut zip":                        {dt.SpectatorFolder(segments...).Zip()[:500], 0, "zip is cut off"},
		"a zip of other files":             {dt.Files{"a.txt": {1}}.Zip(), 0, "zip without chunks"},
		"an endless text":                  {[]byte(`[{"Bytes":"` + strings.Repeat("A", 2*replay.MaxRlpRecord)), 0, "limit of 4 MiB"},
	} {
		if r, err := readBytes(t, test.file); err == nil || !strings.Contains(err.Error(), test.want) || len(r.lines) != test.lines {
			t.Errorf("%s: got %q and %v", name, r.lines, err)
		}
	}
}

func TestRlpAsItIsSaved(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	var records []string
	for _, message := range [][]byte{
		c.Message(builds.VersionSync, 0, c.Body(builds.VersionSync, dt.Fields{"text": []byte("Version 4.20.0.315")})),
		c.Message(builds.LevelUp, 0xFFFFFFFF, []byte{7, 1}),
	} {
		records = append(records, fmt.Sprintf(`{"Time": 1.5, "Bytes": %q, "Channel": 3, "Flags": 128}`, base64.StdEncoding.EncodeToString(message)))
	}
	plain := "[" + strings.Join(records, ",") + "]"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for name, text := range map[string]string{
		"plain": plain, "BOM": "\ufeff" + plain, "UTF-16": utf16,
		"indented":      "\r\n" + strings.NewReplacer("{", "\r\n\t{\r\n\t\t", ", ", ",\r\n\t\t").Replace(plain) + "\r\n",
		"escaped":       strings.ReplaceAll(plain, "/", `\/`),
		"other members": strings.ReplaceAll(plain, `"Time"`, `"Note": {"a": [1]}, "Time"`),
	} {
		r, err := readBytes(t, []byte(text))
		if expect(t, r.lines, "LevelUp level=7 pointsToSpend=1"); err != nil || r.conns[0].Build.String() != "4.20" {
			t.Errorf("%s: %v", name, err)
		}
	}
	r, err := readBytes(t, []byte(strings.TrimSuffix(plain, "]")+`,{"Time":2,"By`))
	if len(r.lines) != 1 || err == nil || !strings.Contains(err.Error(), "cut off after record 2") {
		t.Errorf("cut: got %q and %v", r.lines, err)
	}
	r, err = readBytes(t, []byte(`[{"Time":0,"Bytes":"!","Channel":3},`+plain[1:]))
	if len(r.lines) != 1 || err == nil || !strings.Contains(err.Error(), "record 1 lacks") {
		t.Errorf("one bad record: got %q and %v", r.lines, err)
	}
}

func TestSpectatorStreamInAConnection(t *testing.T) {
	// The first is stated by Register, the second only inside the stream.
	for _, version := range []string{"4.13.0.265", "4.4.0.1858"} {
		c := dt.New().Client(version, 1)
		c.Connect()
		for _, segment := range record(version, tables.Classic412Tallies).segments() {
			kind, pieces := byte(1), slices.Collect(slices.Chunk(segment.Data, 900))
			if segment.KeyFrame {
				kind = 2
			}
			for i, piece := range pieces {
				c.Send(builds.StreamChunk, 0, dt.U32(segment.ID), dt.U32(uint32(len(pieces))), dt.U32(uint32(i)), []byte{kind},
					dt.U32(uint32(len(segment.Data))), dt.U32(30), dt.U32(segment.Next), piece)
			}
		}
		expect(t, read(t, c.Capture).lines, "champion gold=475", "ChampionStats size=296 deaths=2", "champion gold=500")
	}
}
