package capture

import (
	"bytes"
	"context"
	"encoding/binary"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// These builders write the formats byte by byte, so that the tests do not
// depend on gopacket agreeing with itself.

var (
	le, be           = binary.LittleEndian, binary.BigEndian
	client4, server4 = netip.MustParseAddrPort("192.0.2.10:50228"), netip.MustParseAddrPort("198.51.100.1:5119")
	client6, server6 = netip.MustParseAddrPort("[2001:db8::10]:50228"), netip.MustParseAddrPort("[2001:db8::1]:5119")
	start            = time.Date(2014, 7, 20, 18, 1, 47, 500_000_000, time.UTC)
)

func cat(parts ...[]byte) []byte { return slices.Concat(parts...) }

// pack encodes fixed-size values one after another.
func pack(order binary.ByteOrder, values ...any) (b []byte) {
	for _, v := range values {
		var err error
		if b, err = binary.Append(b, order, v); err != nil {
			panic(err)
		}
	}
	return b
}

func patched(b []byte, at int, with ...byte) []byte {
	b = bytes.Clone(b)
	copy(b[at:], with)
	return b
}

func udp(payload string) []byte {
	return pack(be, client4.Port(), server4.Port(), uint16(8+len(payload)), uint16(0), []byte(payload))
}

func ip4(protocol uint8, id, position uint16, payload []byte) []byte {
	return pack(be, uint16(0x4500), uint16(20+len(payload)), id, position, uint8(64), protocol, uint16(0),
		client4.Addr().As4(), server4.Addr().As4(), payload)
}

func ip6(next uint8, payload []byte) []byte {
	return pack(be, uint32(6<<28), uint16(len(payload)), next, uint8(64), client6.Addr().As16(), server6.Addr().As16(), payload)
}

func udp4(payload string) []byte { return ip4(17, 0, 0, udp(payload)) }
func udp6(payload string) []byte { return ip6(17, udp(payload)) }

// extension is an IPv6 options header that holds only padding.
func extension(next uint8) []byte { return []byte{next, 0, 1, 4, 0, 0, 0, 0} }

func fragment4(id uint16, offset int, more bool, data []byte) []byte {
	position := uint16(offset / 8)
	if more {
		position |= 0x2000
	}
	return ip4(17, id, position, data)
}

func fragment6(id uint16, offset int, more bool, data []byte) []byte {
	position := uint16(offset)
	if more {
		position |= 1
	}
	return ip6(44, pack(be, uint16(17<<8), position, uint32(id), data))
}

func etherType(ip []byte) []byte {
	if ipVersion(ip) == 6 {
		return []byte{0x86, 0xdd}
	}
	return []byte{0x08, 0x00}
}

func ethernet(ip []byte) []byte { return cat(make([]byte, 12), etherType(ip), ip) }
func cooked2(ip []byte) []byte  { return cat(etherType(ip), make([]byte, 18), ip) }

func pcapHeader(order binary.ByteOrder, magic, snaplen, link uint32) []byte {
	return pack(order, magic, uint16(2), uint16(4), uint64(0), snaplen, link)
}

func pcapRecord(order binary.ByteOrder, at time.Time, unit time.Duration, frame []byte, length int) []byte {
	return pack(order, uint32(at.Unix()), uint32(at.Nanosecond()/int(unit)), uint32(len(frame)), uint32(length), frame)
}

func pcapOf(link linkType, frames ...[]byte) []byte {
	file := pcapHeader(le, 0xa1b2c3d4, 65535, uint32(link))
	for _, frame := range frames {
		file = append(file, pcapRecord(le, start, time.Microsecond, frame, len(frame))...)
	}
	return file
}

func padded(b []byte) []byte { return cat(b, make([]byte, -len(b)&3)) }

func block(order binary.ByteOrder, kind uint32, fields ...any) []byte {
	body := padded(pack(order, fields...))
	return pack(order, kind, uint32(len(body)+12), body, uint32(len(body)+12))
}

func option(order binary.ByteOrder, code uint16, value ...byte) []byte {
	return padded(pack(order, code, uint16(len(value)), value))
}

func section(order binary.ByteOrder) []byte {
	return block(order, 0x0a0d0d0a, uint32(0x1a2b3c4d), uint16(1), uint16(0), int64(-1))
}

func interfaceBlock(order binary.ByteOrder, link linkType, snaplen uint32, options ...[]byte) []byte {
	return block(order, 1, link, uint16(0), snaplen, cat(options...))
}

func packetBlock(order binary.ByteOrder, index uint32, ticks int64, frame []byte) []byte {
	return block(order, 6, index, uint32(ticks>>32), uint32(ticks), uint32(len(frame)), uint32(len(frame)), frame)
}

func pcapngOf(link linkType, frames ...[]byte) []byte {
	file := cat(section(le), interfaceBlock(le, link, 0))
	for _, frame := range frames {
		file = append(file, packetBlock(le, 0, start.UnixMicro(), frame)...)
	}
	return file
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func gzipped(t testing.TB, b []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(b)
	check(t, err)
	check(t, w.Close())
	return out.Bytes()
}

func zstded(t testing.TB, b []byte) []byte {
	w, err := zstd.NewWriter(nil)
	check(t, err)
	return w.EncodeAll(b, nil)
}

// recorder keeps what a Handler is given.
type recorder struct{ whole, cut []Datagram }

func keep(d *Datagram) Datagram {
	return Datagram{d.Frame, d.Time, d.Src, d.Dst, bytes.Clone(d.Payload)}
}

func (r *recorder) Datagram(d *Datagram) { r.whole = append(r.whole, keep(d)) }
func (r *recorder) Cut(d *Datagram)      { r.cut = append(r.cut, keep(d)) }
func (r *recorder) Idle()                {}

func (r *recorder) payloads() (all []string) {
	for _, d := range r.whole {
		all = append(all, string(d.Payload))
	}
	return all
}

// handlerFunc is a Handler that ignores Idle.
type handlerFunc func(*Datagram)

func (f handlerFunc) Datagram(d *Datagram) { f(d) }
func (f handlerFunc) Idle()                {}

func readInto(h Handler, files ...[]byte) (Stats, error) {
	var r Reader
	for _, file := range files {
		s := NewStream(context.Background(), bytes.NewReader(file), nil)
		err := r.Read(s, h)
		_ = s.Close()
		if err != nil {
			return r.Stats, err
		}
	}
	return r.Stats, nil
}

func mustRead(t testing.TB, files ...[]byte) (*recorder, Stats) {
	t.Helper()
	got := new(recorder)
	stats, err := readInto(got, files...)
	check(t, err)
	return got, stats
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(netip.AddrPort{}), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
