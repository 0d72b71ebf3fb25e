package dissect

import (
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/hold"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/tables"
)

// takeMessage decodes a message, learns from it, and passes it on or holds it.
func (c *connState) takeMessage(f *framing.Message) {
	p := c.pipeline
	if p.err != nil {
		return
	}
	if !p.held.Empty() {
		p.held.Limit(p.framing.Volume)
	}
	if !p.held.Empty() && c.placed && !learntFrom.Has(f.Type) {
		// It has to wait for its turn anyway, and is decoded then.
		p.held.Add(c, f, p.framing.Volume, hold.Optional)
		return
	}
	m, build := p.arriving.readFields(c.Connection, f), c.Build
	if c.noteEvidence(m); !c.placed {
		if p.placer.placeBy(c, m.Type, p.now); c.Build != build {
			p.arriving.readFields(c.Connection, f)
		}
	}
	if learntFrom.Has(m.Type) {
		c.learn(m, &p.arriving.replication)
	}
	switch p.arriving.readValues(); {
	case p.units > MaxUnits:
		p.err = fmt.Errorf("the open connections name more than the limit of %d units; all before frame %d was read", MaxUnits, m.Frame)
	case c.placed && p.held.Empty() && len(p.awaitedBy(m)) == 0:
		c.emit(m)
	default:
		p.held.Add(c, f, p.framing.Volume, c.waitOf(m))
	}
}

func (c *connState) waitOf(m *Message) hold.Wait {
	// Only a Replication cannot be read without its units' kinds, and so is worth a long wait.
	switch {
	case !c.placed || slices.ContainsFunc(m.Entries, func(e Entry) bool { return e.Unit.Kind == tables.Unknown && e.Unit.ID != 0 }):
		return hold.LongWait
	case learntFrom.Has(m.Type):
		return hold.ShortWait
	}
	return hold.Optional
}

// Placed and Awaits tell the hold whether a connection's messages still wait.
func (c *connState) Placed() bool          { return c.placed }
func (c *connState) Awaits(id uint32) bool { return c.units.Awaits(c.units.Unit(id)) }

// beforeChange lets the held messages go that must not see a change.
func (p *pipeline) beforeChange(change units.Change) {
	if change == units.Replaced {
		p.held.ReleaseAll()
	} else {
		p.held.ReleaseOptional()
	}
}

// offer passes on a held message whose turn has come, unless it may wait and has units to wait for.
func (p *pipeline) offer(c *connState, f *framing.Message, mayWait bool) (awaits []uint32) {
	p.placer.placeIfEntered(c)
	p.leaving.readFields(c.Connection, f)
	m := p.leaving.readValues()
	if mayWait {
		awaits = p.awaitedBy(m)
	}
	if len(awaits) == 0 && (p.decoded.Has(f.Type) || f.Err != nil) {
		c.nameAhead(m)
		c.emit(m)
	}
	return awaits
}

// awaitedBy gives the ids of the units that a message waits for. They are valid until the next call.
func (p *pipeline) awaitedBy(m *Message) []uint32 {
	p.awaited = m.appendAwaited(p.awaited[:0])
	return p.awaited
}

func (c *connState) emit(m *Message) {
	if learntFrom.Has(m.Type) {
		c.learnInOrder(m)
	}
	c.pipeline.countProblems(m)
	c.pipeline.message(m)
}
