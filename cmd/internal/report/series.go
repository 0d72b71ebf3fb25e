package report

import (
	"math"

	"github.com/riftcap/riftcap/dissect/match"
)

// A series is a whole number over time: a second and a value in turn, each value holding until the next.
type series []int32

// unknown is the value of a series before its first, and wherever the capture cannot tell.
const unknown = math.MinInt32

// set records the value at a second, if it has changed. It replaces what was recorded for that second or later.
func (s *series) set(second, value int32) {
	kept := *s
	for len(kept) > 0 && kept[len(kept)-2] >= second {
		kept = kept[:len(kept)-2]
	}
	if value != kept.last() {
		kept = append(kept, second, value)
	}
	*s = kept
}

func (s series) last() int32 {
	if len(s) == 0 {
		return unknown
	}
	return s[len(s)-1]
}

// knownFrom says whether the series has a value at a second or later.
func (s series) knownFrom(second int32) bool {
	for i := 0; i < len(s); i += 2 {
		if s[i+1] != unknown && (i+2 == len(s) || s[i+2] > second) {
			return true
		}
	}
	return false
}

// secondOf is the first whole second that includes a moment.
func secondOf(seconds float64) int32 { return clamped(math.Ceil(seconds)) }

func clamped(number float64) int32 { return int32(min(max(number, -math.MaxInt32), math.MaxInt32)) }

// numberOf is NaN for a reading that is not known.
func numberOf(r match.Reading) float64 {
	if !r.Known() {
		return math.NaN()
	}
	return r.Number()
}

// whole drops the fraction. It is unknown for what is no number, or too large for a series.
func whole(number float64) int32 {
	if math.Abs(number) < math.MaxInt32 {
		return int32(number)
	}
	return unknown
}

func valueOf(r match.Reading) int32 { return whole(numberOf(r)) }

func flag(set bool) int32 {
	if set {
		return 1
	}
	return 0
}
