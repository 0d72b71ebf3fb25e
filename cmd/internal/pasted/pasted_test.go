package pasted

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// sample ends in bytes whose text looks like hex, and holds a # and spaces.
const sample = "00012320202005060708090a0b0c0d0e" + "6162206364"

var forms = map[string]string{
	"hex stream": sample,
	"hex and text": "0000   00 01 23 20 20 20 05 06 07 08 09 0a 0b 0c 0d 0e   ..#   ..........\n" +
		"0010   61 62 20 63 64                                    ab cd\n",
	"hex dump": "0000   00 01 23 20 20 20 05 06 07 08 09 0a 0b 0c 0d 0e\r\n0010   61 62 20 63 64\r\n",
	"followed stream": "    00000000  00 01 23 20 20 20 05 06  07 08 09 0a 0b 0c 0d 0e   ..#   .. ........\n" +
		"    00000010  61 62 20 63 64                                     ab cd\n",
	"tcpdump":        "\t0x0000:  0001 2320 2020 0506 0708 090a 0b0c 0d0e  ..#.............\n\t0x0010:  6162 2063 64                             ab.cd\n",
	"xxd":            "00000000: 0001 2320 2020 0506 0708 090a 0b0c 0d0e  ..#   ..........\n00000010: 6162 2063 64                             ab cd\n",
	"escaped string": `"\x00\x01\x23\x20\x20\x20\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e" \` + "\n" + `"\x61\x62\x20\x63\x64"` + "\n",
}

func collect(into *[]string) func([]byte) error {
	return func(bytes []byte) error {
		*into = append(*into, hex.EncodeToString(bytes))
		return nil
	}
}

func TestEveryFormGivesTheSameBytes(t *testing.T) {
	for name, text := range forms {
		var got []string
		_, err := ReadLines(strings.NewReader(strings.Repeat(strings.TrimSuffix(text, "\n")+"\n", 2)), collect(&got))
		if failed := ReadText(text, collect(&got)); err != nil || failed != nil || !slices.Equal(got, []string{sample, sample, sample}) {
			t.Errorf("%s: %v, %v, %v", name, got, err, failed)
		}
	}
}

func TestADumpIsToldFromSpacedHex(t *testing.T) {
	var got []string
	skipped, err := ReadLines(strings.NewReader("3f190000  40 06 01\n0020   61 62\n0000 000000\n"), collect(&got))
	if skipped != 1 || !strings.Contains(err.Error(), "line 2 is a line of a hex dump") || !slices.Equal(got, []string{"3f190000400601", "0000000000"}) {
		t.Error(got, skipped, err)
	}
}

func FuzzText(f *testing.F) {
	for _, text := range forms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = ReadLines(strings.NewReader(text), func(bytes []byte) error {
			if len(bytes) == 0 || 2*len(bytes) > len(text) {
				t.Errorf("%d bytes came of %q", len(bytes), text)
			}
			return nil
		})
	})
}

// FuzzBytes checks that no bytes pass in silence.
func FuzzBytes(f *testing.F) {
	for _, seed := range []string{"ff00", "3f190000400601", "2980000085ff0002", "000000002980000086030001" + "00073f190000400601",
		"29008803000100010002" + "00000001000000000000000200000000ffff", "4500001e0000000040110000" + "7f0000017f000001" + "13ff13ff000a00000000"} {
		bytes, _ := hex.DecodeString(seed)
		f.Add(bytes)
	}
	f.Fuzz(func(t *testing.T, bytes []byte) {
		told := false
		r := Reader{
			Decoder: &dissect.Decoder{Build: builds.Newest(), OnMessage: func(*dissect.Message) error { told = true; return nil }},
			Say:     func(string, ...any) { told = true },
		}
		if err := r.Read(bytes); len(bytes) > 0 && !told && err == nil && r.Faults() == nil {
			t.Errorf("nothing is said of %x", bytes)
		}
	})
}
