package replay

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The second record has every shorthand, and the third a long length and a whole id.
const threeRecords = "13 0000803f 01 3f 19000040 aa  f4 fa 02 ff bbcc  c3 00 00000000 01000000"

func segment(text string) Segment {
	data, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	return Segment{ID: 1, Data: data}
}

func TestRecordsCarryOver(t *testing.T) {
	var (
		player Player
		got    []string
	)
	err := player.Play(segment(threeRecords+"13 00"), func(r *Record) { got = append(got, fmt.Sprintf("%v %d %x", r.Seconds, r.Channel, r.Payload)) })
	if want := []string{"1 3 3f19000040aa", "1.25 4 3f18000040bbcc", "1.25 3 3f01000000"}; !slices.Equal(got, want) || err == nil {
		t.Errorf("got %q and %v, want %q and an error for the cut record", got, err, want)
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(segment(threeRecords).Data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var (
			player Player
			bodies int
		)
		_ = player.Play(Segment{Data: data}, func(r *Record) { bodies += len(r.Payload) - 5 })
		if bodies > len(data) {
			t.Errorf("%d bytes came out of %d", bodies, len(data))
		}
	})
}
