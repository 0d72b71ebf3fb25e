package inputs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/connections"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/keys"
)

// ErrConnectionLimit is in the error of a reading that met more than enet.MaxConnections at once.
var ErrConnectionLimit = errors.New("the limit on open connections")

// Options are the settings of a dissect.Dissector that reading needs.
type Options struct {
	Keys   []keys.Key
	GameID uint64
	// AnyBuild lets through the recordings whose build has no tables.
	AnyBuild bool
	Ports    []uint16
	Save     io.Writer
	// Files, if set, is told where each capture file begins.
	Files *FrameFiles
}

// A Reader fills a hand-over queue from inputs. It is also the capture.Handler for an interface.
type Reader struct {
	options     Options
	queue       *handover.Queue
	packets     capture.Reader
	assembler   enet.Assembler
	connections *connections.Handler
}

// NewReader makes a Reader. It belongs to the goroutine that fills the queue.
func NewReader(o Options, queue *handover.Queue) *Reader {
	in := &Reader{options: o, queue: queue, connections: connections.NewHandler(o.Keys, queue)}
	if o.Save != nil {
		in.connections.Save = capture.NewWriter(o.Save)
	}
	in.assembler.Handler = in.connections
	return in
}

// Read reads all the inputs, also those after a faulty one.
func (in *Reader) Read(ctx context.Context, inputs []Input) (capture.Stats, error) {
	var faults []error
	faulty := 0
	for _, input := range inTimeOrder(ctx, inputs) {
		err := in.readInput(ctx, input)
		if ctx.Err() != nil {
			faults = append(faults, ctx.Err())
			break
		}
		if err != nil {
			faults = append(faults, faultsOf(input, faulty, err)...)
			faulty++
			in.queue.Faulty()
		}
	}
	return in.packets.Stats, errors.Join(faults...)
}

func (in *Reader) readInput(ctx context.Context, input Input) error {
	if input.folder != nil {
		return in.replays(ctx).ReadFolder(input.Name, input.folder)
	}
	return input.open(ctx, in.Idle, func(c content) error {
		switch {
		case c.packets != nil:
			return in.readCapture(input.Name, c.packets)
		case c.file.IsZip():
			return in.readZip(ctx, input, c.file)
		}
		return in.replays(ctx).Read(c.file)
	})
}

func (in *Reader) readCapture(name string, stream *capture.Stream) error {
	if in.options.Files != nil {
		in.options.Files.add(in.packets.Stats.Packets+1, name)
	}
	in.connections.Describe = func(o *handover.Opening) { o.Input = name }
	return in.packets.Read(stream, in)
}

// Datagram, Cut and Idle make the Reader a capture.Handler.
func (in *Reader) Datagram(d *capture.Datagram) {
	if in.onPorts(d) {
		in.assembler.Datagram(d)
	}
}

func (in *Reader) Cut(d *capture.Datagram) {
	if in.onPorts(d) {
		in.assembler.Cut(d)
	}
}

func (in *Reader) Idle() {
	in.assembler.Idle()
	// A failure to save is sticky, and Close reports it.
	_ = in.flush()
	in.queue.Idle()
}

func (in *Reader) onPorts(d *capture.Datagram) bool {
	return len(in.options.Ports) == 0 || slices.Contains(in.options.Ports, d.Src.Port()) || slices.Contains(in.options.Ports, d.Dst.Port())
}

// Close closes the connections that are still open.
func (in *Reader) Close() error {
	in.assembler.Close()
	err := in.flush()
	if err != nil {
		err = fmt.Errorf("the datagrams could not be saved: %w", err)
	}
	if refused := in.assembler.Refused; refused > 0 {
		err = errors.Join(err, fmt.Errorf("%d datagrams were refused because %w of %d was reached", refused, ErrConnectionLimit, enet.MaxConnections))
	}
	return err
}

func (in *Reader) flush() error {
	if in.connections.Save == nil {
		return nil
	}
	return in.connections.Save.Flush()
}

// Dropped counts the datagrams that were taken for another program's, and those that port forwarding had doubled.
func (in *Reader) Dropped() (ignored, forwarded int) {
	return in.connections.Ignored, in.assembler.Forwarded
}
