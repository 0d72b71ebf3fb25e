package handover

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// A decipherer works a batch's blocks through their ciphers together, which is faster than a payload at a time.
type decipherer struct {
	// queued has the blocks for each cipher in use.
	queued []cipherBlocks
}

type cipherBlocks struct {
	cipher  *ecb.Cipher
	offsets []uint32
}

// decipher clears the first block of every payload, which names its message, and the whole
// of every container. Unless all is set, the rest is left until its message turns out to be wanted.
func (d *decipherer) decipher(b *Batch, all bool) {
	for i := range b.Events {
		if e := &b.Events[i]; e.cipher != nil {
			d.queue(e.cipher, e.start, e.start+ecb.BlockSize)
		}
	}
	d.run(b)
	for i := range b.Events {
		if e := &b.Events[i]; e.cipher != nil && (all || b.bytes[e.start] == builds.ContainerCommand) {
			d.queue(e.cipher, e.start+ecb.BlockSize, e.end)
			e.cipher = nil
		}
	}
	d.run(b)
	b.deciphered = true
}

func (d *decipherer) queue(cipher *ecb.Cipher, start, end uint32) {
	i := 0
	for i < len(d.queued) && d.queued[i].cipher != cipher {
		i++
	}
	if i == len(d.queued) {
		d.queued = append(d.queued, cipherBlocks{cipher: cipher})
	}
	d.queued[i].offsets = ecb.AppendBlocks(d.queued[i].offsets, start, end)
}

func (d *decipherer) run(b *Batch) {
	for i := range d.queued {
		blocks := &d.queued[i]
		blocks.cipher.DecipherAt(b.bytes, blocks.offsets)
		blocks.offsets = blocks.offsets[:0]
	}
}
