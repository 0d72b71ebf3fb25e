package cmd

import (
	"os"
	"strings"
	"testing"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

func TestOutGivesWhatStdoutGets(t *testing.T) {
	file := withPlayers("Adä").File(t)
	for _, args := range [][]string{
		{file}, {file, "--json", "--from", "99:00"}, {"summary", file}, {"report", file}, {"check", "--list"}, {"tables"}, {"decode", "3f190000400601"}, {"completion", "powershell"},
	} {
		out := writeFile(t, "out", []byte(strings.Repeat("longer than the new output\n", 10_000)))
		if printed := succeed(t, append(args, "--out", out)...); printed != "" || contents(t, out) != succeed(t, args...) {
			t.Errorf("%q: the file differs, or %d bytes were printed", args, len(printed))
		}
	}
}

func TestOutDestroysNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	capture := string(withPlayers("Ada").Pcap())
	files := map[string]string{"a.pcap": capture, "b.pcap": capture, "keys": dt.OtherKey, "old.txt": "kept", "c.rlp.json": "[]"}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Link("old.txt", "link"); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"a.pcap --out ./a.pcap", "--out a.pcap b.pcap", "a.pcap --out c.rlp.json", "a.pcap *.txt --out link", "a.pcap --key-file keys --out keys",
		"a.pcap -w new --out new", "new --out new", "missing --out old.txt", "a.pcap -m Nonesuch --out new",
	} {
		if r := run(t, strings.Fields(line)...); r.status != exitTrouble {
			t.Errorf("%s: status %d", line, r.status)
		}
		for name, text := range files {
			if contents(t, name) != text {
				t.Fatalf("%s changed %s", line, name)
			}
		}
		if _, err := os.Stat("new"); err == nil {
			t.Fatalf("%s left a file", line)
		}
	}
}
