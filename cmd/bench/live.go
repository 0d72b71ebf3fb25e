//go:build unix

package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/riftcap/riftcap/dissect/capture"
)

// The sample is sent quickly until its match is under way, and then for a while at its own pace, which is what is measured.
const (
	sample       = "testdata/duel.pcap.gz"
	hurriedFor   = 30 * time.Second
	hurriedTimes = 30
	measuredFor  = 4 * time.Second
)

// promptness measures the time from a datagram's capture on loopback to the reading of its line from a pipe.
func (b *bench) promptness() {
	t := newTable("Live, from datagram to line", "Lines", "Median, ms", "99th percentile, ms", "Longest, ms")
	for _, args := range []string{"-o json", "--all -o json"} {
		delays, err := b.delays(strings.Fields(args))
		if err != nil {
			b.err = fmt.Errorf("live capture: %w", err)
			return
		}
		slices.Sort(delays)
		at := func(percent int) string { return milliseconds(delays[(len(delays)-1)*percent/100]) }
		t.add(code(args), fmt.Sprint(len(delays)), at(50), at(99), at(100))
	}
	b.print(t)
}

func (b *bench) delays(args []string) ([]time.Duration, error) {
	p := &player{sockets: map[uint16]*net.UDPConn{}}
	defer p.close()
	server, err := p.socket(0)
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(server.LocalAddr().String())
	cmd := exec.Command(b.riftcap, append(args, "-i", "lo", "--port", port)...)
	stdout, _ := cmd.StdoutPipe()
	stderr, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	if said, _ := bufio.NewReader(stderr).ReadString('\n'); !strings.Contains(said, "listening") {
		return nil, errors.Join(errors.New(said), cmd.Wait())
	}
	played := make(chan error, 1)
	go func() {
		err := p.play()
		// Whatever is held has this long to come by itself.
		time.Sleep(time.Second / 2)
		played <- errors.Join(err, cmd.Process.Signal(os.Interrupt))
	}()
	lines := readLines(stdout)
	if err := errors.Join(<-played, cmd.Wait()); err != nil {
		return nil, err
	}
	var delays []time.Duration
	for _, l := range lines {
		if l.Time.After(p.measuredFrom) {
			delays = append(delays, l.read.Sub(l.Time))
		}
	}
	if len(delays) == 0 {
		return nil, errors.New("no line was printed")
	}
	return delays, nil
}

// A line has the time at which the kernel captured its datagram.
type line struct {
	Time time.Time
	read time.Time
}

func readLines(r io.Reader) (lines []line) {
	for in := json.NewDecoder(r); ; {
		var l line
		if in.Decode(&l) != nil {
			return lines
		}
		l.read = time.Now()
		lines = append(lines, l)
	}
}

// A player sends the sample's datagrams between sockets of its own on loopback.
type player struct {
	// sockets are by the port in the sample, but the server's is under 0.
	sockets map[uint16]*net.UDPConn
	server  uint16
	// first and latest are times in the sample, and due is when the latest datagram was to be sent.
	first, latest, due time.Time
	measuredFrom       time.Time
	err                error
}

func (p *player) play() error {
	file, err := os.Open(sample)
	if err != nil {
		return err
	}
	err = new(capture.Reader).Read(capture.NewStream(context.Background(), file, nil), p)
	return errors.Join(err, p.err, file.Close())
}

func (p *player) Idle() {}

func (p *player) Datagram(d *capture.Datagram) {
	if p.first.IsZero() {
		p.server, p.first, p.latest, p.due = d.Dst.Port(), d.Time, d.Time, time.Now()
	}
	pause := d.Time.Sub(p.latest)
	switch since := d.Time.Sub(p.first); {
	case since > hurriedFor+measuredFor:
		return
	case since < hurriedFor:
		pause /= hurriedTimes
	case p.measuredFrom.IsZero():
		p.measuredFrom = time.Now()
	}
	p.latest, p.due = d.Time, p.due.Add(pause)
	time.Sleep(time.Until(p.due))
	p.err = cmp.Or(p.err, p.send(d))
}

func (p *player) send(d *capture.Datagram) error {
	from, err := p.socket(d.Src.Port())
	if err != nil {
		return err
	}
	to, err := p.socket(d.Dst.Port())
	if err == nil {
		_, err = from.WriteTo(d.Payload, to.LocalAddr())
	}
	return err
}

func (p *player) socket(port uint16) (*net.UDPConn, error) {
	if port == p.server {
		port = 0
	}
	if p.sockets[port] == nil {
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, err
		}
		p.sockets[port] = socket
	}
	return p.sockets[port], nil
}

func (p *player) close() {
	for _, socket := range p.sockets {
		_ = socket.Close()
	}
}
