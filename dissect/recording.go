package dissect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/replay"
)

const modernRofl = "this is a .rofl replay of %s; replays after 2014 are scrambled anew for each patch, and only their own game client can read them"

func (in *intake) readRecording(ctx context.Context, stream *capture.Stream) error {
	head, err := stream.Peek(replay.HeadSize)
	switch replay.FormatOf(head) {
	case replay.RoflFormat:
		return in.readRofl(ctx, stream)
	case replay.RlpFormat:
		return in.play(&Connection{}, time.Unix(0, 0), func(each func(*replay.Record)) error { return replay.ReadRlp(stream, each) })
	case replay.ModernRoflFormat:
		return fmt.Errorf(modernRofl, "a modern client")
	case replay.LrfFormat:
		return errors.New("this is a LOLReplay .lrf; convert it to .rlp.json with ENetUnpack (github.com/moonshadow565/LoLReplayUnpacker) and read that")
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case len(head) == 0:
		return errors.New("it is empty; record some traffic first, as with tcpdump -w match.pcap udp")
	}
	return errors.New("it is not a pcap, pcapng, .rofl or .rlp.json file; record one with tcpdump -w match.pcap udp, or convert it with editcap")
}

func (in *intake) readRofl(ctx context.Context, stream *capture.Stream) error {
	rofl, err := replay.OpenRofl(stream)
	if err != nil {
		return err
	}
	c := &Connection{Map: rofl.Map, Mode: rofl.Mode}
	if patch, err := builds.ParsePatch(rofl.Version); err == nil {
		if patch > builds.Everything.To && in.Build == nil {
			return fmt.Errorf(modernRofl, "build "+patch.String())
		}
		c.Version = rofl.Version
	}
	return in.play(c, rofl.Start, func(each func(*replay.Record)) error { return rofl.Play(each, ctx.Err) })
}

// play passes a recording on as a connection of its own.
func (in *intake) play(c *Connection, start time.Time, read func(each func(*replay.Record)) error) error {
	var (
		stats enet.Stats
		e     enet.Envelope
		first int64
	)
	err := read(func(r *replay.Record) {
		stats.Payloads++
		stats.Bytes += len(r.Payload)
		what := envelop(&e, r, start.UnixNano())
		e.Frame = stats.Payloads
		if stats.Payloads == 1 {
			first = e.UnixNano
			c.Number, c.Key = in.unlocker.nextNumber(), KeyNotNeeded
			in.line.tell(connectionOpened, c, first)
		}
		in.line.add(what, c, &e, r.Payload, nil)
	})
	if stats.Payloads > 0 {
		stats.First, stats.Last = time.Unix(0, first), time.Unix(0, e.UnixNano)
		in.line.tellClosed(c, stats, e.UnixNano)
	}
	return err
}

// envelop makes e the envelope of the next record of a recording whose clock read zero at a time.
func envelop(e *enet.Envelope, r *replay.Record, zero int64) event {
	e.UnixNano = zero + int64(r.Seconds*float64(time.Second)+0.5)
	e.Channel, e.Delivery, e.KeyFrame = r.Channel, r.Delivery, r.KeyFrame
	e.Sender, _ = builds.SoleSender(r.Channel)
	e.Sent++
	if r.Restated {
		return restatedPayloadCame
	}
	return payloadCame
}
