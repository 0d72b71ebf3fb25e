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

// parseSpan reads the first and last millisecond that a typed time stands for. Tables cut the clock
// short at hundredths, so a time with two decimals stands for all that is printed as it.
func parseSpan(flag, text string) (first, last float64, err error) {
	seconds, err := ParseClock(flag, text)
	_, decimals, _ := strings.Cut(strings.TrimSpace(text), ".")
	if len(decimals) != 2 || strings.Trim(decimals, "0123456789") != "" {
		return seconds, seconds, err
	}
	first, last = seconds, seconds
	if seconds <= 0 {
		first = math.Round(seconds*1000-9) / 1000
	}
	if seconds >= 0 {
		last = math.Round(seconds*1000+9) / 1000
	}
	return first, last, err
}
