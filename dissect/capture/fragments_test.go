package capture

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFragments(t *testing.T) {
	const one, other = "a last piece of three bytes", "another one with an old id!"
	for version, build := range map[string]func(uint16, int, bool, []byte) []byte{"IPv4": fragment4, "IPv6": fragment6} {
		piece := func(id uint16, text string, from, to int) []byte {
			return build(id, from, to < len(udp(text)), udp(text)[from:to])
		}
		a, b, c := piece(1, one, 0, 16), piece(1, one, 16, 32), piece(1, one, 32, 35)
		largest := strings.Repeat("x", MaxDatagram-udpHeaderSize)
		for _, test := range []struct {
			name   string
			pieces [][]byte
			want   []string
			lost   int
		}{
			{"in order", [][]byte{a, b, c}, []string{one}, 0},
			{"reversed", [][]byte{c, b, a}, []string{one}, 0},
			{"doubled", [][]byte{a, a, c, c, b, b, a}, []string{one}, 0},
			{"overlapping", [][]byte{a, piece(1, one, 8, 35)}, []string{one}, 0},
			{"interleaved", [][]byte{a, piece(2, other, 0, 8), b, c, piece(2, other, 8, 35)}, []string{one, other}, 0},
			{"one missing", [][]byte{a, a, c}, nil, 1},
			{"id used again", [][]byte{a, b, c, piece(1, other, 0, 16), piece(1, other, 16, 35)}, []string{one, other}, 0},
			{"id used again after a loss", [][]byte{a, c, piece(1, other, 0, 16), piece(1, other, 16, 35)}, []string{other}, 1},
			{"largest", [][]byte{piece(1, largest, 0, 32768), piece(1, largest, 32768, MaxDatagram)}, []string{largest}, 0},
			{"too large", [][]byte{a, build(1, 65528, false, make([]byte, 100))}, nil, 1},
		} {
			t.Run(version+" "+test.name, func(t *testing.T) {
				got, stats := mustRead(t, pcapOf(linkRaw, test.pieces...))
				equal(t, got.payloads(), test.want)
				equal(t, stats, Stats{Packets: len(test.pieces), Datagrams: len(test.want), LostFragments: test.lost})
			})
		}
	}
}

func TestFragmentsExpire(t *testing.T) {
	whole := udp("much too late")
	last := fragment4(1, 16, false, whole[16:])
	_, stats := mustRead(t, cat(pcapOf(linkRaw, fragment4(1, 0, true, whole[:16])),
		pcapRecord(le, start.Add(FragmentTimeout+time.Second), time.Microsecond, last, len(last))))
	equal(t, stats, Stats{Packets: 2, LostFragments: 2})
}

func TestFloodOfFragmentsIsBounded(t *testing.T) {
	const flood = 20_000
	var pieces [][]byte
	for id := range uint16(flood) {
		pieces = append(pieces, fragment4(id, 65000, true, make([]byte, 8)))
	}
	whole := udp("after the flood")
	file := pcapOf(linkRaw, append(pieces, fragment4(0, 0, true, whole[:8]), fragment4(0, 8, false, whole[8:]))...)
	staysSmall(t, func() {
		_, stats := mustRead(t, file)
		equal(t, stats, Stats{Packets: flood + 2, Datagrams: 1, LostFragments: flood})
	})
}

// FuzzFragments cuts pieces from one text for each id, three bytes of script to
// a piece. Whatever is joined must be a prefix of that id's text.
func FuzzFragments(f *testing.F) {
	f.Add([]byte{0x80, 0, 16, 0, 2, 3})
	f.Add([]byte{1, 2, 5, 0x81, 1, 8, 0x81, 1, 8, 0x81, 0, 24, 1, 1, 1})
	f.Fuzz(func(t *testing.T, script []byte) {
		r := reassembler{lost: new(int)}
		for step := range slices.Chunk(script[:len(script)/3*3], 3) {
			id, more, offset, size := step[0]&0x7f, step[0]&0x80 != 0, int(step[1])*fragmentUnit, int(step[2])
			if more {
				size -= size % fragmentUnit
			}
			if size == 0 {
				continue
			}
			text := make([]byte, 257*fragmentUnit+256)
			for i := range text {
				text[i] = byte(i%251) + id | 1
			}
			whole := r.add(fragmentKey{id: uint32(id)}, fragment{text[offset:][:size], offset, more}, start)
			if !bytes.HasPrefix(text, whole) || *r.lost < 0 || len(r.byKey) > MaxFragmented {
				t.Fatalf("joined %x, with %d lost and %d held", whole, *r.lost, len(r.byKey))
			}
		}
	})
}
