package dissect_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

const spectated = "4.13.0.265"

var wholeMatch = []string{"champion gold=475", "ChampionStats size=296 deaths=2", "champion gold=500"}

func spectatedSegments() []replay.Segment {
	return record(spectated, tables.Classic412Tallies).segments()
}

func readPaths(t *testing.T, keys []string, paths ...string) (reading, error) {
	t.Helper()
	inputs, _ := dissect.Expand(paths...)
	return readInputs(t, inputs, keys...)
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func TestSpectatorFolderInEveryForm(t *testing.T) {
	segments := spectatedSegments()
	sealed := dt.SpectatorFolder(segments...)
	keyless := sealed.With("", dt.Files{"meta.json": nil})
	plain, packed, spread := dt.Files{}, dt.Files{}, dt.Files{"a/meta.json": sealed["meta.json"], "a/notes.txt": []byte("gg")}
	for _, s := range segments {
		name := dt.SegmentName(s)
		plain[name], packed[name], spread["a/b/"+filepath.Ext(name)[1:]+"s/"+name] = s.Data, gzipped(s.Data), sealed[name]
	}
	info := dt.Files{"info.json": fmt.Appendf(nil, "\ufeff{\"encryptionKey\": %q}", dt.LaunchKey())}
	for name, test := range map[string]struct {
		files dt.Files
		keys  []string
	}{
		"sealed":                 {files: sealed},
		"plain":                  {files: plain},
		"plain beside a key":     {files: sealed.With("", plain)},
		"deciphered only":        {files: packed},
		"at several depths":      {files: spread},
		"its JSON renamed":       {files: keyless.With("", dt.Files{"metadata": sealed["meta.json"]})},
		"from a Mac":             {files: sealed.With("__MACOSX/", dt.Files{"._1.chunk": {0, 5, 22, 7}, "._a.rofl": {0, 5, 22, 7}})},
		"the key given":          {keyless, []string{dt.PublishedKey, dt.OtherKey}},
		"the launch argument":    {keyless, []string{fmt.Sprintf("spectator 192.0.2.1:8088 %s %d EUW1", dt.LaunchKey(), dt.GameID)}},
		"the number in its name": {files: dt.Files{}.With("EUW1-1234/", keyless.With("", info))},
	} {
		t.Run(name, func(t *testing.T) {
			zipped := filepath.Join(dt.Files{"match.bin": test.files.Zip()}.Folder(t), "match.bin")
			for _, path := range []string{test.files.Folder(t), zipped} {
				r, err := readPaths(t, test.keys, path)
				if expect(t, r.lines, wholeMatch...); err != nil || len(r.conns) != 1 || r.conns[0].Version != spectated || len(r.conns[0].Caveats()) > 0 {
					t.Errorf("%s: %v, %d connections", path, err, len(r.conns))
				}
			}
		})
	}
	if _, err := readBytes(t, keyless.Zip(), dt.PublishedKey); !errors.Is(err, replay.ErrNoKey) {
		t.Errorf("without its key: %v", err)
	}
	if _, err := readBytes(t, keyless.With("", info).Zip()); !errors.Is(err, replay.ErrNoGameID) {
		t.Errorf("without its number: %v", err)
	}
	if _, err := dissect.ParseKey(dt.LaunchKey() + " 1235"); err == nil {
		t.Error("another match's number unwrapped the key")
	}
	chunks, _ := filepath.Glob(filepath.Join(sealed.Folder(t), "*"))
	r, err := readPaths(t, nil, chunks...)
	if expect(t, r.lines, wholeMatch...); err != nil || r.matches != 1 {
		t.Errorf("named one by one: %v, %d matches", err, r.matches)
	}
}

func TestFlawedChunksCostOnlyThemselves(t *testing.T) {
	segments := spectatedSegments()
	sealed := dt.SpectatorFolder(segments...)
	last := segments[3].Data
	for name, test := range map[string]struct {
		changed     dt.Files
		lines       []string
		caveat, err string
	}{
		"missing, and a key frame stands in": {dt.Files{"2.chunk": nil}, wholeMatch, "1 chunk missing", ""},
		"doubled, once cut":                  {dt.Files{"2 (1).chunk": sealed["2.chunk"][:24]}, wholeMatch, "1 chunk or key frame stored twice", ""},
		"doubled, once all zeros":            {dt.Files{"2 (1).chunk": make([]byte, len(sealed["2.chunk"])+8)}, wholeMatch, "1 chunk or key frame stored twice", ""},
		"cut inside a record":                {dt.Files{"3.chunk": slices.Concat(last, last[:9])}, wholeMatch, "", "1 of the 4 chunks and key frames"},
		"cut while sealed":                   {dt.Files{"3.chunk": sealed["3.chunk"][:len(sealed["3.chunk"])-9]}, wholeMatch, "", "chunk 3: it is cut off"},
		"empty":                              {dt.Files{"4.chunk": {}}, wholeMatch, "", "chunk 4: it is cut off"},
		"noise":                              {dt.Files{"1.keyframe": sealed["1.keyframe"][8:]}, []string{wholeMatch[0], wholeMatch[2]}, "", "key frame 1: it is corrupt"},
		"a bomb":                             {dt.Files{"4.chunk": make([]byte, replay.MaxSegment+1)}, wholeMatch, "", "limit of 4 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := readBytes(t, sealed.With("", test.changed).Zip())
			expect(t, r.lines, test.lines...)
			expect(t, r.conns[0].Caveats(), test.caveat)
			if (err == nil) != (test.err == "") || !strings.Contains(fmt.Sprint(err), test.err) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestLoneChunk(t *testing.T) {
	chunk := spectatedSegments()[1].Data
	for _, file := range [][]byte{chunk, gzipped(chunk), dt.Seal(chunk)} {
		r, err := readBytes(t, file, dt.OtherKey)
		if expect(t, r.lines, "champion gold=475"); err != nil || r.conns[0].BuildFrom != dissect.FromTraffic {
			t.Errorf("got %v", err)
		}
	}
}

func TestSpectatorLrf(t *testing.T) {
	s := spectatedSegments()
	for _, wholeHTTP := range []bool{false, true} {
		file := dt.SpectatorLrf(spectated, wholeHTTP, s[1], s[0], s[1], s[2], s[3])
		r, err := readBytes(t, file)
		if expect(t, r.lines, wholeMatch...); err != nil || r.conns[0].Source.Flaws != (replay.Flaws{Doubled: 1}) {
			t.Errorf("got %v, %+v", err, r.conns[0].Source)
		}
		file = dt.SpectatorLrf(spectated, wholeHTTP, append(s, replay.Segment{ID: 4, Data: slices.Repeat(s[0].Data, 2)})...)
		r, err = readBytes(t, file[:len(file)-9])
		if expect(t, r.lines, wholeMatch...); !strings.Contains(fmt.Sprint(err), "cut off") {
			t.Errorf("cut: got %v", err)
		}
	}
}

func playerLrf() (*dt.Client, []byte) {
	c := dt.New().Client("4.20.0.315", 50000)
	c.Key, c.MTU = dt.OtherKey, 100
	c.Join("CLASSIC").Champion(hero, "Ezreal", "Ada", tables.Blue, c.PlayerID)
	gain(c, 1)
	c.Datagrams = append(c.Datagrams, c.Datagrams[len(c.Datagrams)-1])
	c.Wait(10 * time.Minute)
	gain(c, 2)
	return c, c.Lrf()
}

func TestPlayerLrf(t *testing.T) {
	_, file := playerLrf()
	r, err := readBytes(t, file)
	expect(t, r.lines, gained(1, 2)...)
	if c := r.conns[0]; err != nil || r.matches != 1 || !c.Recorded() || c.ClientName() != "replay" || c.BuildFrom != dissect.FromReplay {
		t.Errorf("got %v, %d matches, %s by %s", err, r.matches, c, c.BuildFrom)
	}
}

func TestReconnectInAnLrf(t *testing.T) {
	c := joined("4.20.0.315")
	c.Sync(100)
	gain(c, 1)
	c.Wait(20 * time.Second)
	c.Session++
	c.Connect()
	c.Send(builds.ReconnectedInMatch, 0, dt.U32(0))
	c.Sync(120)
	gain(c, 2)
	r, err := readBytes(t, c.Lrf())
	if expect(t, r.lines, gained(1, 2)...); err != nil || r.matches != 1 || len(r.conns) != 2 {
		t.Errorf("got %v, %d connections in %d matches", err, len(r.conns), r.matches)
	}
}

func TestMatchesEndInTheOrderGiven(t *testing.T) {
	// The capture is of the same minute as the replay.
	c := dt.New()
	c.Now = time.Unix(14e8, 0)
	lrf, rofl := c.Client(spectated, 1).Join("CLASSIC").Lrf(), dt.Rofl(spectated, spectatedSegments()...)
	var inputs []dissect.Input
	for _, file := range [][]byte{lrf, rofl, c.Pcap(), rofl, lrf, lrf} {
		inputs = append(inputs, dissect.Reader("", bytes.NewReader(file)))
	}
	var order []int
	var d dissect.Dissector
	d.Subscribe(dissect.Subscriber{OnMatchEnd: func(m *dissect.Match) error { order = append(order, m.Number); return nil }})
	if _, err := d.Read(t.Context(), inputs...); err != nil || !slices.Equal(order, []int{1, 2, 3, 4, 5, 6}) {
		t.Errorf("got %v and %v", order, err)
	}
}

func TestSources(t *testing.T) {
	c, lrf := playerLrf()
	result := func(tallies map[string]float64) *replay.Result {
		return &replay.Result{Winner: tables.Purple, Players: []replay.PlayerResult{{Name: "Ada", Champion: "Ezreal", Side: tables.Purple, Tallies: tallies}}}
	}
	game := func(date time.Time, zoneless bool, result *replay.Result) dissect.Source {
		return dissect.Source{Name: "test", Replay: true, Game: replay.Game{ID: dt.GameID, Platform: "EUW1", Date: date, Zoneless: zoneless, Result: result}}
	}
	for name, test := range map[string]struct {
		file []byte
		want dissect.Source
	}{
		"a capture": {c.Pcap(), dissect.Source{Name: "test"}},
		".rofl":     {dt.Rofl(spectated, spectatedSegments()...), game(time.Unix(14e8, 0), false, result(map[string]float64{"deaths": 2, "side": 200}))},
		".lrf":      {lrf, game(time.Unix(14e8, 0), false, result(map[string]float64{"deaths": 2}))},
		"a zip":     {dt.SpectatorFolder(spectatedSegments()...).Zip(), game(time.Date(2014, 8, 8, 20, 15, 54, 0, time.UTC), true, nil)},
	} {
		r, _ := readBytes(t, test.file, dt.OtherKey)
		if diff := cmp.Diff(test.want, r.conns[0].Source); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFolderOfReplays(t *testing.T) {
	c, lrf := playerLrf()
	rofl, folder := dt.Rofl(spectated, spectatedSegments()...), dt.SpectatorFolder(spectatedSegments()...)
	root := dt.Files{
		"game1.pcap": c.Pcap(), "game2.lrf": lrf, "Game3.lrf": lrf, "game4/broken.rofl": rofl[:300], "game4/x.gz": gzipped(rofl),
		"game11.zip": dt.Files{"b.rofl": rofl}.With("a/", folder).Zip(),
		"notes.txt":  []byte("gg"), "empty": {}, "list.json": []byte(`[{"a": 1}]`), "docs.zip": dt.Files{"a.txt": {1}}.Zip(), "zeros": make([]byte, 1400),
	}.With("game10/", folder).Folder(t)
	inputs, passedOver := dissect.Expand(root)
	var got []string
	below := func(name string) string { return filepath.ToSlash(strings.TrimPrefix(name, root)) }
	for _, input := range inputs {
		got = append(got, fmt.Sprint(below(input.Name), " ", input.Independent))
	}
	expect(t, got, "/game1.pcap false", "/game2.lrf true", "/Game3.lrf true", "/game4/broken.rofl true", "/game4/x.gz true", "/game10 true", "/game11.zip/a true", "/game11.zip/b.rofl true")
	r, err := readInputs(t, inputs, dt.OtherKey)
	if got = nil; passedOver != 5 || !strings.Contains(fmt.Sprint(err), "broken.rofl: the replay's header") {
		t.Errorf("passed over %d, and got %v", passedOver, err)
	}
	for _, conn := range r.conns {
		got = append(got, fmt.Sprint(conn.Match.Number, below(conn.Source.Name)))
	}
	expect(t, got, "1/game1.pcap", "2/game2.lrf", "3/Game3.lrf", "4/game4/x.gz", "5/game10", "6/game11.zip/a", "7/game11.zip/b.rofl")
	if _, err := readPaths(t, nil, t.TempDir()); !errors.Is(err, dissect.ErrNothingInFolder) {
		t.Errorf("an empty folder gave %v", err)
	}
}

func TestZipHoldsWhatAFolderDoes(t *testing.T) {
	c, lrf := playerLrf()
	rofl, folder := dt.Rofl(spectated, spectatedSegments()...), dt.SpectatorFolder(spectatedSegments()...)
	files := dt.Files{
		"1.pcap": c.Pcap(), "2.lrf": lrf, "3.gz": gzipped(rofl), "4.zip": folder.Zip(), "5.zip": dt.Files{"a": rofl, "b": rofl}.Zip(),
		"6.rofl": make([]byte, 99), "notes.docx": dt.Files{"a.xml": []byte("<a/>")}.Zip(),
	}.With("7/", folder)
	zipped := filepath.Join(dt.Files{"all": files.Zip()}.Folder(t), "all")
	for root, read := range map[string]func(string) (reading, error){
		files.Folder(t): func(root string) (reading, error) { return readPaths(t, []string{dt.OtherKey}, root) },
		zipped:          func(root string) (reading, error) { return readPaths(t, []string{dt.OtherKey}, root) },
		"test":          func(string) (reading, error) { return readBytes(t, files.Zip(), dt.OtherKey) },
	} {
		r, err := read(root)
		var got []string
		for _, conn := range r.conns {
			got = append(got, filepath.ToSlash(strings.TrimPrefix(conn.Source.Name, root)))
		}
		expect(t, got, "/1.pcap", "/2.lrf", "/3.gz", "/4.zip", "/5.zip/a", "/5.zip/b", "/7")
		if text := fmt.Sprint(err); !strings.Contains(text, "6.rofl: it is not") || strings.Contains(text, "\n") {
			t.Errorf("%s: got %v", root, err)
		}
	}
	picture := make([]byte, 7<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture)
	tooLargeToHold := dt.Files{"a.zip": folder.With("", dt.Files{"0.bmp": picture}).Zip()}.Zip()
	if r, err := readBytes(t, tooLargeToHold); err != nil || !slices.Equal(r.lines, wholeMatch) {
		t.Errorf("a large zip in a zip gave %q and %v", r.lines, err)
	}
	deep := dt.Files{"a.zip": dt.Files{"b.zip": folder.Zip()}.Zip()}.Zip()
	if _, err := readBytes(t, deep); !strings.Contains(fmt.Sprint(err), "a zip inside two others") {
		t.Errorf("three deep: got %v", err)
	}
}

func TestReferenceReplays(t *testing.T) {
	type figures struct {
		File, Build             string
		Replication, GoldGained int
		Gold                    float64
	}
	for _, want := range dt.Lines[figures](t, dt.Shared(t, "captures/replays.jsonl")) {
		got := figures{File: want.File}
		var d dissect.Dissector
		d.Subscribe(dissect.Subscriber{Messages: builds.SetOf(builds.Replication, builds.GoldGained), OnMessage: func(m *dissect.Message) error {
			if got.Build = m.Conn.Version; m.Type == builds.Replication {
				got.Replication++
			} else {
				got.GoldGained++
				got.Gold += float64(m.Field("amount").Float32())
			}
			return nil
		}})
		_, err := d.Read(t.Context(), dissect.File(dt.Shared(t, "captures/"+want.File)))
		if got.Gold = math.Round(got.Gold*100) / 100; got != want || err != nil {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
	}
}
