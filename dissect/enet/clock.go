package enet

import (
	"encoding/binary"
	"time"

	"github.com/riftcap/riftcap/builds"
)

// A HostClock is what an end's datagrams show of its own clock, whose milliseconds
// it writes into their headers. Another process nearly always has another clock.
type HostClock struct {
	// Lead is how many milliseconds it is ahead of the capture's clock. It wraps, as the header's field does.
	Lead  uint16
	Known bool
}

// An Agreement is how a later reading of a clock compares with an earlier one.
type Agreement uint8

const (
	// Untold is for a reading that is missing.
	Untold Agreement = iota
	// Ran says that the clock kept up with the capture's.
	Ran
	// Stood says that it stopped for as long as its host was silent, as in a suspended machine.
	Stood
	// Differs says that it is another clock.
	Differs
)

// unseen is how long a host that stood still may have gone on around the silence that its datagrams show.
const unseen = 2 * time.Second

// Since compares the clock with an earlier reading, after which its host was silent for a time.
func (c HostClock) Since(earlier HostClock, silence time.Duration) Agreement {
	const (
		jitter     = 250 * time.Millisecond
		driftOneIn = 10_000
	)
	shift := func(by time.Duration) time.Duration {
		return time.Duration(int16(c.Lead-earlier.Lead+uint16(by.Milliseconds()))) * time.Millisecond
	}
	switch gained := shift(silence); {
	case !c.Known || !earlier.Known:
		return Untold
	case shift(0).Abs() <= jitter+silence.Abs()/driftOneIn:
		return Ran
	case gained >= -jitter && gained.Abs() <= min(silence, unseen):
		return Stood
	}
	return Differs
}

// clockOf reads the time in a datagram's header, which only those that want an acknowledgement have.
func clockOf(h *builds.Header, datagram []byte, unixNano int64) HostClock {
	peerAt := h.Skip + h.SessionSize
	if datagram[peerAt]&0x80 == 0 {
		return HostClock{}
	}
	return HostClock{binary.BigEndian.Uint16(datagram[peerAt+h.PeerSize:]) - uint16(unixNano/int64(time.Millisecond)), true}
}
