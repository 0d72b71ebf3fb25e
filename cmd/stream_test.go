package cmd

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

const firstChampion = 0x40000001

// withPlayers is a match in which each player's champion is sent its gold and its name as a tally.
func withPlayers(players ...string) *dt.Client {
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	for i, player := range players {
		id := uint32(firstChampion + i)
		c.Champion(id, "Ezreal", player, tables.Blue, 0)
		c.Replicate(1, dt.Entry(id, dt.Run(0, 1, dt.Measured(475))))
		c.Send(builds.ChampionStats, id, dt.Tallies(tables.ClassicTallies, dt.Fields{"name": []byte(player)}))
	}
	return c
}

func TestNamesFromTheWireStayText(t *testing.T) {
	names := []string{"\x1b[2J", "a\nb\rc", "\u009b31m", "\xff\xfe", "\u202eevil", `"a",\b`, "=1+1", " @SUM(A1)", "-2", "+x", "\t=1", "a;=1"}
	file := withPlayers(names...).File(t)
	for _, format := range []string{"table", "json", "csv"} {
		out := succeed(t, file, "--all", "-o", format)
		if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
			t.Errorf("%s has something that does not print", format)
		}
	}
	for i, record := range dt.ParseLines[struct{ Units []struct{ Player string } }](t, succeed(t, file, "--json", "-m", "Replication")) {
		if got, want := record.Units[0].Player, string([]rune(names[i])); got != want {
			t.Errorf("JSON has %q, not %q", got, want)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(succeed(t, file, "--all", "-o", "csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range slices.Concat(rows...) {
		for part := range strings.SplitSeq(cell, ";") {
			if strings.IndexAny(strings.TrimSpace(part), "=+-@") == 0 {
				t.Errorf("the cell %q is a formula", cell)
			}
		}
	}
}

func TestColumnsLineUp(t *testing.T) {
	out := succeed(t, withPlayers("Ada", "Zoë Þórsdóttir", "Zoe\u0308", "페이커李相赫").File(t), "-F", "gold")
	for line := range strings.Lines(out) {
		if width := displaywidth.String(strings.TrimSuffix(strings.TrimSpace("|"+line), "     CHANGE")); width != 107 {
			t.Errorf("the value ends at %d in %q", width, line)
		}
	}
}

func TestColorOnlyAddsSequences(t *testing.T) {
	colored, plain := succeed(t, dt.Duel(), "-c", "300", "--color", "always"), succeed(t, dt.Duel(), "-c", "300")
	var stripped strings.Builder
	for i, part := range strings.Split(colored, "\x1b[") {
		if i > 0 {
			_, part, _ = strings.Cut(part, "m")
		}
		stripped.WriteString(part)
	}
	if stripped.String() != plain || colored == plain {
		t.Error("the coloured table is not the plain one with colours")
	}
}

func TestFloatsInEveryFormat(t *testing.T) {
	want := []string{"NaN", "Infinity", "-Infinity", "-0", "0.1", "16777216", "123456790", "3.4028235e+38", "1e-45"}
	c := withPlayers("Ada")
	for _, text := range want {
		number, _ := strconv.ParseFloat(text, 32)
		c.Replicate(2, dt.Entry(firstChampion, dt.Run(0, 2, dt.Measured(float32(number)))))
	}
	file := c.File(t)
	lines := func(format string) []string {
		all := strings.Split(strings.TrimSpace(succeed(t, file, "-F", "totalGold", "-o", format)), "\n")
		return all[len(all)-len(want):]
	}
	inJSON, inCSV, inTable := lines("json"), lines("csv"), lines("table")
	for i, text := range want {
		member := `"totalGold":` + text + "}"
		if number, _ := strconv.ParseFloat(text, 64); math.IsNaN(number) || math.IsInf(number, 0) {
			member = `"totalGold":"` + text + `"}`
		}
		if !json.Valid([]byte(inJSON[i])) || !strings.Contains(inJSON[i], member) || !strings.HasSuffix(inCSV[i], ","+text) || !slices.Contains(strings.Fields(inTable[i]), text) {
			t.Errorf("%s:\n%s\n%s\n%s", text, inJSON[i], inCSV[i], inTable[i])
		}
	}
}

func writeFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRotatedCaptureIsOneCapture(t *testing.T) {
	c := withPlayers("Ada", "Bo")
	want := succeed(t, c.File(t), "--json")
	var files []string
	for part := range slices.Chunk(c.Datagrams, 4) {
		files = append(files, (&dt.Capture{Datagrams: part}).File(t))
	}
	var named string
	for line := range strings.Lines(want) {
		frame := dt.ParseLines[struct{ Frame int }](t, line)[0].Frame
		named += fmt.Sprintf(`{"file":%q,%s`, files[(frame-1)/4], line[1:])
	}
	if got := succeed(t, append(files, "--json")...); got != named {
		t.Errorf("got\n%s\nwant\n%s", got, named)
	}
	if got := runWithInput(t, string(c.Pcap()), "-", "--json"); got.stdout != want {
		t.Errorf("from standard input: %s", got.stderr)
	}
}

func TestBadInputIsOneSentenceAndStatus2(t *testing.T) {
	match := withPlayers("Ada").Pcap()
	locked := dt.New().Client("4.20.0.315", 1)
	locked.Key = dt.OtherKey
	locked.Join("CLASSIC")
	later := dt.New().Client("5.1.0.200", 1)
	later.Connect()
	noise := dt.New()
	noise.Add(netip.MustParseAddrPort("192.0.2.1:53"), netip.MustParseAddrPort("192.0.2.2:53"), []byte("not the game"))
	const linkTypeAt, firstPacketAt = 20, 24
	otherLink := slices.Concat(match[:linkTypeAt], dt.U32(147), match[firstPacketAt:])
	for name, test := range map[string]struct {
		file    []byte
		printed bool
		want    string
	}{
		"empty":             {nil, false, "it is empty"},
		"another kind":      {[]byte("GIF89a, and so on"), false, "not a pcap"},
		"no packets":        {match[:firstPacketAt], false, "no packets"},
		"cut":               {match[:len(match)-10], true, "cut off after packet"},
		"corrupt":           {slices.Concat(match, bytes.Repeat([]byte{0xEE}, 64)), true, "corrupt"},
		"snapshot length":   {snapped(match, 300), true, "tcpdump -s 0"},
		"all cut":           {snapped(match, 44), false, "tcpdump -s 0"},
		"unknown link type": {otherLink, false, "link type 147"},
		"no game":           {noise.Pcap(), false, "no game traffic"},
		"no key":            {locked.Pcap(), false, "GameInfo.json"},
		"no tables":         {later.Pcap(), false, "no tables"},
	} {
		r := run(t, writeFile(t, "input", test.file), "--quiet")
		if r.status != exitTrouble || strings.Contains(r.stdout, "475") != test.printed || strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stderr, test.want) {
			t.Errorf("%s: status %d, %d bytes printed, %q", name, r.status, len(r.stdout), r.stderr)
		}
	}
}

// snapped cuts a little-endian pcap's packets to a length.
func snapped(pcap []byte, length int) []byte {
	const fileHeader, packetHeader = 24, 16
	out := slices.Clone(pcap[:fileHeader])
	for rest := pcap[fileHeader:]; len(rest) > 0; {
		size := int(rest[8]) | int(rest[9])<<8
		kept := min(size, length)
		out = slices.Concat(out, rest[:8], dt.U32(uint32(kept)), rest[12:packetHeader+kept])
		rest = rest[packetHeader+size:]
	}
	return out
}

func TestKeysNeverAppear(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	c.Key = dt.OtherKey
	file := c.Join("CLASSIC").File(t)
	for _, args := range [][]string{
		{file, "--key", dt.OtherKey, "--all", "-x"},
		{"summary", file, "--key", dt.OtherKey},
		{file, dt.OtherKey},
		{dt.OtherKey, file},
		{file, "--key-file", dt.OtherKey},
		{file, "--key", dt.OtherKey + "!"},
		{file, "-b", dt.OtherKey},
		{file, "-c" + dt.OtherKey},
		{file, "-key", dt.OtherKey},
		{file, "-key=" + dt.OtherKey},
		{file, "--count=" + dt.OtherKey},
		{file, "--key", "127.0.0.1 5119 " + dt.OtherKey + " 1"},
	} {
		if r := run(t, args...); strings.Contains(r.stdout+r.stderr, dt.OtherKey[:20]) {
			t.Errorf("%q: %s", args, r.stderr)
		}
	}
}

func TestKeyFromTheEnvironment(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	c.Key = dt.OtherKey
	c.Join("CLASSIC").Send(builds.LevelCap, firstChampion, []byte{6})
	t.Setenv(keyVariable, dt.PublishedKey+","+dt.OtherKey)
	if out := succeed(t, c.File(t)); !strings.Contains(out, "LevelCap") {
		t.Errorf("got %q", out)
	}
}

func TestDecodeTakesAnyLineEnding(t *testing.T) {
	for _, text := range []string{"3f190000400601\n3f190000400701", "\ufeff3f190000400601\r\n3f190000400701\r\n", "3f190000400601\r3f190000400701\r"} {
		if r := runWithInput(t, text, "decode", "--json"); r.status != 0 || !strings.Contains(r.stdout, `"level":6`) || !strings.Contains(r.stdout, `"level":7`) {
			t.Errorf("%q: %s%s", text, r.stdout, r.stderr)
		}
	}
}
