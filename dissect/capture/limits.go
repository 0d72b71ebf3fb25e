package capture

import "time"

// These limits bound the memory that any input can claim.
const (
	// MaxPacket is the size of the largest packet in a file, the same as
	// tcpdump's. A file that claims more is corrupt.
	MaxPacket = 256 << 10
	// MaxPeek is the furthest that [Stream.Peek] can look, and so the size of
	// the largest pcapng block that holds a packet, an interface or a section
	// header.
	MaxPeek = 1 << 20
	// MaxBlock is the size of the largest pcapng block of any other kind.
	MaxBlock = 16 << 20
	// MaxInterfaces is the most interfaces in one pcapng section.
	MaxInterfaces = 1024
	// MaxZstdWindow is the largest zstd window: enough for levels up to 20.
	MaxZstdWindow = 32 << 20

	// MaxDatagram is the size of the largest IP payload joined from fragments.
	MaxDatagram = 1<<16 - 1
	// MaxFragmented is how many fragmented datagrams are remembered at once.
	// One more displaces the oldest.
	MaxFragmented = 256
	// FragmentTimeout is how long, in capture time, a datagram waits for its
	// other fragments.
	FragmentTimeout = 30 * time.Second

	// MaxQueued is the most memory that live packets take up while the
	// [Handler] is busy. Further packets are counted in [Stats.Dropped].
	MaxQueued = 256 << 20
)
