package cmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

// mixedArchive has, among ordinary replays, every kind of file that does not give one match and one connection.
func mixedArchive(t *testing.T) string {
	files := dt.Files{}.With("4 folder/", spectatorFolder())
	for i := range 12 {
		files[fmt.Sprint(i, ".rofl")] = shortReplay(fmt.Sprint("Player", i), float32(500+i))
	}
	whole := shortReplay("Cut", 1)
	files["0 broken.rofl"], files["6 cut.rofl"] = whole[:100], whole[:len(whole)-8]
	files["2 two.zip"] = dt.Files{"a.rofl": shortReplay("Ada", 1), "b.rofl": shortReplay("Bo", 2)}.Zip()
	files["7 player.lrf"], files["notes.txt"] = playGold("Cy", 1, 2).Lrf(), []byte("gg")
	return files.Folder(t)
}

func runOnCores(t *testing.T, cores int, args ...string) result {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	return run(t, args...)
}

func TestAllCoresGiveWhatOneGives(t *testing.T) {
	archive := mixedArchive(t)
	for _, command := range append([][]string{
		{"--all", "--brief"}, {"--all", "-c", "9"}, {"--all", "--color", "always"}, {"--all", "--where", "match > 8"}, {"--where", "level > 50"},
		{"scoreboard", "--client", "5"}, {"state", "-u", "Player9"}, {"state", "-u", "Player99"}, {"events", "--event", "kill"}, {"scoreboard", "--at", "9:00"},
		{"check"}, {"check", "--examples", "40"},
	}, commandsOverFiles...) {
		for _, format := range []string{"table", "json", "csv"} {
			args := slices.Concat(command, []string{archive, "-o", format})
			want := runOnCores(t, 1, args...)
			if got := runOnCores(t, 4, args...); got != want {
				t.Errorf("%q on four cores gives\n%+v\nand on one\n%+v", args, got, want)
			}
		}
	}
}

func TestABadFileStopsNothing(t *testing.T) {
	r := runOnCores(t, 3, "scoreboard", mixedArchive(t), "-o", "csv")
	if wantText(t, r.stdout, "Player0", "Player11"); r.status != exitTrouble || !strings.Contains(r.stderr, "0 broken.rofl: ") {
		t.Errorf("got %+v", r)
	}
}

func TestCheckOnAllCoresFindsWhatOneFinds(t *testing.T) {
	files := dt.Files{}
	for i, name := range []string{"riot-4.12-duel.lrf", "emulator-any.lrf", "riot-4.13-pairs.lrf", "emulator-any.rlp.json", "emulator-any.lrf"} {
		content, err := os.ReadFile(dt.Shared(t, "captures/"+name))
		if err != nil {
			t.Fatal(err)
		}
		files[fmt.Sprint(i, name)] = content
	}
	archive, known := files.Folder(t), filepath.Join(t.TempDir(), "known.json")
	run(t, "check", filepath.Join(archive, "1emulator-any.lrf"), "--to", "0:20", "-o", "json", "--out", known)
	for _, flags := range [][]string{{"--examples", "0"}, {"-o", "json", "--examples", "30"}, {"-o", "json", "--baseline", known}} {
		args := append([]string{"check", archive}, flags...)
		if got, want := runOnCores(t, 3, args...), runOnCores(t, 1, args...); got != want || got.status != 1 {
			t.Errorf("%q on three cores gives\n%+v\nand on one\n%+v", args, got, want)
		}
	}
}

// A failingWriter fails from its second write on.
type failingWriter struct {
	err    error
	writes int
}

func (w *failingWriter) Write(text []byte) (int, error) {
	if w.writes++; w.writes > 1 {
		return 0, w.err
	}
	return len(text), nil
}

func TestAFailedWriteEndsEveryReading(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	one := shortReplay("Ada", 1)
	archive := dt.Files{"1.rofl": one, "2.rofl": one, "3.rofl": one, "4.rofl": one, "5.rofl": one}.Folder(t)
	for err, want := range map[error]int{syscall.EPIPE: 0, syscall.ENOSPC: exitTrouble} {
		out := &failingWriter{err: err}
		if status := execute(t.Context(), []string{"scoreboard", archive}, nil, out, io.Discard); status != want || out.writes != 2 {
			t.Errorf("%v gives status %d after %d writes", err, status, out.writes)
		}
	}
}
