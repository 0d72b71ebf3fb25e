// Package dissect turns League of Legends traffic of 2014 and before into
// typed messages. It reads captures, interfaces and replay files, finds each
// connection's key and build, unwraps containers, knows every unit, and names
// the values of Replication and ChampionStats.
//
// Set a [Dissector]'s keys, [Dissector.Subscribe] to it, then call [Dissector.Read] or
// [Dissector.Listen]. Package match adds the match clock and each value's
// history to the messages. [Decoder] reads single messages without a capture.
package dissect

import (
	"context"
	"errors"
	"io"

	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/inputs"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/tables/names"
)

// A Dissector holds the settings and the subscribers for reading. Any setting may be left unset.
type Dissector struct {
	// Keys are tried on each connection. LeagueSandbox's published key is tried last.
	Keys []Key
	// GameID is the match's number, for a spectator's chunks whose launch key comes without one.
	// For a capture, give the key that [Key.ForGame] makes.
	GameID uint64
	// Build overrules detection.
	Build *builds.Build
	// Map is the map's number for a connection that does not state one, as in a capture that begins late.
	Map int
	// Names has further names for the hashes of spells, buffs and particles.
	Names *names.Book
	// Ports, if any, keep only the datagrams to or from one of them.
	Ports []uint16
	// Messages are for the subscribers that name none, and nil stands for all.
	// Most of those that no subscriber wants are not even deciphered.
	Messages builds.Set
	// Save receives the game's datagrams as a pcap, also while a callback is stuck.
	Save io.Writer
	// After makes the numbers of connections and matches go on from those of earlier readings.
	After Numbering

	subscribers []Subscriber
}

// A Numbering is the last numbers that were given to a connection and to a match.
type Numbering struct{ Connections, Matches int }

// Totals counts what a reading saw.
type Totals struct {
	capture.Stats
	// Connections counts the game's connections and recordings.
	Connections int
	Matches     int
	// Ignored datagrams are framed as ENet's, but no key fits them and nothing else shows them to be the game's.
	Ignored int
	// Forwarded datagrams were dropped as copies from the other side of port forwarding.
	Forwarded int
}

// Read reads the inputs as one capture: capture files, whose Name is their path,
// in the order of their times, and others as given. An input that is faulty does
// not stop the others: all that is readable is passed on before the error is
// returned. Cancelling ctx ends the reading in the same orderly way. After
// that or a callback's error, a fault that lies further on in the input is not reported.
// If no key fits any connection, the error has a [NoKeyError].
func (d *Dissector) Read(ctx context.Context, from ...Input) (Totals, error) {
	return d.read(ctx, func(ctx context.Context, in *inputs.Reader) (capture.Stats, error) { return in.Read(ctx, from) })
}

// Listen reads from an interface that capture.Listen has opened, until ctx is cancelled.
func (d *Dissector) Listen(ctx context.Context, live *capture.Interface) (Totals, error) {
	return d.read(ctx, func(ctx context.Context, in *inputs.Reader) (capture.Stats, error) { return live.Read(ctx, in) })
}

// read reassembles and deciphers on a goroutine of its own, and decodes and calls back on this one.
func (d *Dissector) read(ctx context.Context, fill func(context.Context, *inputs.Reader) (capture.Stats, error)) (Totals, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		// These two are read here only once the queue has been closed.
		totals  Totals
		readErr error
	)
	queue, batches := handover.New(d.Save != nil)
	queue.NumberAfter(d.After.Connections)
	p := newPipeline(d)
	p.cancelled = ctx.Err
	options := inputs.Options{Keys: d.Keys, GameID: d.GameID, AnyBuild: d.Build != nil, Ports: d.Ports, Save: d.Save, Files: p.files}
	go func() {
		defer queue.Close()
		in := inputs.NewReader(options, queue)
		totals.Stats, readErr = fill(ctx, in)
		readErr = errors.Join(readErr, in.Close())
		totals.Connections = queue.Numbered() - d.After.Connections
		totals.Ignored, totals.Forwarded = in.Dropped()
	}()
	for b := range batches {
		if p.take(b); p.err != nil {
			cancel()
		}
	}
	p.finish()
	readErr, leftOut := inputs.Reached(readErr, p.faulty)
	if leftOut && !errors.Is(readErr, context.Canceled) {
		readErr = errors.Join(readErr, ctx.Err())
	}
	switch totals.Matches = p.placer.grouper.Numbered - d.After.Matches; {
	case p.err != nil:
		return totals, joinFaults(p.err, readErr)
	case p.keyless > 0 && p.keyless == totals.Connections:
		return totals, errors.Join(readErr, &NoKeyError{p.keyless})
	}
	return totals, readErr
}

// joinFaults adds to a callback's error what else went wrong in the reading
// that it cancelled. If nothing did, the callback's error stays as it is.
func joinFaults(err, readErr error) error {
	if joined, ok := readErr.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			err = joinFaults(err, part)
		}
	} else if readErr != nil && !errors.Is(readErr, context.Canceled) {
		err = errors.Join(err, readErr)
	}
	return err
}
