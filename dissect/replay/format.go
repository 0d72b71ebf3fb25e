package replay

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Format is a kind of recording.
type Format uint8

const (
	NoRecording Format = iota
	RoflFormat
	RlpFormat
	// These two are recognised only to be refused by name.
	ModernRoflFormat
	LrfFormat
)

// HeadSize is how much of a file FormatOf wants to see.
const HeadSize = 4096

// FormatOf recognises a recording by its first bytes.
func FormatOf(head []byte) Format {
	const lrfJSONAt = 8
	switch {
	case bytes.HasPrefix(head, []byte("RIOT\x00\x00")):
		return RoflFormat
	case bytes.HasPrefix(head, []byte("RIOT")):
		return ModernRoflFormat
	case len(head) > lrfJSONAt && head[lrfJSONAt-1] == 0 && head[lrfJSONAt] == '{' && bytes.HasPrefix(bytes.TrimSpace(head[lrfJSONAt+1:]), []byte(`"`)):
		return LrfFormat
	}
	text, _ := io.ReadAll(textOf(bytes.NewReader(head)))
	list, isList := bytes.CutPrefix(bytes.TrimSpace(text), []byte("["))
	if list = bytes.TrimSpace(list); isList && (len(list) == 0 || list[0] == '{' || list[0] == ']') {
		return RlpFormat
	}
	return NoRecording
}

// textOf gives UTF-8 for text as editors and shells save it.
func textOf(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
