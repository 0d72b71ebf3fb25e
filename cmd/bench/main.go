//go:build unix

// Bench times riftcap beside tshark on the same captures, in one run, and prints
// the ratios and peak memory. Run it from the top of the repository:
//
//	go run ./cmd/bench
//
// It needs tshark, editcap, python3 and the reference captures in ../shared.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/render"
)

// works are what is timed on each large capture. The first is what the others are held against.
var works = []string{
	"-o json", "-o csv", "--color never", "--color always",
	"-o json -F gold", "-o json -m GoldGained", "-o json --kind champion --changes",
	"summary", "state", "scoreboard", "timeline -F gold", "check", "report",
}

func main() {
	log.SetFlags(0)
	shared := flag.String("shared", "../shared", "the `folder` with the reference captures")
	runs := flag.Int("runs", 7, "how often riftcap is run for each figure; the median counts")
	flag.Parse()
	if err := run(*shared, *runs); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(shared string, runs int) (err error) {
	scratch, err := os.MkdirTemp("", "riftcap-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	b := &bench{shared: shared, scratch: scratch, runs: runs, riftcap: filepath.Join(scratch, "riftcap")}
	b.once("go", "build", "-o", b.riftcap, ".")
	b.writeKeys()
	duel, fiveOnFive := b.multiplied("emulator-duel", 12), b.multiplied("riot-4.13-5v5", 4)
	b.againstTshark(duel)
	b.againstTshark(fiveOnFive)
	b.otherInputs(duel, fiveOnFive)
	b.growth(duel)
	return b.err
}

func (b *bench) againstTshark(capture string) {
	g := grid(filepath.Base(capture), "SECONDS", "× TSHARK'S SPEED", "TIME / JSON'S", "PEAK MiB")
	tshark := b.once("tshark", "-r", capture, "-n", "-T", "fields", "-e", "udp.payload")
	g.Add("tshark", tshark.seconds(), "1.00", "", tshark.peak())
	costs := b.timeInTurn(capture, works)
	for i, c := range costs {
		g.Add(works[i], c.seconds(), tshark.over(c), c.over(costs[0]), c.peak())
	}
	b.print(g)
}

// otherInputs holds each input against the more of two floors: unpacking or tokenising it, and the same traffic as a plain pcap.
func (b *bench) otherInputs(captures ...string) {
	g := grid("input, -o json", "SECONDS", "UNPACKING", "PLAIN PCAP", "TIME / FLOOR", "PEAK MiB")
	asJSON := func(input string, more ...string) func() cost {
		return b.riftcapRun(input, append(more, "-o", "json")...)
	}
	add := func(input string, unpack, readPlain func() cost) {
		costs := b.medians(asJSON(input), unpack, readPlain)
		c, unpacking, plain := costs[0], costs[1], costs[2]
		g.Add(filepath.Base(input), c.seconds(), unpacking.seconds(), plain.seconds(), c.over(cost{wall: max(unpacking.wall, plain.wall)}), c.peak())
	}
	for _, capture := range captures {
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
	add(rlp, b.floor(rlp, tokenise), asJSON(pcap, slices.Repeat([]string{pcap}, copies-1)...))
	b.print(g)
}

func (b *bench) growth(duel string) {
	g := grid("emulator-duel", "12 COPIES, s", "120 COPIES, s", "RATIO", "PEAK MiB, 12", "PEAK MiB, 120")
	tenTimes := b.multiplied("emulator-duel", 120)
	for _, work := range []string{"-o json", "summary", "state", "scoreboard", "timeline -F gold", "check", "report"} {
		costs := b.medians(b.riftcapRun(duel, strings.Fields(work)...), b.riftcapRun(tenTimes, strings.Fields(work)...))
		small, large := costs[0], costs[1]
		g.Add(work, small.seconds(), large.seconds(), large.over(small), small.peak(), large.peak())
	}
	b.print(g)
	// It is so short that a few runs say little.
	b.runs *= 20
	start := b.medians(func() cost { return b.once(b.riftcap, "decode", "-b", "4.20", "3f190000400601") })[0]
	if b.err == nil {
		fmt.Printf("start-up (riftcap decode): %.1f ms\n", start.wall.Seconds()*1000)
	}
}

func grid(subject string, figures ...string) *render.Grid {
	g := &render.Grid{Columns: []render.Column{{Title: subject}}}
	for _, title := range figures {
		g.Columns = append(g.Columns, render.Column{Title: title, Right: true})
	}
	return g
}

func (b *bench) print(g *render.Grid) {
	if b.err == nil {
		b.err = g.Write(os.Stdout, &render.Palette{})
		fmt.Println()
	}
}
