// Package pasted reads bytes that a user has copied from somewhere: it takes
// them out of their text, and finds whether they are a message, a datagram or a frame.
package pasted

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/riftcap/riftcap/dissect/enet"
)

// ErrNotHex completes a sentence about a text.
var ErrNotHex = errors.New("is not hex: write two digits for each byte, header included")

var errDumpGap = errors.New("is a line of a hex dump whose earlier lines are missing: copy the dump from offset 0000")

// maxLine has room for the largest payload, written as 0x00, for each byte.
const maxLine = 6 * enet.MaxPayload

var hexNoise = strings.NewReplacer("0x", "", "0X", "", `\x`, "", `\`, "", " ", "", "\t", "", "\u00a0", "", "\r", "", "\n", "", ":", "", ",", "", "-", "", `"`, "")

func parseHex(text string) ([]byte, error) {
	bytes, err := hex.DecodeString(hexNoise.Replace(text))
	if err != nil || len(bytes) == 0 {
		return nil, ErrNotHex
	}
	return bytes, nil
}

// ReadText reads a text that is one run of hex, however many lines it has, or else hex dumps.
func ReadText(text string, each func([]byte) error) error {
	if _, _, isDump := cutDumpLine(strings.TrimLeft(text, "\r\n")); isDump {
		_, err := ReadLines(strings.NewReader(text), each)
		return err
	}
	bytes, err := parseHex(text)
	if err != nil {
		return fmt.Errorf("the message %w", err)
	}
	return each(bytes)
}

// ReadLines reads a run of hex on each line, and hex dumps, which take several. It goes on past
// a line that is neither. If any were skipped, it counts them, and the error names the first.
func ReadLines(in io.Reader, each func([]byte) error) (skipped int, err error) {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	r := lineReader{each: each}
	for r.err == nil && lines.Scan() {
		// A carriage return alone ends a line too.
		for line := range strings.SplitSeq(lines.Text(), "\r") {
			r.take(line)
		}
	}
	switch r.handOn(); {
	case r.err != nil:
		return 0, r.err
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return 0, fmt.Errorf("line %d is longer than the limit of %d MiB; all before it was read", r.number+1, maxLine>>20)
	case lines.Err() != nil:
		return 0, lines.Err()
	}
	return r.skipped, r.firstFault
}

type lineReader struct {
	each func([]byte) error
	// open has the bytes of the lines so far, where more may follow.
	open            []byte
	number, skipped int
	firstFault, err error
}

func (r *lineReader) take(line string) {
	r.number++
	if offset, bytes, isDump := cutDumpLine(line); isDump && r.takeDump(offset, bytes) {
		return
	}
	text, _, _ := strings.Cut(line, "#")
	if text = strings.TrimSpace(text); text == "" {
		r.handOn()
		return
	}
	bytes, err := parseHex(text)
	// Wireshark's escaped string has its lines in quotes, and a backslash after all but the last.
	if err != nil || !strings.HasPrefix(text, `"`) {
		r.handOn()
	}
	if r.open = append(r.open, bytes...); err != nil {
		r.skip(err)
	} else if !strings.HasSuffix(text, `\`) {
		r.handOn()
	}
}

// takeDump says false for a line that only looks like a dump's, such as a message with two spaces after its first bytes.
func (r *lineReader) takeDump(offset int, bytes []byte) bool {
	const likelyOffsets = 0x1000
	if offset != len(r.open) {
		r.handOn()
	}
	switch {
	case offset == len(r.open):
		if r.open = append(r.open, bytes...); len(bytes) < dumpWidth {
			r.handOn()
		}
	case offset < likelyOffsets:
		r.skip(errDumpGap)
	default:
		return false
	}
	return true
}

func (r *lineReader) skip(fault error) {
	if r.skipped++; r.skipped == 1 {
		r.firstFault = fmt.Errorf("line %d %w", r.number, fault)
	}
}

func (r *lineReader) handOn() {
	if len(r.open) > 0 && r.err == nil {
		r.err = r.each(r.open)
	}
	r.open = nil
}

// dumpWidth is how many bytes a full line of a hex dump has.
const dumpWidth = 16

var plainSpaces = strings.NewReplacer("\u00a0", " ", "\t", "   ")

// cutDumpLine reads a line of a hex dump: an offset, up to 16 bytes, and perhaps the same bytes as text.
func cutDumpLine(line string) (offset int, bytes []byte, isDump bool) {
	line = plainSpaces.Replace(line)
	word, rest, _ := strings.Cut(strings.TrimLeft(line, " "), " ")
	word, colon := strings.CutSuffix(strings.TrimPrefix(word, "0x"), ":")
	number, err := strconv.ParseUint(word, 16, 24)
	if err != nil || len(word) < 4 || !colon && !strings.HasPrefix(rest, " ") {
		return 0, nil, false
	}
	// Wireshark may put two spaces after the eighth byte. tcpdump and xxd, which have the colon, put them only before the text.
	beforeText, group := "   ", 1
	if colon {
		beforeText, group = "  ", 2
	}
	rest, _, _ = strings.Cut(strings.TrimLeft(rest, " "), beforeText)
	for digits := range strings.FieldsSeq(rest) {
		if len(bytes) >= dumpWidth || digits[0] == '#' {
			break
		}
		if bytes, err = hex.AppendDecode(bytes, []byte(digits)); err != nil || len(digits) > 2*group {
			return 0, nil, false
		}
	}
	return int(number), bytes, len(bytes) > 0
}
