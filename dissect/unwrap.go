package dissect

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

func (s *session) takePayload(c *Connection, e *enet.Envelope, p *payload, restated bool) {
	kept := c.BuildFrom < FromClientVersion && s.detect(c, e, p, restated)
	if !kept && c.Build != nil {
		s.unwrapPayload(c, e, p, restated)
	}
}

func (s *session) unwrapPayload(c *Connection, e *enet.Envelope, p *payload, restated bool) {
	f := &s.framed
	f.envelope, f.conn = *e, c
	s.unwrap(f, c.Build.Channel(e.Channel).Family, p, nesting{restated: restated})
}

// A nesting says what a message lies inside.
type nesting struct {
	depth int
	// restated is set inside a key frame, from which only ChampionStats is new.
	restated bool
	// carrier is as in Header.
	carrier uint16
}

func (n nesting) deeper() nesting { return nesting{n.depth + 1, n.restated, n.carrier} }

// unwrap takes a message, or a container of them. It reuses f for each.
func (s *session) unwrap(f *framed, family builds.Family, p *payload, n nesting) {
	build := f.conn.Build
	switch {
	case n.depth > MaxNesting:
		f.broken(p.bytes, errNesting)
	case isContainer(family, p.bytes):
		for entries := openContainer(p.bytes); entries.next(build, &f.frame); {
			f.Contained = true
			s.takeFrame(f, p, n.deeper())
		}
		return
	default:
		f.cut(build, family, p.bytes)
	}
	s.takeFrame(f, p, n)
}

func (s *session) takeFrame(f *framed, p *payload, n nesting) {
	c := f.conn
	f.carrier = n.carrier
	f.identify()
	if n.restated && f.kind != builds.ChampionStats {
		return
	}
	count := &c.Counts[f.kind.Index]
	count.Messages++
	count.Bytes += f.headerSize() + len(f.body)
	if !s.decoded.Has(f.kind) && f.err == nil {
		return
	}
	p.decipher()
	if f.kind == builds.EnterSight || f.kind == builds.EnterLocalSight {
		// What it carries goes first, so that its own unit has been created.
		s.takeCarried(f, n)
	}
	s.takeMessage(f)
	if f.kind == builds.StreamChunk {
		s.takeStreamChunk(f, n)
	}
}

func (f *framed) identify() {
	if f.Broken {
		f.kind = builds.Unknown
		return
	}
	build := f.conn.Build
	f.kind = build.Lookup(f.Family, f.envelope.Sender, f.Command)
	if f.kind == builds.Unknown && f.conn.Recorded() {
		// A recording does not say who sent a message.
		_, certain := builds.SoleSender(f.envelope.Channel)
		if kind := build.Lookup(f.Family, builds.Client, f.Command); kind != builds.Unknown && !certain {
			f.kind, f.envelope.Sender = kind, builds.Client
		}
	}
}

func (s *session) takeCarried(carrier *framed, n nesting) {
	block := wire.Cursor{Rest: s.decoder.readFields(carrier).Field("messages").Bytes()}
	n.carrier = uint16(carrier.kind.Index + 1)
	for len(block.Rest) > 0 {
		if message := block.Take(uint32(block.U16())); !block.Short {
			inner := *carrier
			s.unwrap(&inner, builds.Game, &payload{bytes: message}, n.deeper())
		}
	}
	if block.Short {
		carrier.err = errCarried
	}
}
