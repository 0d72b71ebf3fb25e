package dissect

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
	"github.com/riftcap/riftcap/dissect/replay"
)

// replays is the reader that passes recordings on to the second stage.
func (in *intake) replays(ctx context.Context) *replay.Reader {
	r := &replay.Reader{Context: ctx, GameID: in.GameID, AnyBuild: in.Build != nil, Play: in.play}
	for _, key := range in.Keys {
		r.Keys = append(r.Keys, key.raw...)
	}
	return r
}

func (in *intake) play(rec *replay.Recording) error {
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

// describe tells a new connection what its recording says of it.
func describe(c *Connection, rec *replay.Recording) {
	c.Source = Source{Name: rec.Name, Replay: true, Game: rec.Game, Flaws: rec.Flaws}
	c.Map, c.Mode, c.member.Recorded = rec.Map, rec.Mode, true
	if _, err := builds.ParsePatch(rec.Version); err == nil {
		c.Version = rec.Version
	}
}

func (in *intake) playRecords(rec *replay.Recording, zero int64) error {
	var (
		c     = &Connection{Key: KeyNotNeeded}
		stats enet.Stats
		e     enet.Envelope
		first int64
	)
	describe(c, rec)
	err := rec.Records(func(r *replay.Record) {
		stats.Payloads++
		stats.Bytes += len(r.Payload)
		what := envelop(&e, r, zero)
		e.Frame = stats.Payloads
		if stats.Payloads == 1 {
			first, c.Number = e.UnixNano, in.unlocker.nextNumber()
			in.line.tell(connectionOpened, c, first)
		}
		in.line.add(what, c, &e, r.Payload, nil)
	})
	if stats.Payloads == 0 {
		return cmp.Or(err, errNoRecords)
	}
	stats.First, stats.Last = time.Unix(0, first), time.Unix(0, e.UnixNano)
	in.line.tellClosed(c, stats, e.UnixNano)
	return err
}

var (
	errNoRecords       = errors.New("the replay holds no records")
	errNoGameDatagrams = errors.New("none of its datagrams is the game's under the key that it states")
)

// playDatagrams takes a recording's datagrams through ENet and the search for a key, apart from any capture's.
func (in *intake) playDatagrams(rec *replay.Recording, zero int64) error {
	own := keyOf(rec.Key)
	unlocker := newUnlocker(&Dissector{Keys: slices.Concat([]Key{own}, in.Keys)}, in.line)
	unlocker.numbered = in.unlocker.numbered
	unlocker.describe = func(c *Connection) {
		if describe(c, rec); c.Key != NoKeyFits && len(own.readings) > 0 {
			c.Key = KeyNotNeeded
		}
	}
	assembler := enet.Assembler{Handler: unlocker}
	// A recording keeps no addresses. A server of its own makes it one match, reconnects included.
	d := capture.Datagram{Src: netip.AddrPortFrom(netip.IPv6Unspecified().WithZone(strconv.Itoa(unlocker.numbered)), 1)}
	err := rec.Datagrams(func(seconds float64, payload []byte) {
		d.Frame, d.Time, d.Payload = d.Frame+1, time.Unix(0, after(zero, seconds)), payload
		assembler.Datagram(&d)
	})
	if assembler.Close(); unlocker.numbered == in.unlocker.numbered {
		return cmp.Or(err, errNoGameDatagrams)
	}
	in.unlocker.numbered = unlocker.numbered
	return err
}

func after(zero int64, seconds float64) int64 { return zero + int64(seconds*float64(time.Second)+0.5) }

// envelop makes e the envelope of the next record of a recording whose clock read zero at a time.
func envelop(e *enet.Envelope, r *replay.Record, zero int64) event {
	e.UnixNano = after(zero, r.Seconds)
	e.Channel, e.Delivery, e.KeyFrame, e.Record = r.Channel, r.Delivery, r.KeyFrame, true
	e.Sender, _ = builds.SoleSender(r.Channel)
	e.Sent++
	if r.Restated {
		return restatedPayloadCame
	}
	return payloadCame
}
