package capture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"time"

	"github.com/google/gopacket/pcapgo"
)

// The pcapng block types that matter here.
const (
	blockSection        = 0x0a0d0d0a
	blockInterface      = 1
	blockOldPacket      = 2
	blockSimplePacket   = 3
	blockEnhancedPacket = 6
	blockJournal        = 9
	blockCustom         = 0x00000bad
	blockCustomNoCopy   = 0x40000bad
)

const (
	sectionByteOrderMagic = 0x1a2b3c4d
	emptyBlockSize        = 12 // the type, and the length at both ends
	emptyInterfaceSize    = 20
	emptySimplePacketSize = 16
	emptyPacketSize       = 32
)

func opensSection(head []byte) bool {
	return len(head) >= magicSize && binary.LittleEndian.Uint32(head) == blockSection
}

// pcapngReader gives pcapgo one checked block at a time. Left alone with the
// file, pcapgo allocates whatever a length claims and takes a cut for the end.
type pcapngReader struct {
	in      *bufio.Reader
	decoder *decoder

	order      binary.ByteOrder
	section    *pcapgo.NgReader
	block      bytes.Reader // all that section can see
	interfaces []pcapngInterface
	lastTime   time.Time // zero until a packet has had a time
}

type pcapngInterface struct {
	link       linkType // pcapgo keeps only the low 8 bits
	resolution pcapgo.NgResolution
	offset     uint64 // in seconds
}

func readPcapng(in *bufio.Reader, d *decoder) error {
	r := pcapngReader{in: in, decoder: d}
	for {
		head, err := in.Peek(emptyBlockSize)
		if errors.Is(err, io.EOF) && len(head) == 0 {
			return nil
		}
		if err == nil {
			err = r.readBlock(head)
		}
		if err != nil {
			return cutIfEOF(err)
		}
	}
}

func (r *pcapngReader) readBlock(head []byte) error {
	if opensSection(head) {
		if r.order = byteOrderOf(head[8:], sectionByteOrderMagic); r.order == nil {
			return corrupt("a section has no byte order mark")
		}
	}
	kind, size := r.order.Uint32(head), r.order.Uint32(head[4:])
	wanted := kind == blockSection || kind == blockInterface ||
		kind == blockEnhancedPacket || kind == blockSimplePacket || kind == blockOldPacket
	if size < emptyBlockSize || size%4 != 0 || size > MaxBlock || wanted && size > MaxPeek {
		return corrupt("a block claims %d bytes", size)
	}
	if !wanted {
		return r.skip(kind, size)
	}
	block, err := r.take(int(size), size)
	if err != nil {
		return err
	}
	r.block.Reset(block)
	switch kind {
	case blockSection:
		return r.readSection(block)
	case blockInterface:
		return r.readInterface(block)
	default:
		return r.readPacket(kind, block)
	}
}

// take consumes the last n bytes of a block, which must end by repeating its
// size. They are valid until the next read.
func (r *pcapngReader) take(n int, size uint32) ([]byte, error) {
	tail, err := r.in.Peek(n)
	if err != nil {
		return nil, err
	}
	if r.order.Uint32(tail[n-4:]) != size {
		return nil, corrupt("a block's two lengths differ")
	}
	_, err = r.in.Discard(n)
	return tail, err
}

func (r *pcapngReader) skip(kind, size uint32) error {
	if _, err := r.in.Discard(int(size) - 4); err != nil {
		return err
	}
	if _, err := r.take(4, size); err != nil {
		return err
	}
	if kind == blockJournal || kind == blockCustom || kind == blockCustomNoCopy {
		r.decoder.skipFrame() // Wireshark numbers these as it does packets
	}
	return nil
}

func (r *pcapngReader) readSection(block []byte) (err error) {
	// The format's specification says to read version 1.2 as 1.0. pcapgo refuses it.
	if minor := block[min(14, len(block)):]; len(minor) >= 2 && r.order.Uint16(minor) == 2 {
		r.order.PutUint16(minor, 0)
	}
	r.interfaces = r.interfaces[:0]
	r.section, err = pcapgo.NewNgReader(&r.block, pcapgo.NgReaderOptions{WantMixedLinkType: true})
	if err != nil {
		return corrupt("a section header is damaged or of an unknown version")
	}
	if r.section.SectionInfo().Application == exportApplication {
		return errExport
	}
	return nil
}

func (r *pcapngReader) readInterface(block []byte) error {
	if len(r.interfaces) == MaxInterfaces {
		return corrupt("a section has over %d interfaces", MaxInterfaces)
	}
	if len(block) < emptyInterfaceSize {
		return corrupt("an interface block is too short")
	}
	// pcapgo sizes its buffer by the snapshot length.
	snaplen := block[12:]
	r.order.PutUint32(snaplen, min(r.order.Uint32(snaplen), MaxPacket))
	r.restateWholeSeconds(block[16 : len(block)-4])

	described, ok := r.parseInterface()
	resolution := described.TimestampResolution
	const finestDecimal = 19 // the last power of ten in 64 bits
	if !ok || !resolution.Binary() && resolution.Exponent() > finestDecimal {
		return corrupt("an interface has a damaged option or an impossible time resolution")
	}
	link := linkType(r.order.Uint16(block[8:]))
	r.interfaces = append(r.interfaces, pcapngInterface{link, resolution, described.TimestampOffset})
	return nil
}

// restateWholeSeconds turns a time resolution of 10^0, which pcapgo takes for none given, into 2^0.
func (r *pcapngReader) restateWholeSeconds(options []byte) {
	const optionHeader, resolutionCode, powerOfTwo = 4, 9, 0x80
	for len(options) > optionHeader {
		if r.order.Uint16(options) == resolutionCode && options[optionHeader] == 0 {
			options[optionHeader] = powerOfTwo
		}
		size := optionHeader + (int(r.order.Uint16(options[2:]))+3)&^3
		options = options[min(size, len(options)):]
	}
}

// parseInterface has pcapgo look for a packet, which is the only way to make it
// read an interface block.
func (r *pcapngReader) parseInterface() (described pcapgo.NgInterface, ok bool) {
	// pcapgo divides by zero at a resolution of 2^-64 or finer.
	defer func() { _ = recover() }()
	_, _, end := r.section.ZeroCopyReadPacketData()
	described, err := r.section.Interface(len(r.interfaces))
	return described, errors.Is(end, io.EOF) && err == nil
}

func (r *pcapngReader) readPacket(kind uint32, block []byte) error {
	if !r.packetFits(kind, block) {
		return corrupt("a packet is larger than its block or than %d KiB", MaxPacket>>10)
	}
	data, info, err := r.section.ZeroCopyReadPacketData()
	if err != nil {
		return corrupt("a packet does not match any interface")
	}
	from := &r.interfaces[info.InterfaceIndex]
	if kind == blockSimplePacket {
		// It has no time of its own.
		info.Timestamp = r.lastTime
	} else if from.resolution.Binary() {
		info.Timestamp = from.binaryTime(uint64(r.order.Uint32(block[12:]))<<32 | uint64(r.order.Uint32(block[16:])))
	}
	r.lastTime = info.Timestamp
	r.decoder.decode(&packet{data, info.Timestamp, from.link, info.CaptureLength < info.Length})
	return nil
}

func (r *pcapngReader) packetFits(kind uint32, block []byte) bool {
	if kind == blockSimplePacket {
		// This is the length before any cut, so it may well exceed the block.
		return len(block) >= emptySimplePacketSize && r.order.Uint32(block[8:]) <= MaxPacket
	}
	room := min(len(block)-emptyPacketSize, MaxPacket)
	return room >= 0 && r.order.Uint32(block[20:]) <= uint32(room)
}

// binaryTime converts ticks of a power of two. pcapgo rounds their scale to a
// whole number, which is 7% out at 2^-32.
func (i *pcapngInterface) binaryTime(ticks uint64) time.Time {
	exponent := i.resolution.Exponent()
	nanoseconds, _ := bits.Mul64(ticks<<(64-exponent), uint64(time.Second))
	return time.Unix(int64(ticks>>exponent+i.offset), int64(nanoseconds)).UTC()
}
