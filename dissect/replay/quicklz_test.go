package replay

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"strings"
	"testing"
)

// Unpack is for the tests outside the package, which can use dissecttest's packer.
func Unpack(packed []byte) ([]byte, error) {
	r, err := newQuickLZReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// everyMatch is "abc" and then one match of each of the five forms, worked out from the format's table.
const everyMatch = "4d 16 16 f8000080 616263 0c 0d00 c600 8f0100 83800000"

func TestQuickLZ(t *testing.T) {
	for packed, test := range map[string]struct {
		want string
		err  error
	}{
		everyMatch:                  {want: "abcabcabcabcabcabc" + "cccc"},
		"4c 05 02 6869":             {want: "hi"},
		"4e 0b000000 02000000 6869": {want: "hi"},
		"4c 05 03 6869":             {want: "hi", err: io.ErrUnexpectedEOF},
		"4d 09 04 02000080 61 04":   {want: "aaaa"},
		"4d 09 04 02000080 61 08":   {want: "a", err: errCorruptQuickLZ},
		"4d 09 04 02000080 61 00":   {want: "a", err: errCorruptQuickLZ},
		"4d 09 03 02000080 61 04":   {want: "a", err: errCorruptQuickLZ},
		"45 09 04 02000080 61 04":   {err: errNotQuickLZ},
	} {
		if got, err := Unpack(fromHex(packed)); string(got) != test.want || !errors.Is(err, test.err) {
			t.Errorf("%s: got %q and %v", packed, got, err)
		}
	}
	if _, err := Unpack(fromHex("4f ffffffff ffffffff")); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a block of 4 GiB gave %v", err)
	}
}

func fromHex(text string) []byte {
	data, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	return data
}

func FuzzQuickLZ(f *testing.F) {
	f.Add(fromHex(everyMatch))
	f.Add(fromHex("4e 0b000000 02000000 6869"))
	f.Fuzz(func(t *testing.T, packed []byte) {
		// The longest match takes four bytes and gives 258.
		if data, _ := Unpack(packed); len(data) > 65*len(packed) {
			t.Errorf("%d bytes came out of %d", len(data), len(packed))
		}
	})
}
