//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"

	"github.com/riftcap/riftcap/dissect/replay"
)

func (b *bench) readShared(name string) []byte {
	content, err := os.ReadFile(filepath.Join(b.shared, "captures", name))
	b.err = cmp.Or(b.err, err)
	return content
}

func (b *bench) writeKeys() {
	var keys []string
	for line := range bytes.Lines(b.readShared("cases.jsonl")) {
		var reference struct{ Keys []string }
		b.err = cmp.Or(b.err, json.Unmarshal(line, &reference))
		keys = append(keys, reference.Keys...)
	}
	b.keys = filepath.Join(b.scratch, "keys")
	b.err = cmp.Or(b.err, os.WriteFile(b.keys, []byte(strings.Join(keys, "\n")), 0o600))
}

func (b *bench) multiplied(name string, copies int) string {
	path := filepath.Join(b.scratch, fmt.Sprintf("%s-x%d.pcap", name, copies))
	if !b.made[path] {
		b.once("python3", filepath.Join(b.shared, "tools", "multiply.py"), filepath.Join(b.shared, "captures", name+".pcap.gz"), fmt.Sprint(copies), path)
		b.made[path] = true
	}
	return path
}

func (b *bench) duel() string       { return b.multiplied("emulator-duel", 12) }
func (b *bench) fiveOnFive() string { return b.multiplied("riot-4.13-5v5", 4) }

// otherInputs holds each input against the more of two floors: unpacking or tokenising it, and the same traffic as a plain pcap.
func (b *bench) otherInputs() {
	t := newTable("Input, with `-o json`", "Time, s", "Unpacking, s", "Plain pcap, s", "Time over its floor", "Peak MiB")
	asJSON := func(inputs ...string) func() cost { return b.riftcapRun(append(inputs, "-o", "json")...) }
	add := func(input string, unpack, readPlain func() cost) {
		costs := b.medians(b.runs, asJSON(input), unpack, readPlain)
		c, unpacking, plain := costs[0], costs[1], costs[2]
		t.add(filepath.Base(input), c.seconds(), unpacking.seconds(), plain.seconds(), c.over(cost{wall: max(unpacking.wall, plain.wall)}), c.peak())
	}
	for _, capture := range []string{b.duel(), b.fiveOnFive()} {
		plain := asJSON(capture)
		b.once("editcap", "-F", "pcapng", capture, capture+"ng")
		add(capture+"ng", func() cost { return cost{} }, plain)
		b.once("gzip", "--keep", capture)
		add(capture+".gz", b.floor(capture+".gz", gunzip), plain)
	}
	// No pcap of this match exists. The 4.13 one is as long, and has as many players.
	rofl := filepath.Join(b.shared, "captures", "riot-3.8.rofl")
	add(rofl, b.floor(rofl, unpackRofl), asJSON(b.multiplied("riot-4.13-5v5", 1)))

	const copies = 100
	rlp, pcap := b.longRlp(copies), filepath.Join(b.scratch, "emulator-any.pcap")
	b.once("editcap", "-F", "pcap", filepath.Join(b.shared, "captures", "emulator-any.pcap.gz"), pcap)
	add(rlp, b.floor(rlp, tokenise), asJSON(slices.Repeat([]string{pcap}, copies)...))
	b.print(t)
}

// longRlp repeats the records of the sample .rlp.json.
func (b *bench) longRlp(copies int) string {
	records := bytes.Trim(b.readShared("emulator-any.rlp.json"), "[] \r\n")
	// This process stays small, because a child's peak memory starts from its parent's.
	parts := []io.Reader{strings.NewReader("["), bytes.NewReader(records)}
	for range copies - 1 {
		parts = append(parts, strings.NewReader(","), bytes.NewReader(records))
	}
	path := filepath.Join(b.scratch, fmt.Sprintf("emulator-any-x%d.rlp.json", copies))
	file, err := os.Create(path)
	if err == nil {
		_, err = io.Copy(file, io.MultiReader(append(parts, strings.NewReader("]"))...))
		err = errors.Join(err, file.Close())
	}
	b.err = cmp.Or(b.err, err)
	return path
}

// floor times, in this process, the least that reading a file takes.
func (b *bench) floor(path string, read func(io.Reader) error) func() cost {
	return func() cost {
		began := time.Now()
		file, err := os.Open(path)
		if err == nil {
			err = errors.Join(read(file), file.Close())
		}
		b.err = cmp.Or(b.err, err)
		return cost{wall: time.Since(began)}
	}
}

func gunzip(r io.Reader) error {
	unpacked, err := gzip.NewReader(r)
	if err == nil {
		_, err = io.Copy(io.Discard, unpacked)
	}
	return err
}

func unpackRofl(r io.Reader) error {
	file, err := replay.Stream("", r)
	if err != nil {
		return err
	}
	reader := replay.Reader{Context: context.Background(), Play: func(rec *replay.Recording) error { return rec.Records(func(*replay.Record) {}) }}
	return reader.Read(file)
}

func tokenise(r io.Reader) error {
	return jsontext.NewDecoder(r, jsontext.AllowDuplicateNames(true)).SkipValue()
}
