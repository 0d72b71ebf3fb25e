package cmd

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
)

func spectatorFolder() dt.Files {
	c := dt.New().Client("4.13.0.265", 1)
	return dt.SpectatorFolder(replay.Segment{ID: 1, Data: dt.Records(1,
		c.Message(builds.VersionSync, 0, c.Body(builds.VersionSync, dt.Fields{"text": []byte("Version 4.13.0.265")})),
		c.Message(builds.LevelUp, 0x40000019, []byte{7, 1}))})
}

func TestFolderAsInput(t *testing.T) {
	folder := dt.Files{"notes.txt": []byte("gg"), "b.zip": spectatorFolder().Zip()}.With("a/", spectatorFolder()).Folder(t)
	r := run(t, folder, "-m", "LevelUp", "--json")
	if r.status != 0 || !strings.Contains(r.stdout, `"match":2`) || strings.Count(r.stdout, "\n") != 2 || !strings.Contains(r.stderr, "passed over 1 file") {
		t.Errorf("got %+v", r)
	}
}

func TestCutZip(t *testing.T) {
	whole := dt.Files{"a.rofl": shortReplay("Ada", 1), "b.rofl": shortReplay("Bo", 2), "c.rofl": shortReplay("Cy", 3)}.Zip()
	cut, _, _ := bytes.Cut(whole, []byte("c.rofl"))
	r := run(t, "scoreboard", filepath.Join(dt.Files{"x.zip": cut}.Folder(t), "x.zip"), "-o", "csv")
	if wantText(t, r.stdout, "Ada", "Bo", "x.zip/b.rofl"); r.status != exitTrouble || !strings.Contains(r.stderr, "x.zip: the zip is cut off") {
		t.Errorf("got %+v", r)
	}
}

func TestLaunchKey(t *testing.T) {
	keyless := spectatorFolder().With("", dt.Files{"meta.json": nil})
	numberless := keyless.With("", dt.Files{"info.json": fmt.Appendf(nil, `{"encryptionKey": %q}`, dt.LaunchKey())})
	watching := dt.New().Client("4.13.0.265", 1)
	watching.Key = dt.OtherKey
	watching.Connect()
	watching.Send(builds.LevelUp, 0x40000019, []byte{7, 1})
	game := fmt.Sprint(dt.GameID)
	for _, args := range [][]string{
		{keyless.Folder(t), "-k", dt.LaunchKey(), "--game", game},
		{keyless.Folder(t), "-k", dt.LaunchKey() + ":" + game},
		{numberless.Folder(t), "--game", game},
		{watching.File(t), "-k", dt.LaunchKey(), "--game", game},
	} {
		if out := succeed(t, append(args, "-m", "LevelUp")...); !strings.Contains(out, "LevelUp") {
			t.Errorf("%q gave %q", args, out)
		}
	}
}

func TestAdviceFitsTheFile(t *testing.T) {
	folder := spectatorFolder()
	for advice, file := range map[string][]byte{
		"editcap":                 []byte("snoop\x00\x00\x00"),
		"unpack it":               []byte("7z\xbc\xaf\x27\x1c"),
		"the folder that it is":   folder["meta.json"],
		"give its key with --key": folder["1.chunk"],
		"meta.json beside them":   folder.With("", dt.Files{"meta.json": nil}).Zip(),
		"--game":                  folder.With("", dt.Files{"meta.json": fmt.Appendf(nil, `{"encryptionKey": %q}`, dt.LaunchKey())}).Zip(),
		"it is text":              []byte("some notes"),
	} {
		r := run(t, filepath.Join(dt.Files{"input": file}.Folder(t), "input"))
		if r.status != exitTrouble || !strings.Contains(r.stderr, advice) || advice != "editcap" && strings.Contains(r.stderr, "editcap") {
			t.Errorf("%s: got %+v", advice, r)
		}
	}
}
