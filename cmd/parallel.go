package cmd

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/cmd/internal/spool"
	"github.com/riftcap/riftcap/dissect"
)

// readEach is read for a command whose output for one replay does not depend on the others. Replays are
// then read on all cores, each by a copy of the job with a consumer of its own, to the same output and notes.
func (j *job) readEach(consumerOf func(*job) consumer) error {
	c := consumerOf(j)
	if c.serial || !j.readsInParallel() {
		return j.read(c)
	}
	p := j.parallel(func(own *job) (consumer, func()) { return consumerOf(own), func() {} })
	switch {
	case j.format == render.CSV, j.format == render.Table && c.oneTable:
		p.joined.Seam = spool.SharedHeading
	case j.format == render.Table:
		p.joined.Seam = spool.BlankLine
	}
	return j.readBy(c, p.read)
}

// readGathering is read for a command with one result for all its inputs. partOf gives a consumer for some of them,
// and what adds its share to the result; the shares are added in order. Of whole, finish then writes the result.
func (j *job) readGathering(whole consumer, partOf func(*job) (part consumer, gather func())) error {
	read := j.parallel(partOf).read
	if !j.readsInParallel() {
		read = func(ctx context.Context, result *outcome) (dissect.Totals, error) {
			part, gather := partOf(j)
			defer gather()
			return j.consume(part, result, func() (dissect.Totals, error) { return j.readInput(ctx) })
		}
	}
	return j.readBy(whole, func(ctx context.Context, result *outcome) (dissect.Totals, error) {
		totals, err := read(ctx, result)
		return totals, whole.finishAfter(totals, err)
	})
}

func (j *job) readsInParallel() bool {
	return runtime.GOMAXPROCS(0) > 1 && j.save == "" && j.hasOnlyReplays()
}

// hasOnlyReplays says that there are several inputs, and that none of them may be a part of a capture.
func (j *job) hasOnlyReplays() bool {
	return len(j.inputs()) > 1 && !slices.ContainsFunc(j.inputs(), func(i dissect.Input) bool { return !i.Independent })
}

func (j *job) parallel(partOf func(*job) (consumer, func())) *parallel {
	return &parallel{job: j, partOf: partOf, cores: runtime.GOMAXPROCS(0), joined: spool.Joiner{Out: j.out}}
}

// A parallel reads as many replays at once as there are cores, and passes on their output in order.
//
// A replay's numbers depend on the replays before it, which have not ended when it begins. It assumes
// that each has one match and one connection, and begins again in the rare case that one did not.
type parallel struct {
	*job
	partOf func(*job) (part consumer, gather func())
	cores  int
	joined spool.Joiner
}

// A position is all that a replay's output depends on of the replays before it.
type position struct {
	dissect.Numbering
	toldOfKeys bool
}

func (p position) after(connections, matches int) position {
	p.Connections, p.Matches = p.Connections+connections, p.Matches+matches
	return p
}

// A replayReading is one input being read. Its results are valid once done is closed.
type replayReading struct {
	from   position
	output *spool.Spool
	cancel func()
	gather func()
	done   chan struct{}

	result outcome
	totals dissect.Totals
	err    error
}

func (p *parallel) read(ctx context.Context, result *outcome) (dissect.Totals, error) {
	var (
		at      position
		running []*replayReading
		faults  []error
	)
	defer func() { discard(running) }()
	p.sayPassedOver()
	p.beginProgress(int64(len(p.inputs())), amountOfFiles)
	defer p.endProgress()
	for left := p.inputs(); len(left) > 0; left = left[1:] {
		if len(running) > 0 && running[0].from != at {
			discard(running)
			running = nil
		}
		for n := len(running); n < min(p.cores, len(left)); n++ {
			running = append(running, p.begin(ctx, left[n], at.after(n, n)))
		}
		first := running[0]
		running = running[1:]
		first.output.Release()
		<-first.done
		result.add(&first.result)
		first.gather()
		at = at.after(first.totals.Connections, first.totals.Matches)
		at.toldOfKeys, faults = result.toldOfKeys, append(faults, first.err)
		p.advance(1)
		if stop := cmp.Or(first.output.Err(), ctx.Err()); stop != nil {
			if !errors.Is(first.err, stop) {
				faults = append(faults, stop)
			}
			break
		}
	}
	return dissect.Totals{Connections: at.Connections, Matches: at.Matches}, errors.Join(faults...)
}

func (p *parallel) begin(ctx context.Context, input dissect.Input, from position) *replayReading {
	ctx, cancel := context.WithCancel(ctx)
	r, own := &replayReading{from: from, output: spool.New(), cancel: cancel, done: make(chan struct{})}, *p.job
	own.paths, own.filter, own.printed, own.dissector.After = nil, p.filter.Fresh(), 0, from.Numbering
	own.out, own.notes = r.output.To(p.joined.Next()), &notes{out: r.output.To(p.notes), quiet: p.quiet}
	r.result = outcome{job: &own, toldOfKeys: from.toldOfKeys}
	go func() {
		defer close(r.done)
		defer cancel()
		var part consumer
		part, r.gather = p.partOf(&own)
		r.totals, r.err = own.consume(part, &r.result, func() (dissect.Totals, error) {
			totals, err := own.dissector.Read(ctx, input)
			return totals, advise(err)
		})
	}()
	return r
}

func discard(readings []*replayReading) {
	for _, r := range readings {
		r.cancel()
		r.output.Discard()
	}
	for _, r := range readings {
		<-r.done
	}
}
