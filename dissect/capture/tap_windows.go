package capture

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"time"
	"unsafe"
)

const (
	npcapLoopback   = `\Device\NPF_Loopback`
	npcapBufferSize = 8 << 20
)

// npcap captures through the Npcap library, which is loaded only for that.
type npcap struct {
	library *wpcap
	handle  uintptr
	link    linkType
	// The library points these at the packet in hand.
	header *pcapPacket
	data   *byte
}

func openTap(name string, o ListenOptions) (tap, error) {
	library, err := loadWpcap()
	if err != nil {
		return nil, fmt.Errorf("capturing on Windows needs Npcap, but %w; install it from https://npcap.com, "+
			"or record with `pktmon start --capture --comp nics --pkt-size 0`, `pktmon stop` and `pktmon etl2pcap PktMon.etl`", err)
	}
	device, err := findDevice(library, name)
	if err != nil {
		return nil, err
	}
	filter := filterExpression(o.Ports)
	handle, err := library.open(device, filter, o.Promiscuous)
	if err != nil && o.Promiscuous {
		// Many Wi-Fi adapters refuse to be promiscuous.
		handle, err = library.open(device, filter, false)
	}
	if err != nil {
		return nil, fmt.Errorf("the capture cannot be set up (%w); try it as administrator", err)
	}
	return &npcap{library: library, handle: handle, link: linkType(call(library.datalink, handle))}, nil
}

func findDevice(library *wpcap, name string) (string, error) {
	devices, err := library.devices()
	if err != nil {
		return "", fmt.Errorf("the interfaces cannot be listed (%w); try it as administrator", err)
	}
	var names []string
	for _, device := range devices {
		familiar := familiarName(device)
		if strings.EqualFold(name, familiar) || strings.EqualFold(name, device.name) {
			return device.name, nil
		}
		names = append(names, familiar)
	}
	return "", unknownInterface(name, names)
}

// familiarName finds the name that Windows shows, such as "Wi-Fi", by the
// device's addresses. Npcap knows only its GUID.
func familiarName(device device) string {
	if device.name == npcapLoopback {
		return "lo"
	}
	all, _ := net.Interfaces() // without them, Npcap's name serves
	for _, candidate := range all {
		addresses, _ := candidate.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if ok && slices.ContainsFunc(device.addresses, network.IP.Equal) {
				return candidate.Name
			}
		}
	}
	return device.name
}

func filterExpression(ports []uint16) string {
	terms := []string{
		"(ip proto 17 and ip[6:2] & 0x3fff != 0)",                                 // fragments of UDP
		"(ip6 and (ip6[6] == 0 or ip6[6] == 43 or ip6[6] == 44 or ip6[6] == 60))", // extension headers
	}
	for _, port := range ports {
		terms = append(terms, fmt.Sprintf("(udp port %d)", port))
	}
	if len(ports) == 0 {
		terms = append(terms, "udp")
	}
	return strings.Join(terms, " or ")
}

func (n *npcap) receive(q *queue) error {
	const timedOut = 0
	result := call(n.library.nextEx, n.handle, uintptr(unsafe.Pointer(&n.header)), uintptr(unsafe.Pointer(&n.data)))
	if failed(result) {
		return n.library.lastError(n.handle)
	}
	if h := n.header; int32(result) != timedOut {
		at := time.Unix(int64(h.seconds), int64(h.microseconds)*1000).UTC()
		q.add(packet{unsafe.Slice(n.data, h.captured), at, n.link, h.captured < h.length})
	}
	return nil
}

func (n *npcap) close() (dropped int, err error) {
	defer call(n.library.close, n.handle)
	var stats pcapStats
	if failed(call(n.library.stats, n.handle, uintptr(unsafe.Pointer(&stats)))) {
		return 0, n.library.lastError(n.handle)
	}
	return int(stats.dropped), nil
}
