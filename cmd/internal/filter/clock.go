package filter

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// ParseClock reads a time on the match clock, in seconds: 750, 12:30, 1:02:30 or 12m30s. The flag's name is for the error.
func ParseClock(flag, text string) (float64, error) {
	text = strings.TrimSpace(text)
	if d, err := time.ParseDuration(strings.ToLower(text)); err == nil {
		return d.Seconds(), nil
	}
	unsigned, negative := strings.CutPrefix(text, "-")
	parts := strings.Split(unsigned, ":")
	var seconds float64
	for i, part := range parts {
		number, err := strconv.ParseFloat(part, 64)
		last := i == len(parts)-1
		if err != nil || len(parts) > 3 || !(number >= 0 && number < 1e9) || i > 0 && number >= 60 || !last && number != math.Trunc(number) {
			return 0, fmt.Errorf("%s %q is not a time on the match clock; write 750, 12:30 or 12m30s", flag, text)
		}
		seconds = seconds*60 + number
	}
	if negative {
		seconds = -seconds
	}
	// The clock is kept to the millisecond, and an end that is typed as it was printed must match.
	return math.RoundToEven(seconds*1000) / 1000, nil
}
