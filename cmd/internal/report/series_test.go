package report

import (
	"math/rand/v2"
	"testing"
)

// at reads a series as the page's script does.
func (s series) at(second int32) int32 {
	value := int32(unknown)
	for i := 0; i < len(s) && s[i] <= second; i += 2 {
		value = s[i+1]
	}
	return value
}

func TestSeriesHoldsTheLastValueSetForEachSecond(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var (
			s    series
			want [20]int32
		)
		for i := range want {
			want[i] = unknown
		}
		// The clock may be set back.
		for range 10 {
			second, value := random.Int32N(20), []int32{unknown, -1, 0}[random.IntN(3)]
			s.set(second, value)
			for i := second; i < 20; i++ {
				want[i] = value
			}
		}
		known := false
		for second := int32(19); second >= 0; second-- {
			if known = known || want[second] != unknown; s.at(second) != want[second] || s.knownFrom(second) != known {
				t.Fatalf("%v at %d is not as in %v", s, second, want)
			}
		}
	}
}
