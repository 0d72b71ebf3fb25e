package names

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the most text that Load reads from one file.
const MaxFileSize = 16 << 20

// Load adds the names in a text file, or in an emulator's Content folder or a game's DATA folder, and
// counts those that b had not been given before. It is an error if the path has no name at all.
func (b *Book) Load(path string) (added int, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	l := loader{book: b}
	if info.IsDir() {
		err = l.folder(path)
	} else {
		err = l.list(path)
	}
	if err == nil && l.full {
		err = fmt.Errorf("%s: more than %d names", path, b.limit())
	}
	return l.added, err
}

// A loader is the state of one Load.
type loader struct {
	book         *Book
	found, added int
	full         bool
}

func (l *loader) add(name string) {
	hash := hashOf(name)
	if !admissible(hash, name) {
		return
	}
	if l.found++; l.book.add(hash, name) {
		l.added++
	} else if _, has := l.book.own(hash); !has {
		l.full = true
	}
}

func (l *loader) list(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	if err := eachListed(text, l.add); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if l.found == 0 {
		return fmt.Errorf("%s: no names; a list has one name on each line", path)
	}
	return nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// eachListed takes every cell of a line for a name, so that a list saved from a spreadsheet reads as well as a plain one.
func eachListed(text string, each func(name string)) error {
	if strings.Contains(text, "\x00") {
		return errors.New("not a text file; save the list as UTF-8, with one name on each line")
	}
	number := 0
	for line := range strings.Lines(lineEnds.Replace(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		for cell := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' || r == '\t' }) {
			name := strings.TrimFunc(cell, surrounding)
			if fromFile, is := nameOfFile(name); is {
				name = fromFile
			}
			if name == "" {
				continue
			} else if !valid(name) {
				return fmt.Errorf("line %d: %+.40q is not a name, which has at most %d plain ASCII characters", number, name, MaxLength)
			}
			each(name)
		}
	}
	return nil
}

// surrounding is true of what editors put around a name: spaces, quotes, and marks that do not show.
func surrounding(r rune) bool {
	const endOfFile = 0x1A
	return r == endOfFile || unicode.In(r, unicode.White_Space, unicode.Quotation_Mark, unicode.Cf)
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, utf.BOMOverride(transform.Nop)), MaxFileSize+1))
	if len(text) > MaxFileSize {
		return "", fmt.Errorf("%s: more than %d MiB, which is too large for a file of names", path, MaxFileSize>>20)
	}
	return string(text), err
}
