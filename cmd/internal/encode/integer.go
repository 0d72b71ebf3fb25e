package encode

// AppendInt gives what strconv gives in base 10. It is faster for short numbers, as it writes their digits in place.
func AppendInt(b []byte, number int64) []byte {
	if number < 0 {
		return appendUint(append(b, '-'), -uint64(number))
	}
	return appendUint(b, uint64(number))
}

func appendUint(b []byte, number uint64) []byte {
	short := uint32(number)
	switch {
	case number < 10:
		return append(b, digit(short, 1))
	case number < 100:
		return append(b, digit(short, 10), digit(short, 1))
	case number < 1000:
		return append(b, digit(short, 100), digit(short, 10), digit(short, 1))
	case number < 1e4:
		return append(b, digit(short, 1000), digit(short, 100), digit(short, 10), digit(short, 1))
	case number >= 1e5:
		b, short = appendUint(b, number/1e5), uint32(number%1e5)
	}
	return append(b, digit(short, 1e4), digit(short, 1000), digit(short, 100), digit(short, 10), digit(short, 1))
}

// digit is the one that counts ones, tens or another power of ten.
func digit(number, power uint32) byte { return '0' + byte(number/power%10) }
