package inputs

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/connections"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/keys"
	"github.com/riftcap/riftcap/dissect/replay"
)

var (
	errNoRecords       = errors.New("the replay holds no records")
	errNoGameDatagrams = errors.New("none of its datagrams is the game's under the key that it states")
)

// replays is the reader that hands recordings over.
func (in *Reader) replays(ctx context.Context) *replay.Reader {
	o := &in.options
	return &replay.Reader{Context: ctx, Keys: keys.Raw(o.Keys), GameID: o.GameID, AnyBuild: o.AnyBuild, Play: in.play}
}

func (in *Reader) play(rec *replay.Recording) error {
	// The captures before a replay end first, so that matches are numbered in the order of the inputs.
	in.assembler.Close()
	zero := int64(0)
	if !rec.Start.IsZero() {
		zero = rec.Start.UnixNano()
	}
	if rec.Datagrams != nil {
		return in.playDatagrams(rec, zero)
	}
	return in.playRecords(rec, zero)
}

// describe adds what a recording says of its connection.
func describe(o *handover.Opening, rec *replay.Recording) {
	o.Input, o.Replay, o.Game, o.Flaws = rec.Name, true, rec.Game, rec.Flaws
	o.Map, o.Mode = rec.Map, rec.Mode
	if _, err := builds.ParsePatch(rec.Version); err == nil {
		o.Version = rec.Version
	}
}

func (in *Reader) playRecords(rec *replay.Recording, zero int64) error {
	var (
		opening = handover.Opening{Key: keys.NotNeeded}
		slot    handover.Slot
		stats   enet.Stats
		e       enet.Envelope
	)
	describe(&opening, rec)
	err := rec.Records(func(r *replay.Record) {
		stats.Payloads++
		stats.Bytes += len(r.Payload)
		r.Envelop(&e, zero)
		if e.Frame = stats.Payloads; e.Frame == 1 {
			stats.First, opening.Number = time.Unix(0, e.UnixNano), in.queue.NextNumber()
			slot = in.queue.Open(opening, e.UnixNano)
		}
		if r.Restated {
			in.queue.Restated(slot, &e, r.Payload)
		} else {
			in.queue.Payload(slot, &e, r.Payload, nil)
		}
	})
	if stats.Payloads == 0 {
		return cmp.Or(err, errNoRecords)
	}
	stats.Last = time.Unix(0, e.UnixNano)
	in.queue.Closed(slot, stats)
	return err
}

// playDatagrams takes a recording's datagrams through ENet and the search for a key, apart from any capture's.
func (in *Reader) playDatagrams(rec *replay.Recording, zero int64) error {
	own, before := []keys.Key{keys.Of(rec.Key)}, in.queue.Numbered()
	handler := connections.NewHandler(slices.Concat(own, in.options.Keys), in.queue)
	handler.Describe = func(o *handover.Opening) {
		if describe(o, rec); o.Key != keys.NoneFits && len(keys.Raw(own)) > 0 {
			o.Key = keys.NotNeeded
		}
	}
	assembler := enet.Assembler{Handler: handler}
	// A recording keeps no addresses. A server of its own makes it one match, reconnects included.
	d := capture.Datagram{Src: netip.AddrPortFrom(netip.IPv6Unspecified().WithZone(strconv.Itoa(before)), 1)}
	err := rec.Datagrams(func(seconds float64, payload []byte) {
		d.Frame, d.Time, d.Payload = d.Frame+1, time.Unix(0, replay.After(zero, seconds)), payload
		assembler.Datagram(&d)
	})
	if assembler.Close(); in.queue.Numbered() == before {
		return cmp.Or(err, errNoGameDatagrams)
	}
	return err
}
