// Package encode turns numbers, clocks and text from the wire into the text of a table,
// JSON or CSV. Every writer uses it, so that a value reads the same in every command.
package encode

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text lets bytes of a message be written without a copy.
type Text interface{ string | []byte }

// Plain makes text from the wire safe for a terminal: what does not print is written as an escape.
func Plain(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return text
	}
	quoted := strconv.QuoteToGraphic(text)
	return quoted[1 : len(quoted)-1]
}

// AppendPlain appends what Plain gives.
func AppendPlain[T Text](b []byte, text T) []byte {
	if ordinary(text) {
		return append(b, text...)
	}
	return append(b, Plain(string(text))...)
}

// Cell makes text from the wire safe for a spreadsheet, which would take some first characters for a formula.
func Cell(text string) string {
	text = Plain(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && beginsFormula(trimmed[0]) {
		text = "'" + text
	}
	// Where a semicolon separates columns, it would begin a new cell.
	if strings.Contains(text, ";") {
		return afterSemicolon.Replace(text)
	}
	return text
}

func beginsFormula(c byte) bool { return c == '=' || c == '+' || c == '-' || c == '@' }

var afterSemicolon = strings.NewReplacer(";=", ";'=", ";+", ";'+", ";-", ";'-", ";@", ";'@")

// AppendCSVText appends what Cell gives, in quotes if it needs them.
func AppendCSVText[T Text](b []byte, text T) []byte {
	if len(text) == 0 || text[0] != ' ' && !beginsFormula(text[0]) && ordinary(text) {
		return append(b, text...)
	}
	// Cell has escaped any line break.
	cell := Cell(string(text))
	if !strings.ContainsAny(cell, `",`) {
		return append(b, cell...)
	}
	return append(append(append(b, '"'), strings.ReplaceAll(cell, `"`, `""`)...), '"')
}

// AppendJSONText appends a JSON string. Unlike encoding/json it escapes all that
// does not print, since JSON is read in terminals too. A byte that is not UTF-8 becomes U+FFFD.
func AppendJSONText[T Text](b []byte, text T) []byte {
	b = append(b, '"')
	for {
		n := ordinaryPrefix(text)
		if b, text = append(b, text[:n]...), text[n:]; len(text) == 0 {
			return append(b, '"')
		}
		r, size := utf8.DecodeRuneInString(string(text[:min(len(text), utf8.UTFMax)]))
		b, text = appendJSONRune(b, r), text[size:]
	}
}

func appendJSONRune(b []byte, r rune) []byte {
	switch {
	case r == '"' || r == '\\':
		return append(b, '\\', byte(r))
	case strconv.IsGraphic(r):
		return utf8.AppendRune(b, r)
	}
	for _, half := range utf16.AppendRune(make([]uint16, 0, 2), r) {
		b = hex.AppendEncode(append(b, `\u`...), []byte{byte(half >> 8), byte(half)})
	}
	return b
}

// AppendJSONHex appends bytes as a JSON string of hex digits.
func AppendJSONHex(b, raw []byte) []byte { return append(hex.AppendEncode(append(b, '"'), raw), '"') }

// AppendJSONKey appends a member's name and its colon. It is for the project's own names, which need no escaping.
func AppendJSONKey(b []byte, name string) []byte {
	return append(append(append(b, '"'), name...), '"', ':')
}

// ordinaryBytes print, and mean nothing special in JSON or inside a CSV cell.
var ordinaryBytes = func() (is [256]bool) {
	for c := ' '; c <= '~'; c++ {
		is[c] = !strings.ContainsRune(`"\,;`, c)
	}
	return is
}()

func ordinary[T Text](text T) bool { return ordinaryPrefix(text) == len(text) }

func ordinaryPrefix[T Text](text T) int {
	for i := range len(text) {
		if !ordinaryBytes[text[i]] {
			return i
		}
	}
	return len(text)
}
