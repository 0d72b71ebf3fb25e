package encode

import (
	"math"
	"strconv"
	"testing"
)

func TestAppendIntAgreesWithStrconv(t *testing.T) {
	numbers := []int64{math.MinInt64, math.MaxInt64, 1 << 32, 1<<32 + 7}
	for n := range int64(101_000) {
		numbers = append(numbers, n, -n, n*n*n)
	}
	for _, n := range numbers {
		if got, want := string(AppendInt([]byte("x"), n)), "x"+strconv.FormatInt(n, 10); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestRoundingCarriesIntoTheWholePart(t *testing.T) {
	for number, want := range map[float64]string{0.999: "1", -9.996: "-10", 9.994: "9.99", -0.001: "0", 12.5: "12.5", -7: "-7", 3.01: "3.01"} {
		if got := string(AppendRounded(nil, number, 2)); got != want {
			t.Errorf("%v gives %s, want %s", number, got, want)
		}
	}
}
