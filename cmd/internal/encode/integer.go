package encode

import "strconv"

// AppendInt gives what strconv gives in base 10. It takes half the time for the short numbers that make up most of the output.
func AppendInt(b []byte, number int64) []byte {
	if number < 0 {
		return appendUint(append(b, '-'), -uint64(number))
	}
	return appendUint(b, uint64(number))
}

func appendUint(b []byte, number uint64) []byte {
	switch short := uint32(number); {
	case number < 10:
		return append(b, digit(short, 1))
	case number < 100:
		return append(b, digit(short, 10), digit(short, 1))
	case number < 1000:
		return append(b, digit(short, 100), digit(short, 10), digit(short, 1))
	case number < 1e4:
		return append(b, digit(short, 1000), digit(short, 100), digit(short, 10), digit(short, 1))
	case number < 1e5:
		return append(b, digit(short, 1e4), digit(short, 1000), digit(short, 100), digit(short, 10), digit(short, 1))
	}
	return strconv.AppendUint(b, number, 10)
}

// digit is the one that counts ones, tens or another power of ten.
func digit(number, power uint32) byte { return '0' + byte(number/power%10) }
