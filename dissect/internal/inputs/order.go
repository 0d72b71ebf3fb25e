package inputs

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/riftcap/riftcap/dissect/capture"
)

// inTimeOrder sorts the capture files among the inputs by their first datagrams, because a shell
// lists rotated ones as cap, cap1, cap10, cap2. Pipes and recordings keep their places.
func inTimeOrder(ctx context.Context, inputs []Input) []Input {
	if len(inputs) < 2 {
		return inputs
	}
	type dated struct {
		Input
		start time.Time
	}
	var (
		files  []dated
		places []int
	)
	for i, input := range inputs {
		if input.Independent {
			continue
		}
		if start, found := startOf(ctx, input); found {
			files, places = append(files, dated{input, start}), append(places, i)
		}
	}
	slices.SortStableFunc(files, func(a, b dated) int { return a.start.Compare(b.start) })
	inputs = slices.Clone(inputs)
	for i, place := range places {
		inputs[place] = files[i].Input
	}
	return inputs
}

// startOf is the time of a capture file's first datagram. Any fault is left for the reading proper to report.
func startOf(ctx context.Context, input Input) (start time.Time, found bool) {
	open := input.Open
	if input.zipped == nil {
		if info, err := os.Stat(input.Name); err != nil || !info.Mode().IsRegular() {
			return start, false
		}
		open = File(input.Name).Open
	}
	file, err := open()
	if err != nil {
		return start, false
	}
	defer func() { _ = file.Close() }()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	first := firstDatagram{stop: stop}
	_ = new(capture.Reader).Read(capture.NewStream(ctx, file, nil), &first)
	return first.time, first.found
}

// firstDatagram is a capture.Handler that stops the reading as soon as it has a time.
type firstDatagram struct {
	time  time.Time
	found bool
	stop  func()
}

func (f *firstDatagram) Idle()                   {}
func (f *firstDatagram) Cut(d *capture.Datagram) { f.Datagram(d) }

func (f *firstDatagram) Datagram(d *capture.Datagram) {
	if !f.found {
		f.time, f.found = d.Time, true
		f.stop()
	}
}
