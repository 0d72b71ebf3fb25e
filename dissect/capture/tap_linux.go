package capture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const anyInterface = "any"

// The kernel fills the ring a block at a time, and gives a block up when it is
// full or ringBlockTimeout old. So the ring lasts a quarter of a second unread.
const (
	ringBlockSize    = 128 << 10
	ringBlocks       = 64
	ringBlockTimeout = 4 // milliseconds
)

// ring is an AF_PACKET socket and the memory it shares with the kernel. Unlike
// a socket's own buffer, a ring may be large without CAP_NET_ADMIN.
type ring struct {
	socket int
	memory []byte
	next   int     // block
	echoes *echoes // nil when listening on one interface
}

func openTap(name string, o ListenOptions) (tap, error) {
	index, err := interfaceIndex(name)
	if err != nil {
		return nil, err
	}
	// SOCK_DGRAM strips the link header, whatever its kind. Without a protocol,
	// nothing arrives before the filter is in place.
	socket, err := unix.Socket(unix.AF_PACKET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if errors.Is(err, os.ErrPermission) {
		return nil, permissionError(name)
	}
	if err != nil {
		return nil, setupError(err)
	}
	r := &ring{socket: socket}
	if name == anyInterface {
		r.echoes = newEchoes()
	}
	if err := r.start(index, o); err != nil {
		_, _ = r.close() // the first error is the one to tell
		return nil, setupError(err)
	}
	return r, nil
}

func permissionError(name string) error {
	program, err := os.Executable()
	if err != nil {
		program = "riftcap"
	}
	return fmt.Errorf("capturing needs permission; run `sudo riftcap -i %s`, or allow it once with `sudo setcap cap_net_raw+ep %s`", name, program)
}

func setupError(err error) error {
	return fmt.Errorf("the capture cannot be set up (%w); pipe one in with `%s`", err, LocalAdvice().Pipe)
}

func interfaceIndex(name string) (int, error) {
	if name == anyInterface {
		return 0, nil
	}
	all, err := net.Interfaces()
	if err != nil {
		return 0, setupError(err)
	}
	names := []string{anyInterface}
	for _, found := range all {
		switch {
		case found.Name != name:
			names = append(names, found.Name)
		case found.Flags&net.FlagUp == 0:
			return 0, fmt.Errorf("the interface %s is down; bring it up with `sudo ip link set %[1]s up`", name)
		default:
			return found.Index, nil
		}
	}
	return 0, unknownInterface(name, names)
}

func (r *ring) start(index int, o ListenOptions) (err error) {
	if err := attachFilter(r.socket, o.Ports); err != nil {
		return err
	}
	if o.Promiscuous && index != 0 {
		// The kernel undoes this when the socket closes, however the program ends.
		membership := unix.PacketMreq{Ifindex: int32(index), Type: unix.PACKET_MR_PROMISC}
		if err := unix.SetsockoptPacketMreq(r.socket, unix.SOL_PACKET, unix.PACKET_ADD_MEMBERSHIP, &membership); err != nil {
			return err
		}
	}
	if err := unix.SetsockoptInt(r.socket, unix.SOL_PACKET, unix.PACKET_VERSION, unix.TPACKET_V3); err != nil {
		return err
	}
	layout := unix.TpacketReq3{
		Block_size: ringBlockSize, Block_nr: ringBlocks,
		Frame_size: ringBlockSize, Frame_nr: ringBlocks,
		Retire_blk_tov: ringBlockTimeout,
	}
	if err := unix.SetsockoptTpacketReq3(r.socket, unix.SOL_PACKET, unix.PACKET_RX_RING, &layout); err != nil {
		return err
	}
	if r.memory, err = unix.Mmap(r.socket, 0, ringBlockSize*ringBlocks, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err != nil {
		return err
	}
	// Only a socket for all protocols sees outgoing packets.
	all := binary.NativeEndian.Uint16(binary.BigEndian.AppendUint16(nil, unix.ETH_P_ALL))
	return unix.Bind(r.socket, &unix.SockaddrLinklayer{Protocol: all, Ifindex: index})
}

func (r *ring) receive(q *queue) error {
	events := []unix.PollFd{{Fd: int32(r.socket), Events: unix.POLLIN}}
	if _, err := unix.Poll(events, int(IdleInterval.Milliseconds())); err != nil && err != unix.EINTR {
		return err
	}
	for range ringBlocks {
		if !r.takeBlock(q) {
			break
		}
	}
	if events[0].Revents&unix.POLLERR != 0 {
		return errors.New("the interface went down")
	}
	return nil
}

// takeBlock moves the next block's packets to q, if the kernel is done with it.
func (r *ring) takeBlock(q *queue) bool {
	block := r.memory[r.next*ringBlockSize:][:ringBlockSize]
	header := (*unix.TpacketHdrV1)(unsafe.Pointer(&block[unsafe.Offsetof(unix.TpacketBlockDesc{}.Hdr)]))
	if atomic.LoadUint32(&header.Block_status)&unix.TP_STATUS_USER == 0 {
		return false
	}
	record := block[header.Offset_to_first_pkt:]
	for range header.Num_pkts {
		h := (*unix.Tpacket3Hdr)(unsafe.Pointer(&record[0]))
		from := (*unix.RawSockaddrLinklayer)(unsafe.Pointer(&record[unix.SizeofTpacket3Hdr]))
		p := packet{record[h.Net:][:h.Snaplen], time.Unix(int64(h.Sec), int64(h.Nsec)).UTC(), linkRaw, h.Snaplen < h.Len}
		if r.echoes == nil || !r.echoes.seen(&p, place{from.Ifindex, from.Pkttype == unix.PACKET_OUTGOING}) {
			q.add(p)
		}
		record = record[h.Next_offset:]
	}
	atomic.StoreUint32(&header.Block_status, unix.TP_STATUS_KERNEL)
	r.next = (r.next + 1) % ringBlocks
	return true
}

func (r *ring) close() (dropped int, err error) {
	stats, err := unix.GetsockoptTpacketStatsV3(r.socket, unix.SOL_PACKET, unix.PACKET_STATISTICS)
	if err == nil {
		dropped = int(stats.Drops)
	}
	if r.memory != nil {
		err = errors.Join(err, unix.Munmap(r.memory))
	}
	return dropped, errors.Join(err, unix.Close(r.socket))
}
