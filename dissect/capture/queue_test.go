package capture

import "testing"

func TestFullQueueKeepsOrderAndCountsDrops(t *testing.T) {
	const pages, extra = 2, 10
	const room = (pages + 1) * pagePackets // with the open page
	q := newQueue()
	q.filled = make(chan *page, pages)
	for i := range uint32(room + extra) {
		q.add(packet{data: be.AppendUint32(nil, i)})
	}
	equal(t, q.dropped, extra)
	go q.close()
	var next uint32
	q.drain(func(p *packet) {
		equal(t, be.Uint32(p.data), next)
		next++
	}, nil)
	equal(t, next, room)
}
