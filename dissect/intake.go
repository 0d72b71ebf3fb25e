package dissect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/enet"
)

// ErrConnectionLimit is in the error of a reading that met more than enet.MaxConnections at once.
var ErrConnectionLimit = errors.New("the limit on open connections")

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
		faults = append(faults, faultsOf(input, err)...)
	}
	return in.packets.Stats, errors.Join(faults...)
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
		err = errors.Join(err, fmt.Errorf("%d datagrams were refused because %w of %d was reached", refused, ErrConnectionLimit, enet.MaxConnections))
	}
	return err
}
