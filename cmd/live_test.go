package cmd

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

func start(t testing.TB, args ...string) *process {
	t.Helper()
	return startUnder(t, "", args...)
}

// startUnder first runs shell commands that set the process's limits or signals.
func startUnder(t testing.TB, setup string, args ...string) *process {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals")
	}
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", setup + "\nexec riftcap \"$@\"", "sh"}, args...)...)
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
func (p *process) finish(t testing.TB) string {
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

func duelDatagrams(t testing.TB) (list datagramList) {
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

// A loopback plays a capture's datagrams between sockets of its own.
type loopback struct {
	testing.TB
	datagrams datagramList
	// sockets are by the port in the capture.
	sockets map[uint16]*net.UDPConn
}

func newLoopback(t testing.TB) *loopback {
	return &loopback{t, duelDatagrams(t), map[uint16]*net.UDPConn{}}
}

func (l *loopback) socket(port uint16) *net.UDPConn {
	if l.sockets[port] == nil {
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			l.Fatal(err)
		}
		l.Cleanup(func() { _ = socket.Close() })
		l.sockets[port] = socket
	}
	return l.sockets[port]
}

func (l *loopback) serverPort() uint16 { return l.datagrams[0].Dst.Port() }

func (l *loopback) listen(args ...string) *process {
	_, port, _ := net.SplitHostPort(l.socket(l.serverPort()).LocalAddr().String())
	p := start(l, append(args, "-i", "lo", "--port", port)...)
	if said, _ := p.stderr.ReadString('\n'); !strings.Contains(said, "listening") {
		l.Skipf("may not capture here: %s", said)
	}
	return p
}

const datagramsASecond = 50_000

// play sends the capture once, from new clients.
func (l *loopback) play() {
	l.sockets = map[uint16]*net.UDPConn{l.serverPort(): l.socket(l.serverPort())}
	began := time.Now()
	for i, d := range l.datagrams {
		if _, err := l.socket(d.Src.Port()).WriteTo(d.Payload, l.socket(d.Dst.Port()).LocalAddr()); err != nil {
			l.Fatal(err)
		}
		time.Sleep(time.Until(began.Add(time.Duration(i) * time.Second / datagramsASecond)))
	}
}

// stop interrupts the process, and gives its output and the number of packets that it received.
func (p *process) stop(t testing.TB) (out string, received int) {
	_ = p.Process.Signal(os.Interrupt)
	printed, _ := io.ReadAll(p.stdout)
	said := p.finish(t)
	if _, err := fmt.Sscanf(said[max(strings.LastIndex(said, "riftcap: "), 0):], "riftcap: %d packets received", &received); err != nil {
		t.Errorf("no closing count in %q", said)
	}
	return string(printed), received
}

func TestLiveGivesWhatTheFileGives(t *testing.T) {
	l, saved := newLoopback(t), filepath.Join(t.TempDir(), "saved.pcap")
	p := l.listen("-o", "csv", "-w", saved)
	// Nothing reads the output meanwhile, as if its reader had stalled.
	l.play()
	live, received := p.stop(t)
	want := valueColumns(succeed(t, dt.Duel(), "-o", "csv"))
	// The kernel's filter cannot see the ports of IP fragments, so other programs' may be received too.
	if valueColumns(live) != want || received < len(l.datagrams) {
		t.Errorf("%d of %d packets gave other values than the file does", received, len(l.datagrams))
	}
	if valueColumns(succeed(t, saved, "-o", "csv")) != want {
		t.Error("the saved capture does not give what the file does")
	}
}

// BenchmarkLive sends game traffic at 50,000 datagrams a second for over two seconds, while nothing reads the output.
func BenchmarkLive(b *testing.B) {
	const copies = 4
	var sent, received int
	var sending time.Duration
	for b.Loop() {
		l := newLoopback(b)
		p, began := l.listen("-o", "json"), time.Now()
		for range copies {
			l.play()
		}
		sending += time.Since(began)
		_, count := p.stop(b)
		sent, received = sent+copies*len(l.datagrams), received+count
	}
	b.ReportMetric(float64(sent)/sending.Seconds(), "datagrams/s")
	b.ReportMetric(float64(sent-received), "lost")
}
