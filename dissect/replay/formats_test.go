package replay_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
)

func TestQuickLZRestoresWhatWasPacked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Several windows long, with repeats at every distance.
	data := []byte{0}
	for len(data) < 600<<10 {
		from := len(data) - 1 - random.IntN(min(len(data), 1<<random.IntN(18)))
		data = append(data, data[from:min(from+random.IntN(1<<random.IntN(9)), len(data))]...)
		data = append(data, dt.U32(random.Uint32())...)
	}
	packed := dt.QuickLZ(data)
	if got, err := replay.Unpack(packed); err != nil || !bytes.Equal(got, data) || len(packed) > len(data)/2 {
		t.Errorf("got %d of %d bytes from %d, and %v", len(got), len(data), len(packed), err)
	}
	if got, err := replay.Unpack(packed[:len(packed)/2]); err == nil || len(got) < len(data)/3 || !bytes.HasPrefix(data, got) {
		t.Errorf("half gave %d bytes and %v", len(got), err)
	}
}

// members makes files of names. One that ends in .json has a key, and each directory's files have a size of their own.
func members(names string) (list []replay.Member) {
	for name := range strings.FieldsSeq(names) {
		list = append(list, replay.Member{Path: name, Size: int64(name[0]), Open: func() (io.ReadCloser, error) {
			if !strings.HasSuffix(name, ".json") {
				return io.NopCloser(strings.NewReader("{}")), nil
			}
			return io.NopCloser(strings.NewReader(`{"encryptionKey": ""}`)), nil
		}})
	}
	return list
}

func TestGroup(t *testing.T) {
	for names, want := range map[string][]string{
		"1.chunk 1.keyframe meta.json notes.txt 1.chunk.js __MACOSX/._1.chunk": {".: 1.chunk 1.keyframe meta.json"},
		"g/chunks/1 g/keyframes/1 g/meta.json":                                 {"g: g/chunks/1 g/keyframes/1 g/meta.json"},
		"a/1.chunk b/2.chunk meta.json":                                        {".: a/1.chunk b/2.chunk meta.json"},
		"a/1.chunk b/1.chunk meta.json":                                        {"a: a/1.chunk", "b: b/1.chunk"},
		"a/1.chunk a/meta.json b/9.chunk":                                      {"a: a/1.chunk a/meta.json", "b: b/9.chunk"},
		"a/c/1.chunk a/k/1.keyframe b/c/1.chunk b/info.json":                   {"a: a/c/1.chunk a/k/1.keyframe", "b: b/c/1.chunk b/info.json"},
		"meta.json": nil,
	} {
		folders, _ := replay.Group(members(names))
		var got []string
		for _, folder := range folders {
			line := folder.Path + ":"
			for _, m := range slices.Concat(folder.Segments, folder.JSON) {
				line += " " + m.Path
			}
			got = append(got, line)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", names, diff)
		}
	}
}

func FuzzGroup(f *testing.F) {
	f.Add("a/c/1.chunk a/k/1.keyframe b/chunks/1 b/info.json notes.txt")
	f.Fuzz(func(t *testing.T, names string) {
		all := members(names)
		folders, others := replay.Group(all)
		for _, folder := range folders {
			others = slices.Concat(others, folder.Segments, folder.JSON)
		}
		if len(others) != len(all) {
			t.Errorf("%d files became %d", len(all), len(others))
		}
	})
}

func seedSegments() []replay.Segment {
	records := dt.Records(1, []byte("\x3f\x19\x00\x00\x40body"))
	return []replay.Segment{{ID: 1, Data: records}, {ID: 1, KeyFrame: true, Next: 2, Data: records}}
}

// fuzzFormat checks that a file gives the same in place and as a stream.
func fuzzFormat(f *testing.F, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		play := func(file *replay.File, _ error) (all []byte, failed bool) {
			r := replay.Reader{Context: t.Context(), Play: func(rec *replay.Recording) error {
				if rec.Datagrams != nil {
					return rec.Datagrams(func(_ float64, payload []byte) { all = append(all, payload...) })
				}
				return rec.Records(func(r *replay.Record) { all = append(all, r.Payload...) })
			}}
			err := r.Read(file)
			return all, err != nil
		}
		inPlace, failedInPlace := play(replay.InPlace("fuzz", bytes.NewReader(content), int64(len(content))))
		streamed, failed := play(replay.Stream("fuzz", bytes.NewReader(content)))
		if !bytes.Equal(inPlace, streamed) || failed != failedInPlace {
			t.Errorf("in place: %x, %t; as a stream: %x, %t", inPlace, failedInPlace, streamed, failed)
		}
		again, _ := replay.Stream("fuzz", bytes.NewReader(content))
		again.Reopen = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
		if reread, failed := play(again, nil); !bytes.Equal(inPlace, reread) || failed != failedInPlace {
			t.Errorf("in place: %x, %t; reopened: %x, %t", inPlace, failedInPlace, reread, failed)
		}
	})
}

func FuzzRofl(f *testing.F) { fuzzFormat(f, dt.Rofl("3.8.0.154", seedSegments()...)) }

func FuzzLrf(f *testing.F) {
	c := dt.New().Client("4.20.0.315", 1)
	c.Connect()
	fuzzFormat(f, c.Lrf(), dt.SpectatorLrf("4.13", false, seedSegments()...), dt.SpectatorLrf("4.13", true, seedSegments()...))
}

func FuzzRlp(f *testing.F) {
	fuzzFormat(f, []byte(`[{"Time": 1, "Bytes": "xAAAAAABAAAAAA==", "Channel": 4, "Flags": 64}]`))
}

func FuzzLoneChunk(f *testing.F) { fuzzFormat(f, seedSegments()[0].Data) }
