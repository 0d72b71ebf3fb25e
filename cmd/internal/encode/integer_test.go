package encode

import (
	"math"
	"strconv"
	"testing"
)

func TestAppendIntAgreesWithStrconv(t *testing.T) {
	numbers := []int64{math.MinInt64, math.MaxInt64, 1 << 32, 1<<32 + 7}
	for n := range int64(101_000) {
		numbers = append(numbers, n, -n)
	}
	for _, n := range numbers {
		if got, want := string(AppendInt([]byte("x"), n)), "x"+strconv.FormatInt(n, 10); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
