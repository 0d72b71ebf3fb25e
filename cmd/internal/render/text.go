// Package render writes events as an annotated table, JSON lines or CSV. Its
// writers append to one buffer and allocate nothing for a value. The views
// share its forms of numbers, clocks, units and text.
package render

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Plain makes text from the wire safe for a terminal: what does not print is written as an escape.
func Plain(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return text
	}
	quoted := strconv.QuoteToGraphic(text)
	return quoted[1 : len(quoted)-1]
}

// Cell makes text from the wire safe for a spreadsheet, which would take some first characters for a formula.
func Cell(text string) string {
	text = Plain(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		text = "'" + text
	}
	// Where a semicolon separates columns, it would begin a new cell.
	return afterSemicolon.Replace(text)
}

var afterSemicolon = strings.NewReplacer(";=", ";'=", ";+", ";'+", ";-", ";'-", ";@", ";'@")

func appendCSVText(b []byte, text string) []byte {
	if text == "" {
		return b
	}
	if text = Cell(text); !strings.ContainsAny(text, `",`) {
		return append(b, text...)
	}
	out := bytes.NewBuffer(b)
	// Writing to a bytes.Buffer does not fail.
	_ = csv.NewWriter(out).WriteAll([][]string{{text}})
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// AppendJSONText appends a JSON string. Unlike encoding/json it escapes all that
// does not print, since JSON is read in terminals too. A byte that is not UTF-8 becomes U+FFFD.
func AppendJSONText(b []byte, text string) []byte {
	b = append(b, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case strconv.IsGraphic(r):
			b = utf8.AppendRune(b, r)
		default:
			for _, half := range utf16.AppendRune(nil, r) {
				b = fmt.Appendf(b, `\u%04x`, half)
			}
		}
	}
	return append(b, '"')
}
