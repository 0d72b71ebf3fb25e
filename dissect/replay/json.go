package replay

import (
	"bytes"
	"io"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxJSON is the size of the largest JSON that describes a match. Real ones are under 32 KiB.
const MaxJSON = 1 << 20

// An object is JSON whose members are read one by one, so that one of an unexpected type costs only itself.
type object map[string]jsontext.Value

// parse gives the zero value for JSON of another type.
func parse[T any](text []byte) (value T) {
	if json.Unmarshal(text, &value, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		var none T
		return none
	}
	return value
}

// text is a string, or a number or boolean as it is written.
func (o object) text(name string) string {
	switch value := o[name]; value.Kind() {
	case '"':
		return parse[string](value)
	case '0', 't', 'f':
		return string(value)
	}
	return ""
}

func (o object) number(name string) (n float64, stated bool) {
	n, err := strconv.ParseFloat(o.text(name), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

// id is a whole number, or 0.
func (o object) id(name string) uint64 {
	if n, _ := o.number(name); n > 0 && n < 1<<53 {
		return uint64(n)
	}
	return 0
}

// textOf gives UTF-8 for text as editors and shells save it.
func textOf(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func headText(head []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	return bytes.TrimSpace(text)
}
