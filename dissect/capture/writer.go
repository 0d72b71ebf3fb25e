package capture

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/google/gopacket"
	"github.com/google/gopacket/layers"
	"github.com/google/gopacket/pcapgo"
)

const (
	ipv4HeaderSize = 20
	hopLimit       = 64
)

// Writer saves datagrams as a nanosecond Ethernet pcap with made-up MAC
// addresses. It is buffered, and keeps its first error for Flush.
type Writer struct {
	out   *bufio.Writer
	file  *pcapgo.Writer
	frame gopacket.SerializeBuffer
	err   error

	// Kept here so that a datagram costs no allocation.
	src, dst [net.IPv6len]byte
	ethernet layers.Ethernet
	ip4      layers.IPv4
	ip6      layers.IPv6
	udp      layers.UDP
	payload  gopacket.Payload
}

// NewWriter begins a pcap on w.
func NewWriter(w io.Writer) *Writer {
	out := bufio.NewWriterSize(w, chunkSize)
	file := pcapgo.NewWriterNanos(out)
	return &Writer{
		out:      out,
		file:     file,
		frame:    gopacket.NewSerializeBuffer(),
		err:      file.WriteFileHeader(MaxPacket, layers.LinkTypeEthernet),
		ethernet: layers.Ethernet{SrcMAC: net.HardwareAddr{2, 0, 0, 0, 0, 1}, DstMAC: net.HardwareAddr{2, 0, 0, 0, 0, 2}},
		ip4:      layers.IPv4{Version: 4, TTL: hopLimit, Protocol: layers.IPProtocolUDP},
		ip6:      layers.IPv6{Version: 6, HopLimit: hopLimit, NextHeader: layers.IPProtocolUDP},
	}
}

// Write adds d as one packet.
func (w *Writer) Write(d *Datagram) {
	if w.err == nil {
		w.err = w.serialize(d)
	}
	if w.err != nil {
		return
	}
	frame := w.frame.Bytes()
	info := gopacket.CaptureInfo{Timestamp: d.Time, CaptureLength: len(frame), Length: len(frame)}
	if d.Time.IsZero() {
		info.Timestamp = time.Unix(0, 0) // pcapgo would put the present time
	}
	w.err = w.file.WritePacket(info, frame)
}

// Flush writes out what is buffered and reports the first error so far.
func (w *Writer) Flush() error {
	if err := w.out.Flush(); w.err == nil {
		w.err = err
	}
	return w.err
}

func (w *Writer) serialize(d *Datagram) error {
	var ip interface {
		gopacket.NetworkLayer
		gopacket.SerializableLayer
	}
	room := MaxDatagram - udpHeaderSize
	w.src, w.dst = d.Src.Addr().As16(), d.Dst.Addr().As16()
	if d.Src.Addr().Is4() && d.Dst.Addr().Is4() {
		w.ip4.SrcIP, w.ip4.DstIP = net.IP(w.src[:]).To4(), net.IP(w.dst[:]).To4()
		ip, w.ethernet.EthernetType = &w.ip4, layers.EthernetTypeIPv4
		room -= ipv4HeaderSize
	} else {
		w.ip6.SrcIP, w.ip6.DstIP = w.src[:], w.dst[:]
		ip, w.ethernet.EthernetType = &w.ip6, layers.EthernetTypeIPv6
	}
	if len(d.Payload) > room {
		return fmt.Errorf("a datagram of %d bytes does not fit in an IP packet; all before it was saved", len(d.Payload))
	}
	w.udp.SrcPort, w.udp.DstPort = layers.UDPPort(d.Src.Port()), layers.UDPPort(d.Dst.Port())
	w.payload = d.Payload
	if err := w.udp.SetNetworkLayerForChecksum(ip); err != nil {
		return err
	}
	options := gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}
	return gopacket.SerializeLayers(w.frame, options, &w.ethernet, ip, &w.udp, &w.payload)
}
