//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A bench runs commands until one fails, and keeps that error.
type bench struct {
	shared, scratch, riftcap, keys string
	runs                           int
	err                            error
	// made has the inputs that are in scratch already.
	made map[string]bool
}

type cost struct {
	wall      time.Duration
	peakBytes int64
	// processor is the time on all cores together, where a section measures it.
	processor time.Duration
}

func (c cost) seconds() string {
	if c.wall == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f", c.wall.Seconds())
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f", d.Seconds()*1000) }

func (c cost) peak() string { return fmt.Sprint(c.peakBytes >> 20) }
func (c cost) over(other cost) string {
	return fmt.Sprintf("%.2f", c.wall.Seconds()/other.wall.Seconds())
}

// once runs a command with its output going to /dev/null.
func (b *bench) once(name string, args ...string) cost {
	if b.err != nil {
		return cost{}
	}
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	began := time.Now()
	err := cmd.Run()
	wall := time.Since(began)
	// Status 1 is a finding of check's or diff's, not a failure.
	if err != nil && (name != b.riftcap || cmd.ProcessState.ExitCode() != 1) {
		b.err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
		return cost{}
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is 32 bits wide on some systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return cost{wall: wall, peakBytes: peak}
}

// timeEachRound keeps the benchmark short: what takes longer varies less, and is run in fewer of the rounds.
const timeEachRound = 300 * time.Millisecond

// medians gives each run's median time and highest peak. They take turns, so that a slow spell of the machine's falls on all alike.
func (b *bench) medians(rounds int, runs ...func() cost) (medians []cost) {
	costs, spent := make([][]cost, len(runs)), make([]time.Duration, len(runs))
	for round := range max(rounds, 1) {
		for i, run := range runs {
			if spent[i] <= time.Duration(rounds)*timeEachRound {
				costs[i] = append(costs[i], run())
				spent[i] += costs[i][round].wall
			}
		}
	}
	for _, each := range costs {
		slices.SortFunc(each, func(x, y cost) int { return cmp.Compare(x.wall, y.wall) })
		highest := slices.MaxFunc(each, func(x, y cost) int { return cmp.Compare(x.peakBytes, y.peakBytes) })
		medians = append(medians, cost{each[(len(each)-1)/2].wall, highest.peakBytes, each[(len(each)-1)/2].processor})
	}
	return medians
}

func (b *bench) riftcapRun(args ...string) func() cost {
	return func() cost { return b.once(b.riftcap, slices.Concat(args, []string{"--key-file", b.keys})...) }
}
