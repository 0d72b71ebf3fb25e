package capture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/google/gopacket/pcapgo"
)

const pcapHeaderSize = 24

// pcapByteOrder gives nil if head does not open a pcap.
func pcapByteOrder(head []byte) binary.ByteOrder {
	const microseconds, nanoseconds = 0xa1b2c3d4, 0xa1b23c4d
	return byteOrderOf(head, microseconds, nanoseconds)
}

// byteOrderOf gives the order in which b begins with one of magics, or nil.
func byteOrderOf(b []byte, magics ...uint32) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, magic := range magics {
			if len(b) >= magicSize && order.Uint32(b) == magic {
				return order
			}
		}
	}
	return nil
}

func readPcap(in *bufio.Reader, d *decoder) error {
	header, err := in.Peek(pcapHeaderSize)
	if err != nil {
		return cutIfEOF(err)
	}
	// pcapgo keeps only 8 bits of the link type. It has 16, and above those
	// the length of a frame checksum.
	link := linkType(pcapByteOrder(header).Uint32(header[20:]))
	file, err := pcapgo.NewReader(in)
	if err != nil {
		return corrupt("its header names an unknown pcap version")
	}
	// The header's own snapshot length is often zero, too small or 4 GiB.
	file.SetSnaplen(MaxPacket)
	for {
		data, info, err := file.ZeroCopyReadPacketData()
		if err != nil && info.Length == 0 && 0 < info.CaptureLength && info.CaptureLength <= MaxPacket {
			// Some programs leave the original length at 0. pcapgo refuses that, and stops after the record's header.
			info.Length = info.CaptureLength
			if data, err = in.Peek(info.CaptureLength); err == nil {
				_, err = in.Discard(len(data))
			}
		}
		switch {
		case err == nil:
			d.decode(&packet{data, info.Timestamp, link, info.CaptureLength < info.Length})
		case info.CaptureLength > min(info.Length, MaxPacket):
			return corrupt("a packet claims %d of %d bytes", info.CaptureLength, info.Length)
		case errors.Is(err, io.EOF) && info.CaptureLength == 0:
			return nil
		default:
			return cutIfEOF(err)
		}
	}
}
