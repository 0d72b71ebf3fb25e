package capture

import (
	"context"
	"unsafe"
)

const (
	// maxLivePacket holds the largest IP packet and a link header.
	maxLivePacket = 65 << 10

	pageBytes   = 128 << 10
	pagePackets = 1024
	sparePages  = 4
)

// page is a run of packets and the bytes that they point into.
type page struct {
	packets     [pagePackets]packet
	bytes       [pageBytes]byte
	count, used int
}

// queue carries packets from one goroutine to another. It takes memory a page
// at a time, and only while the receiver is behind.
type queue struct {
	filled, spare chan *page

	// The sender's, until it closes the queue.
	open    *page
	dropped int
}

func newQueue() *queue {
	return &queue{
		filled: make(chan *page, MaxQueued/unsafe.Sizeof(page{})),
		spare:  make(chan *page, sparePages),
		open:   new(page),
	}
}

// add copies p into the queue, or counts it as dropped.
func (q *queue) add(p packet) {
	if full := q.open.count == pagePackets || q.open.used+len(p.data) > pageBytes; full && !q.send() {
		q.dropped++
		return
	}
	to := q.open
	p.data = append(to.bytes[to.used:to.used], p.data...)
	to.packets[to.count] = p
	to.count++
	to.used += len(p.data)
}

// offer sends the open page early if the receiver has nothing else to go on
// with. So packets are prompt, and yet a backlog is packed tight.
func (q *queue) offer() {
	if q.open.count > 0 && len(q.filled) == 0 {
		q.send()
	}
}

func (q *queue) send() bool {
	select {
	case q.filled <- q.open:
	default:
		return false
	}
	select {
	case q.open = <-q.spare:
		q.open.count, q.open.used = 0, 0
	default:
		q.open = new(page)
	}
	return true
}

func (q *queue) close() {
	q.filled <- q.open
	close(q.filled)
}

// drain hands on every packet until the queue is closed and empty.
func (q *queue) drain(handle func(*packet), idle func()) {
	for {
		p := await(context.Background(), q.filled, idle)
		if p == nil {
			return
		}
		for i := range p.count {
			handle(&p.packets[i])
		}
		select {
		case q.spare <- p:
		default:
		}
	}
}
