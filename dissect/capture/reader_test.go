package capture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	first, second = udp4("first"), udp6("second")
	bothDatagrams = []Datagram{
		{1, start, client4, server4, []byte("first")},
		{2, start, client6, server6, []byte("second")},
	}
)

// containers holds first and second in every form of file.
func containers(t testing.TB) map[string][]byte {
	a, b := ethernet(first), ethernet(second)
	pcap := func(order binary.ByteOrder, magic, snaplen, link uint32, unit time.Duration) []byte {
		return cat(pcapHeader(order, magic, snaplen, link), pcapRecord(order, start, unit, a, len(a)), pcapRecord(order, start, unit, b, len(b)))
	}
	pcapng := func(order binary.ByteOrder, snaplen uint32, ticks int64, options ...[]byte) []byte {
		return cat(section(order), interfaceBlock(order, 1, snaplen, options...), packetBlock(order, 0, ticks, a), packetBlock(order, 0, ticks, b))
	}
	plain, micro := pcapOf(linkEthernet, a, b), start.UnixMicro()
	return map[string][]byte{
		"pcap":                        plain,
		"pcap big-endian":             pcap(be, 0xa1b2c3d4, 65535, 1, time.Microsecond),
		"pcap nanoseconds":            pcap(le, 0xa1b23c4d, 65535, 1, time.Nanosecond),
		"pcap big-endian nanoseconds": pcap(be, 0xa1b23c4d, 65535, 1, time.Nanosecond),
		"pcap snaplen 0":              pcap(le, 0xa1b2c3d4, 0, 1, time.Microsecond),
		"pcap snaplen too small":      pcap(le, 0xa1b2c3d4, 10, 1, time.Microsecond),
		"pcap snaplen 4 GiB":          pcap(le, 0xa1b2c3d4, 0xffffffff, 1, time.Microsecond),
		"pcap checksum bits":          pcap(le, 0xa1b2c3d4, 65535, 0x24000001, time.Microsecond),
		"pcap original lengths 0":     cat(pcapOf(linkEthernet), pcapRecord(le, start, time.Microsecond, a, 0), pcapRecord(le, start, time.Microsecond, b, 0)),
		"pcapng version 1.2":          patched(pcapng(le, 0, micro), 14, 2),
		"pcapng":                      pcapng(le, 0, micro),
		"pcapng big-endian":           pcapng(be, 65535, micro),
		"pcapng snaplen too small":    pcapng(le, 10, micro),
		"pcapng snaplen 4 GiB":        pcapng(le, 0xffffffff, micro),
		"pcapng nanoseconds":          pcapng(le, 0, start.UnixNano(), option(le, 9, 9)),
		"pcapng 2^-32 seconds":        pcapng(le, 0, start.Unix()<<32|1<<31, option(le, 9, 0x80|32)),
		"pcapng time offset":          pcapng(le, 0, micro-100e6, option(le, 14, pack(le, int64(100))...)),
		"pcapng interfaces": cat(section(le), interfaceBlock(le, linkCooked2, 0), interfaceBlock(le, linkEthernet, 0),
			packetBlock(le, 1, micro, a), packetBlock(le, 0, micro, cooked2(second))),
		"pcapng sections": cat(pcapngOf(linkEthernet, a), section(be), interfaceBlock(be, linkIPv6, 0), packetBlock(be, 0, micro, second)),
		"pcapng other blocks": cat(pcapngOf(linkEthernet, a), block(le, 10, make([]byte, 2*MaxPeek)),
			packetBlock(le, 0, micro, b), block(le, 5, make([]byte, 12))),
		"pcapng old packet block": cat(pcapngOf(linkEthernet, a), patched(packetBlock(le, 0, micro, b), 0, 2)),
		"gzip":                    gzipped(t, plain),
		"gzip pcapng":             gzipped(t, pcapng(le, 0, micro)),
		"gzip members":            cat(gzipped(t, plain[:50]), gzipped(t, plain[50:])),
		"zstd":                    zstded(t, plain),
		"zstd frames":             cat(pack(le, uint32(0x184d2a50), uint32(0)), zstded(t, plain[:50]), zstded(t, plain[50:])),
	}
}

// allocated gives the bytes that f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func staysSmall(t *testing.T, f func()) {
	t.Helper()
	if n := allocated(f); n > 48<<20 {
		t.Errorf("allocated %d MiB", n>>20)
	}
}

func TestEveryContainerGivesTheSameDatagrams(t *testing.T) {
	for name, file := range containers(t) {
		t.Run(name, func(t *testing.T) {
			staysSmall(t, func() {
				got, stats := mustRead(t, file)
				equal(t, got.whole, bothDatagrams)
				equal(t, stats, Stats{Packets: 2, Datagrams: 2})
			})
			equal(t, Recognises(file[:4]), strings.HasPrefix(name, "pcap"))
		})
	}
}

func TestFrameNumbersAndFragmentsCarryOnAcrossFiles(t *testing.T) {
	whole := udp("across two files")
	got, stats := mustRead(t,
		pcapOf(linkRaw, first, fragment4(1, 0, true, whole[:16])),
		cat(pcapngOf(linkRaw), block(le, blockCustom, uint32(1)), packetBlock(le, 0, start.UnixMicro(), fragment4(1, 16, false, whole[16:]))))
	equal(t, got.whole, []Datagram{bothDatagrams[0], {4, start, client4, server4, whole[8:]}})
	equal(t, stats, Stats{Packets: 4, Datagrams: 2})
}

func TestSimplePacketBlocks(t *testing.T) {
	long := udp4("longer than the snapshot")
	got, stats := mustRead(t, cat(section(le), interfaceBlock(le, linkRaw, 40),
		block(le, 3, uint32(len(first)), first), block(le, 3, uint32(len(long)), long[:40])))
	equal(t, got.payloads(), []string{"first"})
	equal(t, stats, Stats{Packets: 2, Datagrams: 1, Cut: 1})
}

func TestWholeSecondsAndNoTimes(t *testing.T) {
	untimed := block(le, 3, uint32(len(first)), first)
	got, _ := mustRead(t, cat(section(le), interfaceBlock(le, linkRaw, 0, option(le, 2, 'e', 'n', '0'), option(le, 9, 0)),
		untimed, packetBlock(le, 0, start.Unix(), first), untimed))
	equal(t, got.whole[0].Time.UnixNano(), NoTime)
	equal(t, got.whole[1].Time, start.Truncate(time.Second))
	equal(t, got.whole[2].Time, got.whole[1].Time)
}

func TestUnknownLinkTypesCostOnlyTheirInterface(t *testing.T) {
	const lowByteIsEthernet = 257
	_, stats := mustRead(t, pcapOf(lowByteIsEthernet, ethernet(first)),
		cat(pcapngOf(lowByteIsEthernet, ethernet(first)), interfaceBlock(le, linkRaw, 0), packetBlock(le, 1, 0, first)))
	equal(t, stats, Stats{Packets: 3, Datagrams: 1, Unread: map[Encapsulation]int{{linkField, lowByteIsEthernet}: 2}})
}

type badFile struct {
	name      string
	file      []byte
	datagrams int
	message   string
}

func badFiles(t testing.TB) []badFile {
	pcap, pcapng := pcapOf(linkRaw, first), pcapngOf(linkRaw, first)
	record, packet := pcap[pcapHeaderSize:], packetBlock(le, 0, 0, first)
	huge := []byte{0xfc, 0xff, 0xff, 0xff}
	gz, zst := gzipped(t, pcap), zstded(t, record)
	withInterface := func(options []byte) []byte { return cat(pcapng, interfaceBlock(le, linkRaw, 0, options)) }
	const cut = "the capture is cut off after packet 1; all before that was read"
	return []badFile{
		{"empty", nil, 0, "the input is empty"},
		{"empty gzip", gzipped(t, nil), 0, "the input is empty"},
		{"two bytes", []byte("hi"), 0, "not a pcap"},
		{"text", []byte("some other kind of file"), 0, "not a pcap"},
		{"pcap cut in its header", pcap[:10], 0, "cut off before the first packet"},
		{"pcap of another version", patched(pcap, 4, 9), 0, "unknown pcap version"},
		{"pcap cut in a record header", cat(pcap, record[:7]), 1, cut},
		{"pcap cut after a record header", cat(pcap, record[:16]), 1, cut},
		{"pcap cut in a packet", cat(pcap, record[:20]), 1, cut},
		{"pcap cut in a packet of original length 0", cat(pcap, patched(record, 12, 0)[:20]), 1, cut},
		{"pcap packet of 4 GiB", cat(pcap, patched(record, 8, cat(huge, huge)...)), 1, "corrupt (a packet claims"},
		{"pcapng cut in its section", pcapng[:6], 0, "cut off before the first packet"},
		{"pcapng cut in a block header", cat(pcapng, packet[:5]), 1, cut},
		{"pcapng cut in a packet", cat(pcapng, packet[:40]), 1, cut},
		{"pcapng cut in another block", cat(pcapng, block(le, 5, make([]byte, 40))[:20]), 1, cut},
		{"pcapng without byte order", patched(pcapng, 8, 0), 0, "no byte order"},
		{"pcapng of another version", patched(pcapng, 12, 9), 0, "unknown version"},
		{"pcapng block of 4 GiB", cat(pcapng, patched(packet, 4, huge...)), 1, "a block claims 4294967292 bytes"},
		{"pcapng block of nothing", cat(pcapng, patched(packet, 4, 0)), 1, "a block claims 0 bytes"},
		{"pcapng lengths differ", cat(pcapng, patched(packet, len(packet)-4, 1)), 1, "lengths differ"},
		{"pcapng packet of 4 GiB", cat(pcapng, patched(packet, 20, huge...)), 1, "larger than its block"},
		{"pcapng simple packet of 4 GiB", cat(pcapng, block(le, 3, huge)), 1, "larger than its block"},
		{"pcapng empty packet block", cat(pcapng, block(le, 6)), 1, "larger than its block"},
		{"pcapng missing interface", cat(pcapng, packetBlock(le, 1, 0, first)), 1, "any interface"},
		{"pcapng empty interface block", cat(pcapng, block(le, 1)), 1, "too short"},
		{"pcapng option overruns", withInterface(pack(le, uint16(2), uint16(500))), 1, "damaged option"},
		{"pcapng resolution 2^-64", withInterface(option(le, 9, 0x80|64)), 1, "time resolution"},
		{"pcapng resolution 10^-30", withInterface(option(le, 9, 30)), 1, "time resolution"},
		{"pcapng endless interfaces", cat(pcapng, bytes.Repeat(interfaceBlock(le, linkRaw, 0), MaxInterfaces)), 1, "over 1024 interfaces"},
		{"gzip cut in its header", gz[:5], 0, "gzip data is cut off before the first packet"},
		{"gzip cut in its trailer", gz[:len(gz)-3], 1, "gzip data is cut off after packet 1"},
		{"gzip with a wrong checksum", patched(gz, len(gz)-8, 0, 0), 1, "gzip data is corrupt"},
		{"zstd cut", cat(zstded(t, pcap), zst[:len(zst)-8]), 1, "zstd data is cut off after packet 1"},
		{"zstd window of 2 GiB", []byte{0x28, 0xb5, 0x2f, 0xfd, 0, 21 << 3, 1, 0, 0}, 0, "zstd -d"},
	}
}

func TestBadFilesFailAfterAllThatIsReadable(t *testing.T) {
	for _, c := range badFiles(t) {
		t.Run(c.name, func(t *testing.T) {
			staysSmall(t, func() {
				stats, err := readInto(new(recorder), c.file)
				if err == nil || !strings.Contains(err.Error(), c.message) {
					t.Errorf("got %v, want %q", err, c.message)
				}
				equal(t, stats.Datagrams, c.datagrams)
			})
		})
	}
}

// gamePackets gives n frames of about the size, and as hard to compress, as a
// match's.
func gamePackets(n int) [][]byte {
	random := rand.NewChaCha8([32]byte{})
	frames := make([][]byte, n)
	for i := range frames {
		payload := make([]byte, 10+i%160)
		_, _ = random.Read(payload)
		frames[i] = ethernet(udp4(string(payload)))
	}
	return frames
}

func TestHalfACompressedFileGivesNearlyHalfItsPackets(t *testing.T) {
	const n = 20_000
	plain := pcapOf(linkEthernet, gamePackets(n)...)
	for _, file := range [][]byte{gzipped(t, plain), zstded(t, plain)} {
		stats, err := readInto(new(recorder), file[:len(file)/2])
		if want := fmt.Sprintf("cut off after packet %d;", stats.Packets); err == nil || !strings.Contains(err.Error(), want) || stats.Datagrams < n*45/100 {
			t.Errorf("got %d datagrams and %v", stats.Datagrams, err)
		}
	}
}

func TestPacketsCostNoAllocation(t *testing.T) {
	whole := udp("in two pieces")
	const rounds = 5000
	frames := slices.Repeat([][]byte{cooked2(first), cooked2(second),
		cooked2(fragment4(1, 0, true, whole[:16])), cooked2(fragment4(1, 16, false, whole[16:]))}, rounds)
	for _, file := range [][]byte{pcapOf(linkCooked2, frames...), pcapngOf(linkCooked2, frames...)} {
		n := testing.AllocsPerRun(1, func() {
			_, err := readInto(handlerFunc(func(*Datagram) {}), file)
			check(t, err)
		})
		if n > rounds/10 {
			t.Errorf("%v allocations for %d packets", n, len(frames))
		}
	}
}

func BenchmarkRead(b *testing.B) {
	frames := gamePackets(200_000)
	pcap := pcapOf(linkEthernet, frames...)
	for _, c := range []struct {
		name string
		file []byte
	}{{"pcap", pcap}, {"pcapng", pcapngOf(linkEthernet, frames...)}, {"gzip", gzipped(b, pcap)}, {"zstd", zstded(b, pcap)}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := readInto(handlerFunc(func(*Datagram) {}), c.file)
				check(b, err)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(frames)), "ns/packet")
		})
	}
}

func FuzzRead(f *testing.F) {
	const largestSeed = 1000
	add := func(file []byte) {
		if len(file) <= largestSeed {
			f.Add(file)
		}
	}
	for _, file := range containers(f) {
		add(file)
	}
	for _, c := range badFiles(f) {
		add(c.file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		handed := 0
		stats, _ := readInto(handlerFunc(func(*Datagram) { handed++ }), file)
		equal(t, stats.Datagrams, handed)
	})
}

// FuzzPcapng goes without a Stream, and so far deeper in the same time.
func FuzzPcapng(f *testing.F) {
	for _, file := range containers(f) {
		if opensSection(file) && len(file) < 1000 {
			f.Add(file[magicSize:])
		}
	}
	in := bufio.NewReaderSize(nil, MaxPeek)
	f.Fuzz(func(t *testing.T, rest []byte) {
		in.Reset(bytes.NewReader(pack(le, uint32(blockSection), rest)))
		var d decoder
		d.attach(new(recorder), new(Stats))
		_ = readPcapng(in, &d)
	})
}
