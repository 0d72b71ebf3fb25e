package cmd

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
)

func contents(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// savedDuel is what -w makes of the repository's capture.
func savedDuel(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "saved.pcap")
	succeed(t, "summary", dt.Duel(), "-w", path)
	return contents(t, path)
}

// awaitSize waits until a file has a size. The process's watchdog is longer.
func awaitSize(t testing.TB, path string, size int) {
	t.Helper()
	for range 3000 {
		if info, err := os.Stat(path); err == nil && info.Size() == int64(size) {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatalf("%s never reached %d bytes", filepath.Base(path), size)
}

func (p *process) wantTrouble(t testing.TB, text string) {
	t.Helper()
	_, _ = io.Copy(io.Discard, p.stdout)
	said, _ := io.ReadAll(p.stderr)
	if _ = p.Wait(); p.ProcessState.ExitCode() != exitTrouble || !strings.Contains(string(said), text) {
		t.Errorf("%v: %s", p.ProcessState, said)
	}
}

const fullDisk = "ulimit -f 1"

func TestFailedSaveIsReportedAfterCount(t *testing.T) {
	startUnder(t, fullDisk, dt.Duel(), "-c", "5", "-w", filepath.Join(t.TempDir(), "saved")).wantTrouble(t, "could not be saved")
}

func TestFailedSaveIsReportedAtOnceAndAfterInterrupt(t *testing.T) {
	p := startUnder(t, fullDisk, "-", "-q", "-w", filepath.Join(t.TempDir(), "saved"))
	_, _ = p.stdin.Write(withPlayers("Ada").Pcap())
	if said, _ := p.stderr.ReadString('\n'); !strings.Contains(said, "nothing more is being saved") {
		t.Errorf("got %q", said)
	}
	_ = p.Process.Signal(os.Interrupt)
	p.wantTrouble(t, "could not be saved")
}

func TestFaultyInputIsReportedHoweverTheRunEnds(t *testing.T) {
	bad := writeFile(t, "bad", []byte("GIF89a, and so on"))
	if r := run(t, bad, dt.Duel(), "-c", "1"); r.status != exitTrouble || !strings.Contains(r.stderr, bad) || strings.Contains(r.stderr, "cancel") {
		t.Errorf("after -c: status %d, %q", r.status, r.stderr)
	}

	p := start(t, bad, "-")
	_, _ = p.stdin.Write(withPlayers("Ada").Pcap())
	_, _ = p.stdout.ReadString('\n')
	_ = p.Process.Signal(os.Interrupt)
	p.wantTrouble(t, bad)

	p = start(t, bad, dt.Duel())
	_ = p.stdoutPipe.Close()
	p.wantTrouble(t, bad)
}

func TestFaultPastTheLastWantedMessageIsNotReported(t *testing.T) {
	c := withPlayers("Ada")
	for i := range 1500 {
		c.Wait(10 * time.Millisecond)
		c.Sync(float32(i) / 100)
	}
	// It is so small that the reader meets the cut before anything is printed.
	whole := c.Pcap()
	cut := writeFile(t, "cut", whole[:len(whole)-3])
	for _, args := range [][]string{{cut, "-c", "1"}, {cut, "--frame", "20"}, {c.File(t), cut, "-c", "1"}} {
		says(t, succeed(t, append(args, "-m", "ClockSync")...), "elapsed")
	}
	if r := run(t, cut, "-c", "9999"); r.status != exitTrouble {
		t.Errorf("a count that is not reached gives status %d", r.status)
	}
}

func TestSavingAReplaySaysThatItCannot(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	folder := dt.SpectatorFolder(replay.Segment{ID: 1, Data: dt.Records(1, c.Message(builds.LevelUp, firstChampion, []byte{7, 1}))}).Folder(t)
	says(t, run(t, folder, "-b", "4.20", "-w", filepath.Join(t.TempDir(), "saved")).stderr, "nothing of it is saved")
}

func TestSavingDoesNotDependOnTheOutputsReader(t *testing.T) {
	want := savedDuel(t)
	stalled, left := filepath.Join(t.TempDir(), "stalled"), filepath.Join(t.TempDir(), "left")
	p := start(t, "-", "--all", "--json", "-w", stalled)
	go func() { _, _ = io.WriteString(p.stdin, want) }()
	awaitSize(t, stalled, len(want))
	_ = p.stdin.Close()
	if printed, _ := io.ReadAll(p.stdout); strings.Count(string(printed), "\n") != strings.Count(succeed(t, stalled, "--all", "--json"), "\n") {
		t.Error("the output lost messages while it was stalled")
	}
	p.finish(t)

	p = start(t, dt.Duel(), "--all", "-w", left)
	_ = p.stdoutPipe.Close()
	if p.finish(t); contents(t, left) != want {
		t.Error("the saved capture ends where the reader left")
	}
}

func TestSignalsKeepTheViewAndTheCounts(t *testing.T) {
	input := withPlayers("Ada").Pcap()
	whole := filepath.Join(t.TempDir(), "whole")
	runWithInput(t, string(input), "-", "-w", whole)
	for _, sent := range []os.Signal{syscall.SIGHUP, syscall.SIGTERM, os.Interrupt} {
		saved := filepath.Join(t.TempDir(), "saved")
		p := start(t, "scoreboard", "-", "-w", saved)
		_, _ = p.stdin.Write(input)
		awaitSize(t, saved, len(contents(t, whole)))
		// The last stands in where the tests run under nohup.
		for _, signal := range []os.Signal{sent, sent, syscall.SIGTERM} {
			_ = p.Process.Signal(signal)
			time.Sleep(time.Millisecond)
		}
		view, _ := io.ReadAll(p.stdout)
		if said := p.finish(t); !strings.Contains(string(view), "Ada") || !strings.Contains(said, "1 connection") {
			t.Errorf("%v: %q and %q", sent, view, said)
		}
	}
}

func TestMisplacedKeysAreNotRepeated(t *testing.T) {
	file, random := withPlayers("Ada").File(t), rand.NewChaCha8([32]byte{})
	t.Chdir(t.TempDir())
	for range 4 {
		raw, launch := make([]byte, 16), make([]byte, replay.LaunchKeySize)
		_, _ = random.Read(raw)
		_, _ = random.Read(launch)
		quoted := "spectator 192.0.2.1:80 " + base64.StdEncoding.EncodeToString(launch) + " 1000413 BR1"
		says(t, run(t, file, quoted).stderr, hiddenKey)
		for _, key := range []string{base64.StdEncoding.EncodeToString(raw), base64.RawStdEncoding.EncodeToString(raw), hex.EncodeToString(raw), base64.StdEncoding.EncodeToString(launch)} {
			for _, form := range []string{
				"key=%", "RIFTCAP_KEY=%", "–key=%", "–k%", "key:%", "--key%", "--kee=%", "-q%", "-Key=%", "“%”", "match-%.pcap", "keys/%",
				"-u %", "--client %", "-m %", "-F gold,%", "--from %", "-o %", "--port %", "-w no/%.pcap", "--out no/%", "--key-file key=%",
			} {
				r := run(t, append([]string{file}, strings.Fields(strings.ReplaceAll(form, "%", key))...)...)
				if said := strings.ToLower(r.stdout + r.stderr); strings.Contains(said, strings.ToLower(key[6:20])) {
					t.Errorf("%s: %s", form, r.stderr)
				}
			}
		}
	}
}

func TestOrdinaryNamesAreNotTakenForKeys(t *testing.T) {
	hashed := writeFile(t, "0123456789abcdef0123456789abcdef", []byte("GIF89a, and so on"))
	for _, path := range []string{"captures/2014/matchlog.pcap", "Recordings/SummonersRift/EzrealVsAnnie.pcap", hashed} {
		if r := run(t, path); !strings.Contains(r.stderr, path) {
			t.Errorf("%s: %s", path, r.stderr)
		}
	}
}

func TestMissingInputsStopAllOutput(t *testing.T) {
	r := run(t, dt.Duel(), "nowhere.pcap", "none-*.pcap")
	if r.status != exitTrouble || r.stdout != "" || !strings.Contains(r.stderr, "nowhere.pcap: ") || !strings.Contains(r.stderr, "none-*.pcap: no file matches") {
		t.Errorf("status %d, %d bytes printed, %q", r.status, len(r.stdout), r.stderr)
	}
}

func TestPatternsAreExpanded(t *testing.T) {
	file := writeFile(t, "[EUW] a.pcap", withPlayers("Ada").Pcap())
	if got := succeed(t, filepath.Join(filepath.Dir(file), "[EUW]*.pca?")); got != succeed(t, file) {
		t.Errorf("got %q", got)
	}
	if matched, _ := filepath.Match(globPattern("*.pcap", true), "MATCH.PCAP"); !matched {
		t.Error("Windows ignores case")
	}
}

// withoutTimes rewrites a little-endian Ethernet pcap as a pcapng of simple packet blocks.
func withoutTimes(pcap []byte) []byte {
	block := func(kind uint32, fields ...[]byte) []byte {
		body := slices.Concat(fields...)
		padding := make([]byte, -len(body)&3)
		size := dt.U32(uint32(12 + len(body) + len(padding)))
		return slices.Concat(dt.U32(kind), size, body, padding, size)
	}
	out := slices.Concat(block(0x0a0d0d0a, dt.U32(0x1a2b3c4d), dt.U32(1), make([]byte, 8)), block(1, dt.U32(1), dt.U32(0)))
	for rest := pcap[24:]; len(rest) > 0; {
		end := 16 + binary.LittleEndian.Uint32(rest[8:])
		out, rest = append(out, block(3, rest[12:end])...), rest[end:]
	}
	return out
}

func TestCaptureWithoutTimesHasNoDate(t *testing.T) {
	file := writeFile(t, "untimed", withoutTimes(withPlayers("Ada").Pcap()))
	for line, want := range map[string]string{
		"--json": `"time":null`, "-o csv": ",,", "summary": "without times", "summary --json": `"start":null,"seconds":null`,
	} {
		out := succeed(t, append(strings.Fields(line), file)...)
		if !strings.Contains(out, want) || strings.Contains(out, "1754-") || strings.Contains(out, "0001-") {
			t.Errorf("%s: %s", line, out)
		}
	}
}

func TestUnfinishedJoinWithoutTimesStatesNone(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000)
	c.Handshake()
	c.Say(dt.Before(c.Joining("CLASSIC", ezrealID), "SpawnEnd")...)
	says(t, run(t, "check", writeFile(t, "untimed", withoutTimes(c.Pcap()))).stdout,
		"still waiting for SpawnEnd", "!no datagram from the server", "!s later")
}
