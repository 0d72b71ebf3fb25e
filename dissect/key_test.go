package dissect_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

const otherKeyHex = "72696674636170207465737420" + "6b6579"

func fits(t *testing.T, keys []dissect.Key) (found bool) {
	t.Helper()
	c := dt.New().Client("4.20.0.315", 1)
	c.Key = dt.OtherKey
	c.Connect()
	d := dissect.Dissector{Keys: keys}
	d.Subscribe(dissect.Subscriber{OnOpen: func(c *dissect.Connection) { found = c.Key == dissect.KeyGiven }})
	if _, err := d.Read(t.Context(), dissect.File(c.File(t))); err != nil {
		t.Fatal(err)
	}
	return found
}

func TestKeysAsPeoplePasteThem(t *testing.T) {
	for _, text := range []string{
		dt.OtherKey, strings.TrimRight(dt.OtherKey, "="), " " + dt.OtherKey + "\r\n", `"` + dt.OtherKey + `"`,
		otherKeyHex, strings.ToUpper(otherKeyHex), "0x" + otherKeyHex, fmt.Sprintf("% x", "riftcap test key"), "riftcap test key",
	} {
		key, err := dissect.ParseKey(text)
		if err != nil || !fits(t, []dissect.Key{key}) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestKeyFiles(t *testing.T) {
	lines := "# player 1\r\n" + dt.PublishedKey + "\r\n\r\n" + dt.OtherKey + "  # player 2"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)
	for name, text := range map[string]string{
		"CRLF": lines, "BOM": "\ufeff" + dt.OtherKey, "UTF-16": utf16, "CR": strings.ReplaceAll(lines, "\n", ""),
		"a brace in a comment":  "# {draft}\n" + dt.OtherKey,
		"a block comment first": "/* my server */\n{\"players\": [{\"blowfishKey\": \"" + dt.OtherKey + "\"}]}",
		"Windows-1252":          "// caf\xe9\r\n{\"players\": [{\"name\": \"Ren\xe9\", /* \x96 */ \"blowfishKey\": \"" + dt.OtherKey + "\"}]}",
		"GameInfo.json": "\ufeff{\"players\": [{\"blowfishKey\": \"" + dt.PublishedKey + "\", \"runes\": {\n// a comment\n\"1\": 5245,}},\n" +
			"{\"playerId\": -1}, {\"blowfishKey\": \"" + dt.OtherKey + "\"}]} // the end",
	} {
		keys, err := dissect.ReadKeys(strings.NewReader(text))
		if err != nil || !fits(t, keys) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadKeysAreNamedAndNotRepeated(t *testing.T) {
	const secret = "c2VjcmV0*2VjcmV0c2VjcmV0"
	for text, want := range map[string]string{
		"":                                    "no key",
		dt.OtherKey + "\n" + secret:           "line 2",
		`{"players": [` + secret:              "not valid JSON",
		`{"players": []}`:                     "no key",
		strings.Repeat("#\n", 1<<20):          "limit",
		strings.Repeat("[", 500000):           "line 1",
		"{" + strings.Repeat(`"a":{`, 200000): "not valid JSON",
		`{"players": [{"blowfishKey": "` + secret + `"}]}`: "player 1",
	} {
		if _, err := dissect.ReadKeys(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret[:8]) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadKeys(f *testing.F) {
	f.Add(dt.OtherKey + "\n#\n" + otherKeyHex)
	f.Add(`{"players":[{"blowfishKey":"` + dt.OtherKey + `"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if keys, err := dissect.ReadKeys(strings.NewReader(text)); (err == nil) == (len(keys) == 0) {
			t.Errorf("%d keys and error %v", len(keys), err)
		}
	})
}
