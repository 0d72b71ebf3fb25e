//go:build windows && (amd64 || 386)

package capture

import (
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/google/gopacket/pcap"
)

const (
	npcapLoopback   = `\Device\NPF_Loopback`
	npcapBufferSize = 8 << 20
)

// npcap captures through the Npcap library, which is loaded at run time.
type npcap struct {
	handle *pcap.Handle
	link   linkType
}

func openTap(name string, ports []uint16) (tap, error) {
	if pcap.LoadWinPCAP() != nil {
		return nil, fmt.Errorf("capturing on Windows needs Npcap; install it from https://npcap.com, or pipe a capture in as in `%s`", pipeCommand)
	}
	device, err := findDevice(name)
	if err != nil {
		return nil, err
	}
	handle, err := activate(device, ports)
	if err != nil {
		return nil, fmt.Errorf("the capture cannot be set up (%w); try it as administrator", err)
	}
	return &npcap{handle, linkType(handle.LinkType())}, nil
}

func findDevice(name string) (string, error) {
	devices, err := pcap.FindAllDevs()
	if err != nil {
		return "", fmt.Errorf("the interfaces cannot be listed (%w); try it as administrator", err)
	}
	var names []string
	for _, device := range devices {
		familiar := familiarName(device)
		if strings.EqualFold(name, familiar) || strings.EqualFold(name, device.Name) {
			return device.Name, nil
		}
		names = append(names, familiar)
	}
	return "", unknownInterface(name, names)
}

// familiarName finds the name that Windows shows, such as "Wi-Fi", by the
// device's addresses. Npcap knows only its GUID.
func familiarName(device pcap.Interface) string {
	if device.Name == npcapLoopback {
		return "lo"
	}
	all, _ := net.Interfaces() // without them, Npcap's name serves
	for _, candidate := range all {
		addresses, _ := candidate.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if ok && slices.ContainsFunc(device.Addresses, func(a pcap.InterfaceAddress) bool { return a.IP.Equal(network.IP) }) {
				return candidate.Name
			}
		}
	}
	return device.Name
}

func activate(device string, ports []uint16) (*pcap.Handle, error) {
	inactive, err := pcap.NewInactiveHandle(device)
	if err != nil {
		return nil, err
	}
	defer inactive.CleanUp()
	for _, err := range []error{
		inactive.SetSnapLen(maxLivePacket),
		inactive.SetBufferSize(npcapBufferSize),
		inactive.SetTimeout(IdleInterval),
	} {
		if err != nil {
			return nil, err
		}
	}
	handle, err := inactive.Activate()
	if err != nil {
		return nil, err
	}
	if err := handle.SetBPFFilter(filterExpression(ports)); err != nil {
		handle.Close()
		return nil, err
	}
	return handle, nil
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
	data, info, err := n.handle.ZeroCopyReadPacketData()
	if err == pcap.NextErrorTimeoutExpired {
		return nil
	}
	if err != nil {
		return err
	}
	q.add(packet{data, info.Timestamp.UTC(), n.link, info.CaptureLength < info.Length})
	return nil
}

func (n *npcap) close() (dropped int, err error) {
	defer n.handle.Close()
	stats, err := n.handle.Stats()
	if err != nil {
		return 0, err
	}
	return stats.PacketsDropped, nil
}
