package around

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAgreesWithLookingAtEveryAnchor(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var (
			got, want        strings.Builder
			moments, anchors []Moment
			at               Moment
		)
		w := Window{Within: 5, Write: func(message []byte, apart bool) error {
			_, err := fmt.Fprint(&got, string(message), apart, " ")
			return err
		}}
		for i := range 100 {
			if at.UnixNano += r.Int64N(4); r.IntN(40) == 0 {
				at = Moment{Recording: at.Recording + 1}
			}
			anchor := r.IntN(15) == 0
			if moments = append(moments, at); anchor {
				anchors = append(anchors, at)
			}
			if err := w.Add(at, fmt.Append(nil, i), anchor); err != nil {
				t.Fatal(err)
			}
		}
		last := -1
		for i, at := range moments {
			if slices.ContainsFunc(anchors, func(anchor Moment) bool { return w.near(anchor, at) }) {
				fmt.Fprint(&want, fmt.Sprint(i), last >= 0 && last != i-1, " ")
				last = i
			}
		}
		// Nothing has waited for Finish.
		if got.String() != want.String() {
			t.Fatalf("got %s\nwant %s", &got, &want)
		}
	}
}

func TestHoldsNoMoreThanItsLimit(t *testing.T) {
	written, message := 0, make([]byte, 1<<16)
	w := Window{Within: 1, Write: func(message []byte, _ bool) error {
		written += len(message)
		return nil
	}}
	const messages = 3 * MaxHeld >> 16
	for i := range messages {
		if err := w.Add(Moment{}, message, i == messages-1); err != nil || len(w.text) > 2*MaxHeld {
			t.Fatalf("holds %d bytes: %v", len(w.text), err)
		}
	}
	if written != MaxHeld+len(message) || w.Shortened != 1 {
		t.Errorf("wrote %d bytes, and counts %d anchors as shortened", written, w.Shortened)
	}
}
