package render

import (
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

const (
	// mostWorkers is enough to keep up with the decoder, so more would only take memory.
	mostWorkers = 4
	// The workers count as behind once mostWaiting batches are waiting for them.
	mostWaiting = 3
	batchCount  = mostWorkers + mostWaiting + 1
	// batchWeight fills a batch with some hundred kilobytes of text, which stay in a core's cache.
	batchWeight = 12 << 10
	// heaviestEvent bounds a batch. The stream formats a heavier event itself.
	heaviestEvent = 2 * batchWeight
	// mostKeptText is the largest buffer that a batch keeps for its next events.
	mostKeptText = 1 << 20
)

// weight stands for the memory that an event and its text take.
func weight(e *match.Event) int { return 32 + 4*len(e.Nodes) + len(e.Body) }

// workers turn events into text on other goroutines. The text is written in order, by the goroutine that adds the events.
type workers struct {
	write      func(text []byte) error
	withLimits bool

	// todo is nil while no worker runs.
	todo        chan *batch
	snapshotter dissect.Snapshotter
	// own, if set, formats a batch on the spot when the workers are behind. That saves the snapshots, and the wait.
	own form
	// batches is a ring. Those from written up to sent are with the workers, and the one at sent is being filled.
	batches       [batchCount]batch
	written, sent int
}

type batch struct {
	match.Snapshots
	weight int
	text   []byte
	// onTheSpot says that the batch has only text, and goes to no worker.
	onTheSpot bool
	done      chan struct{}
}

func newWorkers(write func([]byte) error, withLimits bool) *workers {
	w := &workers{write: write, withLimits: withLimits}
	for i := range w.batches {
		w.batches[i].done = make(chan struct{}, 1)
	}
	return w
}

func (w *workers) running() bool { return w != nil && w.todo != nil }

// start owns the forms until stop. Each gets a goroutine, but for the first of several.
func (w *workers) start(forms []form) {
	if len(forms) > 1 {
		w.own, forms = forms[0], forms[1:]
	}
	w.todo = make(chan *batch, batchCount)
	for _, f := range forms {
		go work(f, w.todo)
	}
}

func work(f form, todo <-chan *batch) {
	for b := range todo {
		text := b.text
		for i := range b.Events {
			text = f.appendEvent(text, &b.Events[i])
		}
		b.text = text
		b.done <- struct{}{}
	}
}

// add takes an event, and writes what is ready. After an error the workers have stopped.
func (w *workers) add(e *match.Event) error {
	b := &w.batches[w.sent%batchCount]
	if b.weight == 0 {
		b.onTheSpot = w.own != nil && len(w.todo) >= mostWaiting
	}
	if b.onTheSpot {
		b.text = w.own.appendEvent(b.text, e)
	} else {
		b.Add(e, &w.snapshotter, w.withLimits)
	}
	if b.weight += weight(e); b.weight < batchWeight {
		return nil
	}
	w.send()
	for w.sent-w.written == batchCount || len(w.batches[w.written%batchCount].done) > 0 {
		if err := w.write(w.takeOldest()); err != nil {
			return w.stop(err)
		}
	}
	return nil
}

func (w *workers) send() {
	if b := &w.batches[w.sent%batchCount]; b.onTheSpot {
		b.done <- struct{}{}
	} else {
		w.todo <- b
	}
	w.sent++
}

// takeOldest waits for a batch's text, which is valid until the next add.
func (w *workers) takeOldest() []byte {
	b := &w.batches[w.written%batchCount]
	<-b.done
	text := b.text
	if b.text = text[:0]; cap(text) > mostKeptText {
		b.text = nil
	}
	b.Reset()
	b.weight = 0
	w.written++
	return text
}

// stop ends the workers, and writes all their text unless writing has failed.
func (w *workers) stop(failed error) error {
	w.send()
	close(w.todo)
	for w.todo = nil; w.written < w.sent; {
		if text := w.takeOldest(); failed == nil {
			failed = w.write(text)
		}
	}
	return failed
}
