package render

import (
	"bytes"
	"math"
	"strconv"
	"time"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// AppendFloat appends the shortest text that reads back as the same float32, or NaN, Infinity or -Infinity.
func AppendFloat(b []byte, number float32) []byte {
	switch size := math.Abs(float64(number)); {
	case size < 1<<24 && math.Float32bits(float32(int32(number))) == math.Float32bits(number):
		return strconv.AppendInt(b, int64(number), 10)
	case size >= 1e-6 && size < 1e21 || size == 0:
		return strconv.AppendFloat(b, float64(number), 'f', -1, 32)
	case number > math.MaxFloat32:
		return append(b, "Infinity"...)
	case number < -math.MaxFloat32:
		return append(b, "-Infinity"...)
	}
	return strconv.AppendFloat(b, float64(number), 'e', -1, 32)
}

func finite(number float64) bool { return math.Abs(number) <= math.MaxFloat64 }

// AppendNumber appends a numeric value.
func AppendNumber(b []byte, v *dissect.Value) []byte {
	if v.Type == tables.Float {
		return AppendFloat(b, v.Float32())
	}
	return strconv.AppendInt(b, v.Int(), 10)
}

// AppendRounded appends a number with at most so many decimals, from 0 to 4.
func AppendRounded(b []byte, number float64, decimals int) []byte {
	scale := [...]int64{1, 10, 100, 1000, 10000}[decimals]
	if !(math.Abs(number) < 1e14) {
		return strconv.AppendFloat(b, number, 'g', 7, 64)
	}
	scaled := int64(math.RoundToEven(number * float64(scale)))
	if scaled < 0 {
		b, scaled = append(b, '-'), -scaled
	}
	b = strconv.AppendInt(b, scaled/scale, 10)
	if scaled%scale == 0 {
		return b
	}
	return bytes.TrimRight(appendPadded(b, '.', scaled%scale, scale), "0")
}

// appendPadded appends a mark and then a number with as many digits as scale has zeros.
func appendPadded(b []byte, mark byte, number, scale int64) []byte {
	at := len(b)
	b = strconv.AppendInt(b, scale+number, 10)
	b[at] = mark
	return b
}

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
	b = strconv.AppendInt(b, hundredths/6000, 10)
	return appendPadded(appendPadded(b, ':', hundredths/100%60, 100), '.', hundredths%100, 100)
}

// A timeText writes capture times as RFC 3339 with microseconds, and keeps the part that changes once a second.
type timeText struct {
	second int64
	text   []byte
}

func (t *timeText) append(b []byte, unixNano int64) []byte {
	second, nanos := unixNano/1e9, unixNano%1e9
	if nanos < 0 {
		second, nanos = second-1, nanos+1e9
	}
	if second != t.second || t.text == nil {
		t.second, t.text = second, time.Unix(second, 0).UTC().AppendFormat(t.text[:0], "2006-01-02T15:04:05")
	}
	return append(appendPadded(append(b, t.text...), '.', nanos/1000, 1e6), 'Z')
}
