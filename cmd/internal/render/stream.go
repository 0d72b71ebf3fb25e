package render

import (
	"io"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// A Format is a form of output.
type Format uint8

const (
	Table Format = iota
	JSON
	CSV
	// Pcapng is for Wireshark, and only a Stream writes it.
	Pcapng
)

// FormatNames is in the order of the formats.
var FormatNames = []string{"table", "json", "csv", "pcapng"}

// Options say how a Stream writes.
type Options struct {
	Format Format
	Color  bool
	// Hex adds each message's deciphered bytes.
	Hex bool
	// Bytes shows each field beside its bytes, and how the message travelled.
	Bytes bool
	// Brief gives a table one line for each message. NamesFields says that the user chose the fields that it tells.
	Brief, NamesFields bool
	// Messages are the ones expected. A table makes room for their names.
	Messages []*builds.Message
	// Loose is for messages that come from no capture, and so have no time or client.
	Loose bool
	// Workers, unless it is 0, is how many cores may format events. Their text comes a little later, or at Flush.
	Workers int
	// FileWidth, unless it is 0, has each line name its file, in a table in a column this wide.
	FileWidth int
}

// A Stream writes events as they come.
type Stream struct {
	options Options
	out     io.Writer
	form    form
	buffer  []byte
	several bool
	// failed is a write's error that the next Write or Flush is to give.
	failed error

	// While the workers run they own form, and buffer is empty. made counts the text since they last stopped.
	workers *workers
	made    int
}

type form interface {
	// appendHeading appends what goes above the first event, unless that has been done.
	appendHeading(b []byte) []byte
	appendEvent(b []byte, e *match.Event) []byte
}

const flushSize = 64 << 10

// NewStream begins a stream. Nothing is written before the first event or Finish.
func NewStream(out io.Writer, o Options) *Stream {
	return &Stream{options: o, out: out, form: newForm(o)}
}

func newForm(o Options) (f form) {
	switch {
	case o.Format == Pcapng:
		f = newPcapng(o)
	case o.Bytes:
		f = newPartsForm(o)
	case o.Brief:
		f = newBriefTable(o)
	case o.Format == Table:
		f = newTable(o)
	case o.Format == JSON:
		f = newJSON(o)
	case o.Format == CSV:
		f = newCSV(o)
	}
	if o.Format != Pcapng {
		f = withFiles(f, o.Format, o)
	}
	return f
}

// Begin writes a pcapng's header without waiting for an event, as Wireshark shows nothing of a pipe until it has that.
func (s *Stream) Begin() error {
	if s.options.Format != Pcapng {
		return nil
	}
	return s.Finish()
}

// SeveralConnections makes each line of a table name its connection from now on.
func (s *Stream) SeveralConnections() {
	if !s.several {
		s.failed, s.several = s.gather(), true
		nameConnections(s.form)
	}
}

func nameConnections(f form) {
	if t, isTable := f.(interface{ nameConnections() }); isTable {
		t.nameConnections()
	}
}

// Write adds an event.
func (s *Stream) Write(e *match.Event) error {
	if s.workers.running() && weight(e) <= heaviestEvent {
		return s.workers.add(e)
	}
	if err := s.gather(); err != nil {
		return err
	}
	if s.buffer = s.form.appendEvent(s.form.appendHeading(s.buffer), e); len(s.buffer) < flushSize {
		return nil
	}
	s.made += len(s.buffer)
	err := s.sendBuffer()
	if err == nil && s.options.Workers > 0 && s.made >= spreadAfter {
		s.spread(e)
	}
	return err
}

// Flush writes out every event so far.
func (s *Stream) Flush() error {
	if err := s.gather(); err != nil {
		return err
	}
	s.made = 0
	return s.sendBuffer()
}

func (s *Stream) sendBuffer() error {
	text := s.buffer
	s.buffer = text[:0]
	return s.send(text)
}

func (s *Stream) send(text []byte) (err error) {
	if len(text) > 0 {
		_, err = s.out.Write(text)
	}
	return err
}

// Finish flushes, and gives a CSV or a pcapng with no events its header.
func (s *Stream) Finish() error {
	if s.options.Format != Table && !s.workers.running() {
		s.buffer = s.form.appendHeading(s.buffer)
	}
	return s.Flush()
}

// A connectionText keeps the text that is the same for every event of a connection.
type connectionText struct {
	render func([]byte, *dissect.Connection) []byte
	slots  [16]struct {
		number int
		match  *dissect.Match
		build  *builds.Build
		text   []byte
	}
}

func (t *connectionText) of(c *dissect.Connection) []byte {
	slot := &t.slots[uint(c.Number)%uint(len(t.slots))]
	if slot.number != c.Number || slot.match != c.Match || slot.build != c.Build {
		slot.number, slot.match, slot.build, slot.text = c.Number, c.Match, c.Build, t.render(slot.text[:0], c)
	}
	return slot.text
}

// An arrival is when and where a message came. The messages of one container share it, and so its text.
type arrival struct {
	frame        int
	unixNano     int64
	clock, shown match.Moment
	conn         *dissect.Connection
	match        *dissect.Match
	build        *builds.Build
}

// movesTo takes an event's arrival, and says whether it is another than the last.
func (a *arrival) movesTo(e *match.Event) bool {
	if a.frame == e.Frame && *a == arrivalOf(e) {
		return false
	}
	*a = arrivalOf(e)
	return true
}

func arrivalOf(e *match.Event) arrival {
	return arrival{e.Frame, e.UnixNano, e.Clock, e.Shown, e.Conn, e.Conn.Match, e.Conn.Build}
}

// showsBytes says that a message's bytes are wanted, or are all that there is of some of its fields.
func (o *Options) showsBytes(e *match.Event) bool { return o.Hex || e.Err != nil || e.Ambiguous }
