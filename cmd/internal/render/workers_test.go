package render

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
)

var errLast = errors.New("the last event of the test")

// eachEvent passes on the first events of the sample match, which are enough to start the workers in any form.
func eachEvent(t *testing.T, each func(number int, e *match.Event) error) error {
	t.Helper()
	const events = 30_000
	d, annotator, count := dissect.Dissector{}, annotate.New(builds.AllMessages()), 0
	match.Follow(&d, func(e *match.Event) error {
		if count++; count > events {
			return errLast
		}
		annotator.Take(e)
		return each(count, e)
	})
	_, err := d.Read(t.Context(), dissect.File(dt.Duel()))
	return err
}

func TestWorkersWriteTheSameBytes(t *testing.T) {
	for name, o := range map[string]Options{
		"json": {Format: JSON, Hex: true}, "csv": {Format: CSV}, "pcapng": {Format: Pcapng},
		"table": {}, "colour": {Color: true}, "brief": {Brief: true}, "bytes": {Bytes: true},
	} {
		t.Run(name, func(t *testing.T) {
			alone, spread := sha256.New(), sha256.New()
			streams := []*Stream{NewStream(alone, o)}
			o.Workers = 3
			streams = append(streams, NewStream(spread, o))
			byWorkers := 0
			err := eachEvent(t, func(number int, e *match.Event) (err error) {
				for _, s := range streams {
					if number == 15_000 {
						s.SeveralConnections()
					}
					if s.workers.running() {
						byWorkers++
					}
					err = errors.Join(err, s.Write(e))
				}
				return err
			})
			if failed := errors.Join(streams[0].Finish(), streams[1].Finish()); failed != nil || !errors.Is(err, errLast) {
				t.Fatal(err, failed)
			}
			if byWorkers < 5000 || streams[1].workers.running() {
				t.Errorf("the workers had %d events, and run on: %v", byWorkers, streams[1].workers.running())
			}
			if !bytes.Equal(spread.Sum(nil), alone.Sum(nil)) {
				t.Error("the output differs")
			}
		})
	}
}

// A fullDisk fails once it has no room, and counts the writes that it refused.
type fullDisk struct{ room, refused int }

func (d *fullDisk) Write(text []byte) (int, error) {
	if d.room -= len(text); d.room < 0 {
		d.refused++
		return 0, io.ErrShortWrite
	}
	return len(text), nil
}

func TestWorkersStopAtAWriteError(t *testing.T) {
	disk := &fullDisk{room: 2 * spreadAfter}
	s := NewStream(disk, Options{Format: JSON, Workers: 2})
	err := eachEvent(t, func(_ int, e *match.Event) error { return s.Write(e) })
	if !errors.Is(err, io.ErrShortWrite) || s.workers == nil || s.workers.running() || s.Finish() != nil || disk.refused != 1 {
		t.Errorf("got %v, and %d writes were refused", err, disk.refused)
	}
}

func TestWorkersDoNotAllocate(t *testing.T) {
	s := NewStream(io.Discard, Options{Workers: 2})
	_ = eachEvent(t, func(number int, e *match.Event) error {
		if number < 20_000 || e.Type != builds.Replication {
			return s.Write(e)
		}
		if n := testing.AllocsPerRun(2000, func() { _ = s.Write(e) }); n > 0 || !s.workers.running() {
			t.Errorf("%v allocations for an event; workers run: %v", n, s.workers.running())
		}
		return errLast
	})
	if err := s.Finish(); err != nil {
		t.Error(err)
	}
}
