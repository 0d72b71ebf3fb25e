package capture

import (
	"slices"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// maxFilterPorts keeps the program within the size that every kernel allows.
const maxFilterPorts = 256

var (
	accept = bpf.RetConstant{Val: maxLivePacket}
	refuse = bpf.RetConstant{}
)

type program = []bpf.Instruction

// when runs body, which must be short, only if the accumulator passes the test.
func when(test bpf.JumpTest, value uint32, body ...bpf.Instruction) program {
	return append(program{bpf.JumpIf{Cond: test, Val: value, SkipFalse: uint8(len(body))}}, body...)
}

// udpFilter passes the packets that are or may be part of a UDP datagram to or
// from one of ports, or any port if there are none. It sees them from the IP
// header on.
func udpFilter(ports []uint16) program {
	// Both leave the offset of the UDP header in X.
	ipv6 := slices.Concat(
		program{bpf.LoadAbsolute{Off: 6, Size: 1}}, // next header
		when(bpf.JumpEqual, unix.IPPROTO_FRAGMENT, accept),
		when(bpf.JumpEqual, unix.IPPROTO_HOPOPTS, accept),
		when(bpf.JumpEqual, unix.IPPROTO_ROUTING, accept),
		when(bpf.JumpEqual, unix.IPPROTO_DSTOPTS, accept),
		when(bpf.JumpNotEqual, unix.IPPROTO_UDP, refuse),
		program{bpf.LoadConstant{Dst: bpf.RegX, Val: ipv6HeaderSize}},
	)
	// First fragments pass whatever their port, or the later ones, which have
	// none, would be counted as lost.
	const moreFragmentsOrOffset = 0x3fff
	ipv4 := slices.Concat(
		when(bpf.JumpNotEqual, unix.ETH_P_IP, refuse),
		program{bpf.LoadAbsolute{Off: 9, Size: 1}}, // protocol
		when(bpf.JumpNotEqual, unix.IPPROTO_UDP, refuse),
		program{bpf.LoadAbsolute{Off: 6, Size: 2}},
		when(bpf.JumpBitsSet, moreFragmentsOrOffset, accept),
		program{bpf.LoadMemShift{Off: 0}},
	)
	return slices.Concat(
		// Loopback shows every packet going out and again coming in.
		program{bpf.LoadExtension{Num: bpf.ExtLinkLayerType}},
		when(bpf.JumpEqual, unix.ARPHRD_LOOPBACK, slices.Concat(
			program{bpf.LoadExtension{Num: bpf.ExtType}},
			when(bpf.JumpEqual, unix.PACKET_OUTGOING, refuse),
		)...),
		program{bpf.LoadExtension{Num: bpf.ExtProto}},
		when(bpf.JumpEqual, unix.ETH_P_IPV6, append(ipv6, bpf.Jump{Skip: uint32(len(ipv4))})...),
		ipv4,
		portFilter(ports),
	)
}

func portFilter(ports []uint16) (p program) {
	if len(ports) == 0 || len(ports) > maxFilterPorts {
		return program{accept}
	}
	const source, destination = 0, 2
	for _, offset := range []uint32{source, destination} {
		p = append(p, bpf.LoadIndirect{Off: offset, Size: 2})
		for _, port := range ports {
			p = append(p, when(bpf.JumpEqual, uint32(port), accept)...)
		}
	}
	return append(p, refuse)
}

func attachFilter(socket int, ports []uint16) error {
	assembled, err := bpf.Assemble(udpFilter(ports))
	if err != nil {
		return err
	}
	filter := make([]unix.SockFilter, len(assembled))
	for i, in := range assembled {
		filter[i] = unix.SockFilter{Code: in.Op, Jt: in.Jt, Jf: in.Jf, K: in.K}
	}
	return unix.SetsockoptSockFprog(socket, unix.SOL_SOCKET, unix.SO_ATTACH_FILTER,
		&unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]})
}
