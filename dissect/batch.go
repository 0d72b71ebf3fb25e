package dissect

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// An event is what the first stage tells the second.
type event uint8

const (
	payloadCame event = iota
	// restatedPayloadCame is a key frame's.
	restatedPayloadCame
	connectionOpened
	// connectionHeard stands for the server's datagrams, a few times a second.
	connectionHeard
	// largeDatagramCame is for Dissector.OnLargeDatagram.
	largeDatagramCame
	connectionDisconnected
	connectionClosed
	inputIdle
)

// A record is one event. A Connection belongs to the second stage from its connectionOpened on.
type record struct {
	enet.Envelope
	event event
	conn  *Connection
	// cipher is set while the payload's blocks after the first are still enciphered.
	cipher *ecb.Cipher
	// start and end are the payload's place in the batch.
	start, end uint32
}

// A batch is a run of records with their payloads.
type batch struct {
	records []record
	bytes   []byte
	// closing has the final counts for each connectionClosed, in order.
	closing []enet.Stats
}

// A batch this large is cheap to hand over and still fits a core's cache.
const (
	batchBytes   = 96 << 10
	batchRecords = 1536
	batches      = 8
	// maxBacklog is how many batches, of about 200 KiB each, may wait for a second stage that is stuck.
	maxBacklog = 1280
	// stuckAfter is far longer than the second stage takes over a batch.
	stuckAfter = 100 * time.Millisecond
)

// A conveyor carries batches from the first stage to the second, and the empty ones back.
type conveyor struct {
	full, empty chan *batch
	filling     *batch
	// queued has, for each cipher in use, the blocks that are to be deciphered together.
	queued []blockQueue
	// grows lets the first stage go on, and so go on saving, while the second is stuck on its output.
	grows, stuck bool
}

type blockQueue struct {
	cipher  *ecb.Cipher
	offsets []uint32
}

func newConveyor(grows bool) *conveyor {
	c := &conveyor{full: make(chan *batch, maxBacklog), empty: make(chan *batch, batches), filling: new(batch), grows: grows}
	for range batches - 1 {
		c.empty <- new(batch)
	}
	return c
}

// add copies a payload into the batch. It is enciphered unless cipher is nil.
func (c *conveyor) add(what event, conn *Connection, e *enet.Envelope, payload []byte, cipher *ecb.Cipher) {
	b := c.filling
	start := uint32(len(b.bytes))
	b.bytes = append(b.bytes, payload...)
	if len(payload) < ecb.BlockSize {
		cipher = nil
	} else if cipher != nil {
		c.queue(cipher, start, start+ecb.BlockSize)
	}
	b.records = append(b.records, record{*e, what, conn, cipher, start, uint32(len(b.bytes))})
	if len(b.bytes) >= batchBytes || len(b.records) >= batchRecords {
		c.send()
	}
}

func (c *conveyor) tell(what event, conn *Connection, unixNano int64) {
	c.add(what, conn, &enet.Envelope{UnixNano: unixNano}, nil, nil)
}

// tellIdle sends the batch early, unless there is a backlog, which is better packed tight.
func (c *conveyor) tellIdle() {
	if len(c.full) < batches {
		c.tell(inputIdle, nil, 0)
		c.send()
	}
}

func (c *conveyor) tellClosed(conn *Connection, stats enet.Stats, unixNano int64) {
	c.filling.closing = append(c.filling.closing, stats)
	c.tell(connectionClosed, conn, unixNano)
}

func (c *conveyor) queue(cipher *ecb.Cipher, start, end uint32) {
	i := 0
	for i < len(c.queued) && c.queued[i].cipher != cipher {
		i++
	}
	if i == len(c.queued) {
		c.queued = append(c.queued, blockQueue{cipher: cipher})
	}
	c.queued[i].offsets = ecb.AppendBlocks(c.queued[i].offsets, start, end)
}

func (c *conveyor) decipherQueued() {
	for i := range c.queued {
		q := &c.queued[i]
		q.cipher.DecipherAt(c.filling.bytes, q.offsets)
		q.offsets = q.offsets[:0]
	}
}

// send deciphers the first block of every payload, which names its message, and
// the whole of every container. The second stage deciphers the rest of those it wants.
func (c *conveyor) send() {
	b := c.filling
	c.decipherQueued()
	for i := range b.records {
		if r := &b.records[i]; r.cipher != nil && b.bytes[r.start] == builds.ContainerCommand {
			c.queue(r.cipher, r.start+ecb.BlockSize, r.end)
			r.cipher = nil
		}
	}
	c.decipherQueued()
	c.full <- b
	c.filling = c.nextEmpty()
}

func (c *conveyor) nextEmpty() *batch {
	if len(c.empty) > 0 || !c.grows {
		c.stuck = false
		return <-c.empty
	}
	if !c.stuck {
		select {
		case b := <-c.empty:
			return b
		case <-time.After(stuckAfter):
			c.stuck = true
		}
	}
	return new(batch)
}

func (c *conveyor) recycle(b *batch) {
	clear(b.records)
	*b = batch{records: b.records[:0], bytes: b.bytes[:0]}
	select {
	case c.empty <- b:
	default: // it was part of a backlog
	}
}

func (c *conveyor) close() {
	c.send()
	close(c.full)
}

// A payload is a record's bytes, deciphered on demand.
type payload struct {
	bytes  []byte
	cipher *ecb.Cipher
}

func (p *payload) decipher() {
	if p.cipher != nil {
		p.cipher.Decipher(p.bytes[ecb.BlockSize:])
		p.cipher = nil
	}
}
