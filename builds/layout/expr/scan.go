package expr

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word of the source. Its kind is Number, Text, Name or symbol.
type token struct {
	kind Op
	word string
}

// symbol is the kind of the operators and brackets, and of the empty token at the end.
const symbol = Op(255)

var twoLetterSymbols = []string{"&&", "||", "==", "!=", "<=", ">=", "//", ".."}

// scan gives the token that a text opens with.
func scan(rest string) token {
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case first == '"' || first == '\'':
		return token{Text, rest[:textLength(rest)]}
	case isDigit(rest, 0) || first == '.' && isDigit(rest, 1):
		return token{Number, rest[:numberLength(rest)]}
	case inName(first):
		return token{Name, rest[:len(rest)-len(strings.TrimLeftFunc(rest, inName))]}
	case len(rest) >= 2 && slices.Contains(twoLetterSymbols, rest[:2]):
		size = 2
	}
	return token{symbol, rest[:size]}
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isDigit(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

// numberLength takes in letters too, so that 5s is one faulty number, and stops at the dots of a range.
func numberLength(rest string) (n int) {
	isHex := strings.HasPrefix(rest, "0x") || strings.HasPrefix(rest, "0X")
	for ; n < len(rest) && !strings.HasPrefix(rest[n:], ".."); n++ {
		c := rest[n]
		exponentSign := (c == '+' || c == '-') && !isHex && (rest[n-1] == 'e' || rest[n-1] == 'E')
		if c >= utf8.RuneSelf || !inName(rune(c)) && c != '.' && !exponentSign {
			break
		}
	}
	return n
}

// textLength reaches to the closing quote, or to the end if there is none.
func textLength(rest string) int {
	for n := 1; n < len(rest); n++ {
		switch rest[n] {
		case rest[0]:
			return n + 1
		case '\\':
			n++
		}
	}
	return len(rest)
}

// unquote reads Go's escapes. It keeps any other backslash, and that of \b, as a regular expression needs them.
func unquote(word string) (text string, closed bool) {
	var b []byte
	for quote, rest := word[0], word[1:]; rest != ""; {
		if rest[0] == quote {
			return string(b), true
		}
		r, wide, tail, err := strconv.UnquoteChar(rest, quote)
		switch {
		case rest[0] != '\\' || err != nil || rest[1] == 'b':
			b, tail = append(b, rest[0]), rest[1:]
		case wide:
			b = utf8.AppendRune(b, r)
		default:
			b = append(b, byte(r))
		}
		rest = tail
	}
	return "", false
}

func parseNumber(word string) (float64, error) {
	if digits, isHex := strings.CutPrefix(strings.ToLower(word), "0x"); isHex {
		whole, err := strconv.ParseUint(digits, 16, 64)
		return float64(whole), err
	}
	return strconv.ParseFloat(word, 64)
}
