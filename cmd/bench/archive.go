//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// archive holds a folder of replays against unpacking them alone on the same cores.
// The processor time is the figure to go by on a busy machine.
func (b *bench) archive() {
	const copies = 100
	rofl, err := filepath.Abs(filepath.Join(b.shared, "captures", "riot-3.8.rofl"))
	folder := filepath.Join(b.scratch, "archive")
	b.err = cmp.Or(b.err, err, os.Mkdir(folder, 0o700))
	for i := range copies {
		b.err = cmp.Or(b.err, os.Symlink(rofl, filepath.Join(folder, fmt.Sprint(i, ".rofl"))))
	}
	read := b.withProcessorTime(syscall.RUSAGE_CHILDREN, b.riftcapRun("scoreboard", folder, "-o", "csv"))
	costs := b.medians(b.runs, read, b.withProcessorTime(syscall.RUSAGE_SELF, func() cost { return b.unpackOnAllCores(rofl, copies) }))
	c, floor := costs[0], costs[1]
	t := newTable(fmt.Sprint(copies, " replays into `scoreboard -o csv`"), "riftcap, s", "Unpacking, s", "Time over its floor", "Peak MiB")
	t.add("wall time", c.seconds(), floor.seconds(), c.over(floor), c.peak())
	c, floor = cost{wall: c.processor}, cost{wall: floor.processor}
	t.add("processor time", c.seconds(), floor.seconds(), c.over(floor), "")
	b.print(t)
}

// withProcessorTime adds to a run's cost what this process or its children used meanwhile.
func (b *bench) withProcessorTime(who int, run func() cost) func() cost {
	used := func() time.Duration {
		var usage syscall.Rusage
		b.err = cmp.Or(b.err, syscall.Getrusage(who, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return func() cost {
		before := used()
		c := run()
		c.processor = used() - before
		return c
	}
}

func (b *bench) unpackOnAllCores(path string, copies int) cost {
	var running sync.WaitGroup
	began, faults := time.Now(), make([]error, runtime.GOMAXPROCS(0))
	for core := range faults {
		running.Go(func() {
			// Each goroutine needs a bench of its own to keep its error.
			var own bench
			for i := core; i < copies; i += len(faults) {
				own.floor(path, unpackRofl)()
			}
			faults[core] = own.err
		})
	}
	running.Wait()
	b.err = cmp.Or(b.err, errors.Join(faults...))
	return cost{wall: time.Since(began)}
}
