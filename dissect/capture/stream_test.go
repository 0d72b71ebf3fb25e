package capture

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

type flushWriter interface {
	io.Writer
	Flush() error
}

// Nothing here closes the pipe, so a stream that waits for more hangs the test.
func TestPipeIsPassedOnAsItComes(t *testing.T) {
	for packing, packer := range map[string]func(io.Writer) (flushWriter, error){
		"plain": func(w io.Writer) (flushWriter, error) { return bufio.NewWriter(w), nil },
		"gzip":  func(w io.Writer) (flushWriter, error) { return gzip.NewWriter(w), nil },
		"zstd":  func(w io.Writer) (flushWriter, error) { return zstd.NewWriter(w) },
	} {
		for format, file := range map[string][]byte{"pcap": pcapOf(linkRaw, first), "pcapng": pcapngOf(linkRaw, first)} {
			t.Run(packing+" "+format, func(t *testing.T) {
				r, w, err := os.Pipe()
				check(t, err)
				defer func() { check(t, errors.Join(w.Close(), r.Close())) }()
				packed, err := packer(w)
				check(t, err)
				_, err = packed.Write(file)
				check(t, errors.Join(err, packed.Flush()))

				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				var got recorder
				idles := 0
				s := NewStream(ctx, r, func() {
					if idles += len(got.whole); idles == 3 {
						cancel()
					}
				})
				if err := new(Reader).Read(s, &got); !errors.Is(err, context.Canceled) {
					t.Errorf("got %v", err)
				}
				equal(t, got.whole, bothDatagrams[:1])
			})
		}
	}
}

func open(t *testing.T, path string) *os.File {
	file, err := os.Open(path)
	check(t, err)
	t.Cleanup(func() { check(t, file.Close()) })
	return file
}

func TestRegularFileIsNeverIdleAndCanBeCancelled(t *testing.T) {
	const packets = 20_000
	path := filepath.Join(t.TempDir(), "match")
	check(t, os.WriteFile(path, pcapOf(linkEthernet, gamePackets(packets)...), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var r Reader
	err := r.Read(NewStream(ctx, open(t, path), func() { t.Error("idle") }), handlerFunc(func(*Datagram) { cancel() }))
	if !errors.Is(err, context.Canceled) || r.Stats.Packets > packets/2 {
		t.Errorf("got %v after %d packets", err, r.Stats.Packets)
	}
}

func TestReadErrorNamesNoFile(t *testing.T) {
	dir := t.TempDir()
	err := new(Reader).Read(NewStream(t.Context(), open(t, dir), nil), new(recorder))
	if err == nil || !strings.HasPrefix(err.Error(), "the input cannot be read") || strings.Contains(err.Error(), dir) {
		t.Errorf("got %v", err)
	}
}

func TestPeekThenRead(t *testing.T) {
	text := bytes.Repeat([]byte("not a capture "), 300_000)
	s := NewStream(t.Context(), bytes.NewReader(gzipped(t, text)), nil)
	head, err := s.Peek(MaxPeek)
	check(t, err)
	equal(t, bytes.Equal(head, text[:MaxPeek]), true)
	all, err := io.ReadAll(s)
	check(t, err)
	equal(t, bytes.Equal(all, text), true)
}
