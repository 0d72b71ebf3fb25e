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
}

type cost struct {
	wall      time.Duration
	peakBytes int64
}

func (c cost) seconds() string { return fmt.Sprintf("%.3f", c.wall.Seconds()) }
func (c cost) peak() string    { return fmt.Sprint(c.peakBytes >> 20) }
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
	// Status 1 is check's finding, not a failure.
	if err != nil && (name != b.riftcap || cmd.ProcessState.ExitCode() != 1) {
		b.err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
		return cost{}
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is 32 bits wide on some systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return cost{wall, peak}
}

// median is the median time and the highest peak of several runs.
func (b *bench) median(run func() cost) cost {
	costs := make([]cost, max(b.runs, 1))
	var peak int64
	for i := range costs {
		costs[i] = run()
		peak = max(peak, costs[i].peakBytes)
	}
	slices.SortFunc(costs, func(x, y cost) int { return cmp.Compare(x.wall, y.wall) })
	return cost{costs[len(costs)/2].wall, peak}
}

func (b *bench) time(input string, args ...string) cost {
	return b.median(func() cost { return b.once(b.riftcap, append(args, input, "--key-file", b.keys)...) })
}
