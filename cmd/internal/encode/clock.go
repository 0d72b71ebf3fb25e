package encode

import (
	"math"
	"time"

	"github.com/riftcap/riftcap/dissect/match"
)

// AppendSeconds appends a moment as seconds, or absent if it is not known.
func AppendSeconds(b []byte, at match.Moment, absent string) []byte {
	if !at.Known {
		return append(b, absent...)
	}
	return AppendRounded(b, at.Seconds, 3)
}

// AppendClock appends a moment as 12:30.25, or a dash if it is not known.
func AppendClock(b []byte, at match.Moment) []byte {
	if !at.Known {
		return append(b, '-')
	}
	hundredths := int64(math.RoundToEven(max(min(at.Seconds, 1e12), -1e12)*1000)) / 10
	if hundredths < 0 {
		b, hundredths = append(b, '-'), -hundredths
	}
	b = AppendInt(b, hundredths/6000)
	return appendPadded(appendPadded(b, ':', hundredths/100%60, 100), '.', hundredths%100, 100)
}

// A TimeText writes capture times as RFC 3339 with microseconds, and keeps the part that changes once a second.
type TimeText struct {
	second int64
	text   []byte
}

// Append appends a time in UTC.
func (t *TimeText) Append(b []byte, unixNano int64) []byte {
	second, nanos := unixNano/1e9, unixNano%1e9
	if nanos < 0 {
		second, nanos = second-1, nanos+1e9
	}
	if second != t.second || t.text == nil {
		t.second, t.text = second, time.Unix(second, 0).UTC().AppendFormat(t.text[:0], "2006-01-02T15:04:05")
	}
	return append(appendPadded(append(b, t.text...), '.', nanos/1000, 1e6), 'Z')
}
