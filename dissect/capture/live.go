package capture

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// settleTime is enough for the system to release the packets that it was still
// holding when the capture was cancelled.
const settleTime = 30 * time.Millisecond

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

// ListenOptions say what an interface is asked for.
type ListenOptions struct {
	// Ports, if any, narrow the capture to datagrams to or from them. That only
	// saves work: IP fragments, IPv6 with extension headers and VXLAN pass
	// whatever their ports.
	Ports []uint16
	// Promiscuous also takes packets between other hosts, such as those that a
	// bridge passes between two containers. It does not apply to "any".
	Promiscuous bool
}

// Listen starts capturing UDP on the named interface. "lo" and, on Linux, "any"
// give each datagram once.
func Listen(name string, o ListenOptions) (*Interface, error) {
	if len(o.Ports) > 0 {
		o.Ports = slices.Concat(o.Ports, vxlanPorts)
	}
	t, err := openTap(name, o)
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
