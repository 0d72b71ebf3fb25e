// Package capture turns files, pipes and interfaces into UDP datagrams.
//
// A [Reader] takes pcap and pcapng from a [Stream], which unpacks gzip and
// zstd; [Listen] opens an interface. Both join IP fragments, hand each datagram
// to a [Handler], and count in [Stats] what they could not hand on. A [Writer]
// saves datagrams again.
//
// The link types are Ethernet with any number of VLAN tags, Linux cooked v1 and
// v2, BSD loopback, raw IP, Wi-Fi and macOS's pktap, with PPPoE and VXLAN inside
// them. Checksums are not verified, because offloading leaves them wrong in
// what a host sends.
package capture

import (
	"net/netip"
	"time"
)

// Datagram is one UDP datagram.
type Datagram struct {
	// Frame is the packet's number in the capture from 1, as Wireshark counts.
	// It goes on across files. A fragmented datagram has the number and the
	// time of the piece that completed it.
	Frame    int
	Time     time.Time
	Src, Dst netip.AddrPort
	Payload  []byte // without link padding
}

// NoTime is the UnixNano of a datagram whose capture gives no times. Its Time is the zero value.
var NoTime = time.Time{}.UnixNano()

// Handler receives a capture's datagrams on the goroutine that called Read.
type Handler interface {
	// Datagram's argument and its payload are valid only during the call.
	Datagram(*Datagram)
	// Idle says that a pipe or interface has nothing ready. It is called once
	// before blocking and then every [IdleInterval], never for a regular file.
	Idle()
}

// CutHandler is a [Handler] that also wants the UDP packets that the snapshot
// length cut short. Payload is what is left, and an address or port that was
// itself cut off is zero.
type CutHandler interface{ Cut(*Datagram) }

// Stats counts what was read and what was lost.
type Stats struct {
	Packets, Datagrams int

	Cut           int                   // UDP packets cut short by the snapshot length, and packets cut before they name their protocol
	Malformed     int                   // packets whose link, IP or UDP header makes no sense
	LostFragments int                   // fragmented datagrams not completed so far, or refused at a limit
	Unread        map[Encapsulation]int // packets by the link type or tunnel that cannot be read
	Dropped       int                   // live only: packets lost by the kernel or by the queue
}

// packet is one captured frame, still in its link's wrapping.
type packet struct {
	data []byte
	time time.Time
	link linkType
	cut  bool // the frame was longer than data
}
