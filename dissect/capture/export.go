package capture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"time"

	"github.com/google/gopacket"
	"github.com/google/gopacket/layers"
	"github.com/google/gopacket/pcapgo"
)

// exportApplication marks the section header of an Exporter's file.
const exportApplication = "riftcap -o pcapng"

var errExport = errors.New("this file was written by riftcap -o pcapng, and holds decoded messages for Wireshark; give riftcap the capture or replay that it was made from")

// IsExport says whether head, the first few hundred bytes of a file, opens what an Exporter wrote.
func IsExport(head []byte) bool {
	return opensSection(head) && bytes.Contains(head, []byte(exportApplication))
}

// MaxExported is the most text that an exported packet holds. Wireshark takes a packet over MaxPacket for a damaged file.
const MaxExported = MaxPacket - 1024

// The tags that open an exported PDU, from Wireshark's wsutil/exported_pdu_tlvs.h.
const (
	tagEnd            = 0
	tagDissector      = 12
	tagIPv4Source     = 20 // the destination's follows each source's
	tagIPv6Source     = 22
	tagPortType       = 24
	tagSourcePort     = 25
	tagOriginalFrame  = 30
	tagProtocolColumn = 33

	portTypeUDP = 3
)

const linkExportedPDU layers.LinkType = 252

// An Exporter makes a pcapng of JSON texts, which stock Wireshark shows as trees.
// It appends the file to the caller's buffer. The zero value is ready.
type Exporter struct {
	file   *pcapgo.NgWriter
	out    appender
	packet []byte
}

// An appender is a writer that cannot fail.
type appender []byte

func (a *appender) Write(p []byte) (int, error) {
	*a = append(*a, p...)
	return len(p), nil
}

// AppendHeader appends the opening of the file, unless that has been done.
func (x *Exporter) AppendHeader(b []byte) []byte {
	if x.file != nil {
		return b
	}
	x.out = b
	x.file, _ = pcapgo.NewNgWriterInterface(&x.out, pcapgo.NgInterface{Name: "riftcap", LinkType: linkExportedPDU},
		pcapgo.NgWriterOptions{SectionInfo: pcapgo.NgSectionInfo{Application: exportApplication}})
	_ = x.file.Flush()
	return x.out
}

// AppendPacket appends d, whose Payload is JSON, under a name for the Protocol column. Addresses that are zero are left out.
func (x *Exporter) AppendPacket(b []byte, name string, d *Datagram) []byte {
	p := appendTextTag(appendTextTag(x.packet[:0], tagDissector, "json"), tagProtocolColumn, name)
	if d.Src.IsValid() && d.Dst.IsValid() {
		tag, skip := uint16(tagIPv6Source), 0
		if d.Src.Addr().Is4() && d.Dst.Addr().Is4() {
			tag, skip = tagIPv4Source, 12
		}
		src, dst := d.Src.Addr().As16(), d.Dst.Addr().As16()
		p = append(appendTag(p, tag, len(src)-skip), src[skip:]...)
		p = append(appendTag(p, tag+1, len(dst)-skip), dst[skip:]...)
		p = appendNumberTag(p, tagPortType, portTypeUDP)
		p = appendNumberTag(p, tagSourcePort, uint32(d.Src.Port()))
		p = appendNumberTag(p, tagSourcePort+1, uint32(d.Dst.Port()))
	}
	x.packet = append(appendTag(appendNumberTag(p, tagOriginalFrame, uint32(d.Frame)), tagEnd, 0), d.Payload...)

	info := gopacket.CaptureInfo{Timestamp: d.Time, CaptureLength: len(x.packet), Length: len(x.packet)}
	if epoch := time.Unix(0, 0); d.Time.Before(epoch) {
		info.Timestamp = epoch // the format has no earlier time, and no way to give none
	}
	x.out = x.AppendHeader(b)
	_ = x.file.WritePacket(info, x.packet)
	_ = x.file.Flush()
	return x.out
}

func appendTag(b []byte, tag uint16, size int) []byte {
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(b, tag), uint16(size))
}

func appendNumberTag(b []byte, tag uint16, number uint32) []byte {
	return binary.BigEndian.AppendUint32(appendTag(b, tag, 4), number)
}

// appendTextTag pads the text to a multiple of four bytes, as the format asks.
func appendTextTag(b []byte, tag uint16, text string) []byte {
	padding := "\x00\x00\x00"[:-len(text)&3]
	return append(append(appendTag(b, tag, len(text)+len(padding)), text...), padding...)
}
