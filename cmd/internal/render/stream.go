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
	// FileWidth, unless it is 0, has each line name its file, in a table in a column this wide.
	FileWidth int
}

// A Stream writes events as they come.
type Stream struct {
	out    io.Writer
	format Format
	form   form
	buffer []byte
}

type form interface {
	// appendHeading appends what goes above the first event, unless that has been done.
	appendHeading(b []byte) []byte
	appendEvent(b []byte, e *match.Event) []byte
}

const flushSize = 64 << 10

// NewStream begins a stream. Nothing is written before the first event or Finish.
func NewStream(out io.Writer, o Options) *Stream {
	s := &Stream{out: out, format: o.Format}
	switch {
	case o.Format == Pcapng:
		s.form = newPcapng(o)
	case o.Bytes:
		s.form = newPartsForm(o)
	case o.Brief:
		s.form = newBriefTable(o)
	case o.Format == Table:
		s.form = newTable(o)
	case o.Format == JSON:
		s.form = newJSON(o)
	case o.Format == CSV:
		s.form = newCSV(o)
	}
	if o.Format != Pcapng {
		s.form = withFiles(s.form, o.Format, o)
	}
	return s
}

// Begin writes a pcapng's header without waiting for an event, as Wireshark shows nothing of a pipe until it has that.
func (s *Stream) Begin() error {
	if s.format != Pcapng {
		return nil
	}
	return s.Finish()
}

// SeveralConnections makes each line of a table name its connection from now on.
func (s *Stream) SeveralConnections() {
	if t, isTable := s.form.(interface{ nameConnections() }); isTable {
		t.nameConnections()
	}
}

// Write adds an event.
func (s *Stream) Write(e *match.Event) error {
	if s.buffer = s.form.appendEvent(s.form.appendHeading(s.buffer), e); len(s.buffer) >= flushSize {
		return s.Flush()
	}
	return nil
}

// Flush writes out what is buffered.
func (s *Stream) Flush() error {
	if len(s.buffer) == 0 {
		return nil
	}
	_, err := s.out.Write(s.buffer)
	s.buffer = s.buffer[:0]
	return err
}

// Finish flushes, and gives a CSV or a pcapng with no events its header.
func (s *Stream) Finish() error {
	if s.format != Table {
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
