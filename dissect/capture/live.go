package capture

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
)

// settleTime is enough for the system to release the packets that it was still
// holding when the capture was cancelled.
const settleTime = 30 * time.Millisecond

// pipeCommand is the way round wherever Listen cannot capture.
const pipeCommand = "tcpdump -U -w - udp | riftcap -"

func unknownInterface(name string, known []string) error {
	return fmt.Errorf("there is no interface %q; choose one of %s", name, strings.Join(known, ", "))
}

// tap is the operating system's side of a live capture.
type tap interface {
	// receive waits a few milliseconds at most, and adds what has arrived to q.
	receive(q *queue) error
	// close gives the number of packets that the system dropped.
	close() (dropped int, err error)
}

// Interface is a live capture. It needs one call of Read to be released.
type Interface struct{ tap tap }

// Listen starts capturing UDP on the named interface: all of it, or only to and
// from ports. The filter only saves work: IP fragments and IPv6 with extension
// headers pass it whatever their ports. "lo" and, on Linux, "any"
// give each datagram once.
func Listen(name string, ports []uint16) (*Interface, error) {
	t, err := openTap(name, ports)
	if err != nil {
		return nil, err
	}
	return &Interface{t}, nil
}

// Read hands datagrams to h until ctx is cancelled, then hands on what is
// already queued, closes the interface and returns a nil error. Packets queue
// up to [MaxQueued] while h is busy.
func (i *Interface) Read(ctx context.Context, h Handler) (Stats, error) {
	var (
		stats   Stats
		d       decoder
		dropped int
		err     error
	)
	q := newQueue()
	go func() {
		defer q.close()
		dropped, err = i.collect(ctx, q)
	}()
	d.attach(h, &stats)
	q.drain(d.decode, h.Idle)
	stats.Dropped = dropped + q.dropped
	return stats, err
}

// collect empties the system's small buffer into q, however slow the Handler.
func (i *Interface) collect(ctx context.Context, q *queue) (dropped int, err error) {
	receiveWhile := func(more func() bool) {
		for err == nil && more() {
			err = i.tap.receive(q)
			q.offer()
		}
	}
	receiveWhile(func() bool { return ctx.Err() == nil })
	cancelled := time.Now()
	receiveWhile(func() bool { return time.Since(cancelled) < settleTime })
	dropped, closeErr := i.tap.close()
	if err = cmp.Or(err, closeErr); err != nil {
		err = fmt.Errorf("the capture failed (%w); all before that was read", err)
	}
	return dropped, err
}
