//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A work is a command line, without its input.
type work struct {
	args string
	// target is how many times tshark's speed it should have. It is 0 for a floor, which decodes some messages and prints none.
	target float64
	// grows says that it is also timed on ten times the input.
	grows bool
}

var works = []work{
	{"--all -o json", 20, true},
	{"--all -o csv", 10, false},
	{"--all", 10, false},
	{"--all --brief", 10, false},
	{"--all -o pcapng", 10, false},
	{"-o json", 60, true},
	{"-o csv", 60, false},
	{"-o json -m GoldGained", 60, false},
	{"-o json --where pointsToSpend>0", 60, false},
	{"-o table", 45, false},
	{"summary", 45, true},
	{"state", 45, true},
	{"scoreboard", 45, true},
	{"timeline -F gold", 45, true},
	{"events", 45, true},
	{"check", 30, true},
	{"report", 30, true},
	{"diff", 30, true},
	{"-m Paused", 0, false},
	{"-m WaypointGroup,Replication --from 9999", 0, false},
	{"--all --from 9999", 0, false},
}

// inputs counts the captures that the work reads. diff is given the same one twice.
func (w work) inputs() int {
	if w.args == "diff" {
		return 2
	}
	return 1
}

func (b *bench) workOn(capture string, w work) func() cost {
	return b.riftcapRun(slices.Concat(strings.Fields(w.args), slices.Repeat([]string{capture}, w.inputs()))...)
}

func (b *bench) againstTshark() {
	captures := newTable("Capture", "tshark, s", "tshark's peak, MiB")
	rows := make([][]string, len(works))
	peaks := make([]cost, len(works))
	for _, capture := range []string{b.duel(), b.fiveOnFive()} {
		tshark := b.once("tshark", "-r", capture, "-n", "-T", "fields", "-e", "udp.payload")
		captures.add(filepath.Base(capture), tshark.seconds(), tshark.peak())
		var runs []func() cost
		for _, w := range works {
			runs = append(runs, b.workOn(capture, w))
		}
		for i, c := range b.medians(b.runs, runs...) {
			times := float64(works[i].inputs()) * tshark.wall.Seconds() / c.wall.Seconds()
			rows[i] = append(rows[i], fmt.Sprintf("%d", int(times)), c.seconds())
			peaks[i].peakBytes = max(peaks[i].peakBytes, c.peakBytes)
		}
	}
	b.print(captures)
	t := newTable("Work", "Target, times tshark", "Duel, times tshark", "Duel, s", "5v5, times tshark", "5v5, s", "Peak MiB")
	for i, w := range works {
		target := "a floor"
		if w.target > 0 {
			target = fmt.Sprint(w.target)
		}
		t.add(slices.Concat([]string{code(w.args), target}, rows[i], []string{peaks[i].peak()})...)
	}
	b.print(t)
}

// growth holds the duel's 24 connections against 240, one after another. The long runs vary little, so each is made once.
func (b *bench) growth() {
	t := newTable("Work", "24 connections, s", "240 connections, s", "Ratio, target 12 at most", "Peak MiB, 24", "Peak MiB, 240")
	duel, tenTimes := b.duel(), b.multiplied("emulator-duel", 120)
	for _, w := range works {
		if w.grows {
			small, large := b.medians(b.runs, b.workOn(duel, w))[0], b.workOn(tenTimes, w)()
			t.add(code(w.args), small.seconds(), large.seconds(), large.over(small), small.peak(), large.peak())
		}
	}
	b.print(t)
}

func (b *bench) startUp() {
	t := newTable("Start-up, target 10 ms", "ms", "Peak MiB")
	for _, args := range []string{"--version", "decode -b 4.20 3f190000400601"} {
		// It is so short that a few runs say little.
		c := b.medians(30*b.runs, func() cost { return b.once(b.riftcap, strings.Fields(args)...) })[0]
		t.add(code("riftcap "+args), milliseconds(c.wall), c.peak())
	}
	b.print(t)
}
