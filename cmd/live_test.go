package cmd

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

// A process is riftcap running on its own, so that signals and pipes are real.
type process struct {
	*exec.Cmd
	stdin          io.WriteCloser
	stdoutPipe     io.Closer
	stdout, stderr *bufio.Reader
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals")
	}
	cmd := exec.CommandContext(t.Context(), "riftcap", args...)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	stderr, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// This only keeps a failure from hanging.
	watchdog := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop() })
	return &process{cmd, stdin, stdout, bufio.NewReader(stdout), bufio.NewReader(stderr)}
}

// finish waits for a clean exit, and gives the rest of stderr.
func (p *process) finish(t *testing.T) string {
	t.Helper()
	rest, _ := io.ReadAll(p.stderr)
	if err := p.Wait(); err != nil {
		t.Errorf("%v: %s", err, rest)
	}
	return string(rest)
}

func TestOpenPipeIsNotWaitedFor(t *testing.T) {
	c := withPlayers("Ada")
	// Each of these holds the output back: a gap, and a unit that is never created.
	c.Missed(func() { c.Sync(0) })
	c.Replicate(2, dt.Entry(firstChampion+9, dt.Run(1, 1, dt.Measured(7))))
	c.Send(builds.LevelCap, firstChampion, []byte{6})
	p := start(t, "-", "--json")
	if _, err := p.stdin.Write(c.Pcap()); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"gold":475`, "ChampionStats", `"g1b0":7`, "LevelCap"} {
		if line, err := p.stdout.ReadString('\n'); !strings.Contains(line, want) {
			t.Fatalf("got %q and %v, want %s", line, err, want)
		}
	}
	_ = p.Process.Signal(os.Interrupt)
	if said := p.finish(t); !strings.Contains(said, "1 gap") || !strings.Contains(said, "4 messages printed") {
		t.Errorf("got %q", said)
	}
}

func TestReaderThatLeavesEndsItQuietly(t *testing.T) {
	p := start(t, dt.Duel())
	if line, _ := p.stdout.ReadString('\n'); !strings.Contains(line, "CLOCK") {
		t.Errorf("got %q", line)
	}
	_ = p.stdoutPipe.Close()
	if said := p.finish(t); said != "" {
		t.Errorf("got %q", said)
	}
}

type datagramList []capture.Datagram

func (*datagramList) Idle() {}

func (l *datagramList) Datagram(d *capture.Datagram) {
	*l = append(*l, *d)
	(*l)[len(*l)-1].Payload = bytes.Clone(d.Payload)
}

func duelDatagrams(t *testing.T) (list datagramList) {
	file, err := os.ReadFile(dt.Duel())
	if err == nil {
		err = new(capture.Reader).Read(capture.NewStream(t.Context(), bytes.NewReader(file), nil), &list)
	}
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// valueColumns leaves out of a CSV the columns that depend on when and where it was captured.
func valueColumns(csv string) string {
	var kept strings.Builder
	for line := range strings.Lines(csv) {
		columns := strings.SplitN(line, ",", 7)
		kept.WriteString(columns[4] + "," + columns[6])
	}
	return kept.String()
}

func TestLiveGivesWhatTheFileGives(t *testing.T) {
	datagrams := duelDatagrams(t)
	sockets := map[uint16]*net.UDPConn{}
	for _, d := range datagrams {
		if sockets[d.Src.Port()] == nil {
			socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = socket.Close() })
			sockets[d.Src.Port()] = socket
		}
	}
	addressOf := func(port uint16) *net.UDPAddr { return sockets[port].LocalAddr().(*net.UDPAddr) }
	saved := filepath.Join(t.TempDir(), "saved.pcap")
	p := start(t, "-i", "lo", "--port", strconv.Itoa(addressOf(datagrams[0].Dst.Port()).Port), "-o", "csv", "-w", saved)
	if said, _ := p.stderr.ReadString('\n'); !strings.Contains(said, "listening") {
		t.Skipf("may not capture here: %s", said)
	}
	// Nothing reads the output meanwhile, as if its reader had stalled.
	for i, d := range datagrams {
		if _, err := sockets[d.Src.Port()].WriteToUDP(d.Payload, addressOf(d.Dst.Port())); err != nil {
			t.Fatal(err)
		}
		if i%100 == 0 {
			time.Sleep(time.Millisecond)
		}
	}
	_ = p.Process.Signal(os.Interrupt)
	live, _ := io.ReadAll(p.stdout)
	if said := p.finish(t); !strings.Contains(said, strconv.Itoa(len(datagrams))+" packets received, 0 dropped") {
		t.Errorf("got %q", said)
	}
	want := valueColumns(succeed(t, dt.Duel(), "-o", "csv"))
	if got := valueColumns(string(live)); got != want {
		t.Errorf("live gave %d bytes that differ from the file's %d", len(got), len(want))
	}
	if got := succeed(t, saved, "-o", "csv"); got != string(live) {
		t.Error("the saved capture does not give what was printed")
	}
}
