package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

func savedAs(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "known.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// matchWith is a faultless joining, and then some messages whose bodies have a number of bytes.
func matchWith(t *testing.T, bodies map[string]int) string {
	const champion = 0x40000001
	c := dt.New().Client("4.20.0.315", 50000)
	c.Handshake()
	c.Say(c.Joining("CLASSIC", champion)...)
	for _, m := range builds.Messages() {
		if size, wanted := bodies[m.Name]; wanted {
			c.Send(m, champion, make([]byte, size))
		}
	}
	return c.File(t)
}

// The files in testdata/baselines are what releases have written. They must never be changed.
func TestStoredBaselinesStillOpen(t *testing.T) {
	const oldRules = "sync-order,penetration-share,stats-no-champion,clock-pace"
	for name, loose := range map[string]bool{"version1.json": false, "unversioned.json": true} {
		r := run(t, "check", dt.Duel(), "--only", oldRules, "--baseline", filepath.Join("testdata", "baselines", name))
		if r.status != 0 || r.stdout != "" || !strings.Contains(r.stderr, "4 errors, 0 warnings, 0 notes, 0 of them new") ||
			strings.Contains(r.stderr, "only some examples") != loose || strings.Contains(r.stderr, "gone") {
			t.Errorf("%s: exit status %d\n%s%s", name, r.status, r.stdout, r.stderr)
		}
	}
}

func TestBaselineFailsOnlyOnWhatIsNew(t *testing.T) {
	// With one example, most of what is known is in no example.
	known := map[string]int{"Damage": 1, "GoldGained": 1, "CameraAck": 2}
	baseline := savedAs(t, run(t, "check", matchWith(t, known), "--json", "--examples", "1").stdout)
	for _, c := range []struct {
		name           string
		bodies         map[string]int
		status         int
		stdout, stderr string
	}{
		{"the same", known, 0, "", "0 of them new"},
		{"another message", map[string]int{"Damage": 1, "LevelUp": 1}, exitFindings, "error message-length, 2 times, new in LevelUp\n", "1 of them new"},
		{"worse", map[string]int{"CameraAck": 0}, exitFindings, "new in CameraAck", ""},
		{"milder", map[string]int{"GoldGained": 99}, 0, "", "gone since the baseline: message-length in CameraAck, Damage\n"},
		{"a new warning", map[string]int{"Damage": 1, "LevelUp": 3}, 0, "warning message-length, 2 times, new in LevelUp\n", "1 of them new"},
		{"mended", nil, 0, "", "message-length in CameraAck, Damage, GoldGained"},
	} {
		r := run(t, "check", matchWith(t, c.bodies), "--baseline", baseline)
		if r.status != c.status || !strings.Contains(r.stdout, c.stdout) || c.stdout == "" && r.stdout != "" || strings.Contains(r.stdout, "Damage") || !strings.Contains(r.stderr, c.stderr) {
			t.Errorf("%s: exit status %d\n%s%s", c.name, r.status, r.stdout, r.stderr)
		}
	}

	// The JSON of a comparison has all findings, and so serves as the next baseline.
	next := matchWith(t, map[string]int{"Damage": 1, "LevelUp": 1})
	compared := run(t, "check", next, "--baseline", baseline, "--json").stdout
	if !strings.Contains(compared, `{"message":"LevelUp","field":null,"severity":"error","count":1,"new":true}`) {
		t.Errorf("the new subject is not marked in %s", compared)
	}
	succeed(t, "check", next, "--baseline", savedAs(t, compared))
}

func TestBaselineTellsFieldsApart(t *testing.T) {
	baseline := savedAs(t, run(t, "check", dt.Duel(), "--only", "penetration-share", "-F", "percentArmorPen", "--json").stdout)
	r := run(t, "check", dt.Duel(), "--only", "penetration-share", "--baseline", baseline)
	if r.status != exitFindings || !strings.Contains(r.stdout, "Replication.percentMagicPen") || strings.Contains(r.stdout, "percentArmorPen") {
		t.Errorf("exit status %d\n%s", r.status, r.stdout)
	}
}

func TestBaselinesAsPeopleSaveThem(t *testing.T) {
	input := matchWith(t, map[string]int{"Damage": 1, "UnitDied": 0, "ChampionStats": 4})
	lines := run(t, "check", input, "--json").stdout
	if strings.Count(lines, "\n") < 2 {
		t.Fatalf("too few findings: %s", lines)
	}
	crlf := strings.ReplaceAll(lines, "\n", "\r\n")
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for name, text := range map[string]string{
		"CRLF": crlf, "a byte order mark": "\ufeff" + lines, "PowerShell": utf16(crlf),
		"jq":    strings.ReplaceAll(lines, `,"`, ",\n  \""),
		"jq -s": "[\n" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",\n") + "\n]\n",
		"live":  runWithInput(t, readFileText(t, input), "check", "-", "--json").stdout,
	} {
		if r := run(t, "check", input, "--baseline", savedAs(t, text)); r.status != 0 || r.stdout != "" {
			t.Errorf("%s: exit status %d\n%s%s", name, r.status, r.stdout, r.stderr)
		}
	}
	for _, empty := range []string{"", "\r\n", "\xff\xfe", "[]\n"} {
		baseline := savedAs(t, empty)
		if faulty, clean := run(t, "check", input, "--baseline", baseline), run(t, "check", matchWith(t, nil), "--baseline", baseline); faulty.status != exitFindings || clean.status != 0 {
			t.Errorf("%q: exit statuses %d and %d", empty, faulty.status, clean.status)
		}
	}
	for text, cause := range map[string]string{
		`{"version":2,"rule":{"name":"x"}}`:                                             "version 2 of the format",
		lines + lines[:40]:                                                              "is not the JSON",
		"\n\n" + run(t, "check", input).stdout:                                          "line 3: it is not the JSON",
		succeed(t, "check", "--list", "--json"):                                         "not a finding",
		succeed(t, "summary", input, "--json"):                                          "not a finding",
		`{"version":1,"rule":"x","count":1}`:                                            "does not say where",
		strings.Replace(lines, `null,"severity":"error"`, `null,"severity":"fatal"`, 1): `"fatal" is not a severity`,
	} {
		if r := run(t, "check", input, "--baseline", savedAs(t, text)); r.status != exitTrouble || r.stdout != "" || !strings.Contains(r.stderr, cause) {
			t.Errorf("exit status %d, and %q lacks %q", r.status, r.stderr, cause)
		}
	}
}

func readFileText(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
