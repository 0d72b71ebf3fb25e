package dissect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
)

// An Input is a capture or a replay, recognised by its content.
type Input struct {
	// Name opens the input's errors.
	Name string
	Open func() (io.ReadCloser, error)
}

// File is the input in a file.
func File(path string) Input {
	return Input{path, func() (io.ReadCloser, error) { return os.Open(path) }}
}

// Reader is the input that r gives. It is not closed.
func Reader(name string, r io.Reader) Input {
	return Input{name, func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

// An intake is the first stage: it takes datagrams and recordings, and fills the conveyor.
type intake struct {
	*Dissector
	line      *conveyor
	assembler enet.Assembler
	unlocker  *unlocker
	packets   capture.Reader
}

func newIntake(d *Dissector, line *conveyor) *intake {
	in := &intake{Dissector: d, line: line, unlocker: newUnlocker(d, line)}
	in.assembler.Handler = in.unlocker
	return in
}

func (in *intake) readInputs(ctx context.Context, inputs []Input) (capture.Stats, error) {
	var faults []error
	for _, input := range inputs {
		err := in.readInput(ctx, input)
		if ctx.Err() != nil {
			faults = append(faults, ctx.Err())
			break
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", input.Name, err))
		}
	}
	return in.packets.Stats, errors.Join(faults...)
}

func (in *intake) readInput(ctx context.Context, input Input) error {
	r, err := input.Open()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	stream := capture.NewStream(ctx, r, in.Idle)
	defer func() { _ = stream.Close() }()
	const magicSize = 4
	if magic, _ := stream.Peek(magicSize); capture.Recognises(magic) {
		return in.packets.Read(stream, in)
	}
	return in.readRecording(ctx, stream)
}

// Datagram, Cut and Idle make the intake a capture.Handler.
func (in *intake) Datagram(d *capture.Datagram) {
	if in.onPorts(d) {
		in.assembler.Datagram(d)
	}
}

func (in *intake) Cut(d *capture.Datagram) {
	if in.onPorts(d) {
		in.assembler.Cut(d)
	}
}

func (in *intake) Idle() {
	in.assembler.Idle()
	// A failure to save is sticky, and close reports it.
	_ = in.unlocker.flush()
	in.line.tellIdle()
}

func (in *intake) onPorts(d *capture.Datagram) bool {
	return len(in.Ports) == 0 || slices.Contains(in.Ports, d.Src.Port()) || slices.Contains(in.Ports, d.Dst.Port())
}

func (in *intake) close() error {
	in.assembler.Close()
	err := in.unlocker.flush()
	if err != nil {
		err = fmt.Errorf("the datagrams could not be saved: %w", err)
	}
	if refused := in.assembler.Refused; refused > 0 {
		err = errors.Join(err, fmt.Errorf("%d datagrams were refused because the limit of %d open connections was reached; narrow the input with --port", refused, enet.MaxConnections))
	}
	return err
}
