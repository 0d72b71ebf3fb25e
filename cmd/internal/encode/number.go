package encode

import (
	"math"
	"strconv"
)

// AppendFloat appends the shortest text that reads back as the same float32, or NaN, Infinity or -Infinity.
func AppendFloat(b []byte, number float32) []byte {
	switch size := math.Abs(float64(number)); {
	case size < 1<<24 && math.Float32bits(float32(int32(number))) == math.Float32bits(number):
		return AppendInt(b, int64(number))
	case size >= 1e-6 && size < 1<<24 && math.Float32bits(number)&mantissaMask != 0:
		return appendFraction(b, math.Float32bits(number))
	case size >= 1e-6 && size < 1e21 || size == 0:
		return strconv.AppendFloat(b, float64(number), 'f', -1, 32)
	case number > math.MaxFloat32:
		return append(b, "Infinity"...)
	case number < -math.MaxFloat32:
		return append(b, "-Infinity"...)
	}
	return strconv.AppendFloat(b, float64(number), 'e', -1, 32)
}

const mantissaMask = 1<<23 - 1

// appendFraction gives what strconv gives, faster, for the floats that make up most of a capture:
// those that are not whole, not tiny, and not a power of two, whose neighbours are unevenly far.
// It is Steele and White's method: write decimals until the text is nearer to this float than to any other.
func appendFraction(b []byte, bits uint32) []byte {
	if bits>>31 != 0 {
		b = append(b, '-')
	}
	// The number is fixed/one, in units of half the distance to the next float.
	point := (151 - bits>>23&0xFF) & 63
	fixed, one := uint64(bits&mantissaMask|1<<23)<<1, uint64(1)<<point
	b = append(appendUint(b, fixed>>point), '.')
	for rest, margin := fixed&(one-1), uint64(10); ; margin *= 10 {
		next := byte(rest * 10 >> point)
		if rest = rest * 10 & (one - 1); rest < margin || one-rest < margin {
			// A tie goes to the even digit.
			if 2*rest+uint64(next&1) > one {
				next++
			}
			return append(b, '0'+next)
		}
		b = append(b, '0'+next)
	}
}

// Finite is false for the numbers that JSON cannot hold.
func Finite(number float64) bool { return math.Abs(number) <= math.MaxFloat64 }

// AppendJSONFloat is AppendFloat with NaN and the infinities in quotes.
func AppendJSONFloat(b []byte, number float32) []byte {
	if Finite(float64(number)) {
		return AppendFloat(b, number)
	}
	return append(AppendFloat(append(b, '"'), number), '"')
}

// AppendRounded appends a number with at most so many decimals, from 0 to 4.
func AppendRounded(b []byte, number float64, decimals int) []byte {
	scale := [...]int64{1, 10, 100, 1000, 10000}[decimals]
	if !(math.Abs(number) < 1e14) {
		return strconv.AppendFloat(b, number, 'g', 7, 64)
	}
	if whole := int64(number); float64(whole) == number {
		return AppendInt(b, whole)
	}
	scaled := int64(math.RoundToEven(number * float64(scale)))
	if scaled < 0 {
		b, scaled = append(b, '-'), -scaled
	}
	// Division is slow, and needed only where rounding has changed the whole part.
	whole := int64(math.Abs(number))
	fraction := scaled - whole*scale
	if fraction < 0 || fraction >= scale {
		whole, fraction = scaled/scale, scaled%scale
	}
	if b = AppendInt(b, whole); fraction == 0 {
		return b
	}
	for fraction%10 == 0 {
		fraction, scale = fraction/10, scale/10
	}
	return appendPadded(b, '.', fraction, scale)
}

// appendPadded appends a mark and then a number with as many digits as scale has zeros.
func appendPadded(b []byte, mark byte, number, scale int64) []byte {
	at := len(b)
	b = AppendInt(b, scale+number)
	b[at] = mark
	return b
}
