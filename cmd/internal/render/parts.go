package render

import (
	"slices"
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

func newPartsForm(o Options) form {
	switch o.Format {
	case JSON:
		return newPartsJSON(o)
	case CSV:
		return newPartsCSV(o)
	}
	return newPartsTable(o)
}

// A part is a stretch of a message's bytes and what it stands for.
type part struct {
	offset int
	// bytes is empty for a bit field after the first of its bytes, and for a value that is not sent.
	bytes []byte
	path  []byte
	role  role
	// Value has no Node where the role is all there is to say.
	dissect.Value
	// remark says why bytes are unread, if that is known.
	remark string
}

// A role is what a part's bytes are for.
type role string

const (
	headerRole  role = "header"
	fieldRole   role = "field"
	framingRole role = "framing" // a count, a length or a mask
	paddingRole role = "padding"
	strayRole   role = "stray" // memory that the sender did not fill
	carriedRole role = "carried"
	secretRole  role = "secret"
	unreadRole  role = "unread"
	derivedRole role = "derived" // worked out, and not sent
)

// The definitions of the numbers that the tree has no node for.
var (
	commandField = &tables.Field{Name: "command"}
	wideField    = &tables.Field{Name: "wide", Meaning: "a 16-bit command follows"}
	netIDField   = &tables.Field{Name: "netId", Type: tables.ObjectID}
	groupsField  = &tables.Field{Name: "groups"}
	maskField    = &tables.Field{Name: "mask"}
	lengthField  = &tables.Field{Name: "length"}
)

// A splitter cuts a message, as it would be sent alone, into parts that hold each of its bytes once and in order.
// It shows the nodes that a filter has hidden too.
type splitter struct {
	each    func(*part)
	message *dissect.Message
	// bytes is the message with its secret blanked from secretAt on, and its body begins at bodyAt.
	bytes            []byte
	at               int
	bodyAt, secretAt int
	path             []byte
	// entries and runs are those still to come, and fault is that of the run in hand.
	entries []dissect.Entry
	runs    []dissect.Run
	fault   dissect.RunFault

	part   part
	number layout.Node
}

func (s *splitter) split(m *dissect.Message) {
	s.message, s.bytes, s.at, s.path = m, m.AppendBytes(s.bytes[:0]), 0, s.path[:0]
	s.entries, s.runs, s.fault = m.Entries, nil, dissect.NoFault
	s.bodyAt, s.secretAt = len(s.bytes)-len(m.Body), len(s.bytes)
	if m.Conn.Build.Layouts(m.Type).Secret() {
		s.secretAt = s.bodyAt
		if i := slices.IndexFunc(m.Nodes, func(n layout.Node) bool { return n.Type == tables.Secret }); i >= 0 {
			s.secretAt += int(m.Nodes[i].Start)
		}
	}
	s.splitHeader(&m.Header)
	s.splitMembers(layout.Root, false)
	s.fill(len(s.bytes))
}

func (s *splitter) splitHeader(h *dissect.Header) {
	if s.bodyAt == 0 {
		return
	}
	if h.Wide {
		s.takeNumber(headerRole, wideField, builds.WideCommand, 1)
	} else {
		s.takeNumber(headerRole, commandField, uint64(h.Command), 1)
	}
	if h.Family == builds.Game {
		s.takeNumber(headerRole, netIDField, uint64(h.NetID), 4)
	}
	if h.Wide {
		s.takeNumber(headerRole, commandField, uint64(h.Command), 2)
	}
}

func (s *splitter) splitMembers(holder int, stray bool) {
	m, size, index := s.message, len(s.path), int64(0)
	for place := range m.Members(holder) {
		n := &m.Nodes[place]
		if n.End > n.Start && n.Style != tables.Placed && n.Type != tables.Text {
			s.fill(s.bodyAt + int(n.Start))
		}
		switch {
		case holder != layout.Root && m.Nodes[holder].Type == tables.List:
			s.path = append(strconv.AppendInt(append(s.path, '['), index, 10), ']')
		case n.Type != tables.Padding && (!n.Flat || n.Type == tables.List):
			s.name(n.Name)
		}
		switch {
		case n.Field == dissect.RawRuns:
			// Its runs overlap the values that were read. fill marks what is left of them.
		case n.Entry && n.Type == tables.Record && len(s.entries) > 0:
			s.splitEntry(place)
		case n.Type.Holds():
			s.splitMembers(place, stray || n.Null)
		default:
			if n.Type == tables.Text {
				s.fillBeforeText(n)
			}
			s.takeLeaf(m.At(place), stray || n.Null)
		}
		s.path, index = s.path[:size], index+1
	}
}

func (s *splitter) name(name string) {
	if len(s.path) > 0 {
		s.path = append(s.path, '.')
	}
	s.path = append(s.path, name...)
}

// splitEntry takes one unit's replicated values, between which lie masks and lengths that the tree does not hold.
func (s *splitter) splitEntry(place int) {
	entry := &s.entries[0]
	s.entries, s.runs = s.entries[1:], entry.Runs
	s.takeNumber(framingRole, groupsField, uint64(entry.Present), 1)
	s.splitMembers(place, false)
	s.fill(s.bodyAt + int(s.message.Nodes[place].End))
	s.fault = dissect.NoFault
}

func (s *splitter) takeLeaf(v dissect.Value, stray bool) {
	start, end, what := s.bodyAt+int(v.Start), s.bodyAt+int(v.End), fieldRole
	switch {
	case start == end:
		if stray || v.Hidden || v.Type == tables.Secret {
			return
		}
		if start, what = s.at, derivedRole; v.Type == tables.Text || v.Type == tables.Bytes || v.Type == tables.Path {
			what = fieldRole // it is sent, and empty
		}
	case stray:
		what = strayRole
	case v.Field == layout.Unread:
		what = unreadRole
	case v.Type == tables.Padding:
		what = paddingRole
	case v.Type == tables.Carried:
		what = carriedRole
	case v.Style == tables.Heading || v.Name != "" && v.Name[0] == '_':
		what = framingRole
	}
	if s.part = (part{offset: start, role: what}); what == fieldRole || what == framingRole || what == derivedRole || v.Width > 0 {
		s.part.Value = v
	}
	if v.End == v.Start {
		end = s.at
	}
	s.take(end)
}

// fillBeforeText takes the bytes before a text. A tally has its length there, with no node.
func (s *splitter) fillBeforeText(n *layout.Node) {
	const lengthSize = 2
	start := s.bodyAt + int(n.Start)
	if start-s.at == lengthSize && !s.message.Ambiguous {
		s.takeNumber(framingRole, lengthField, n.Bits, lengthSize)
	}
	s.fill(start)
}

// fill takes the bytes up to an offset, which no node has.
func (s *splitter) fill(end int) {
	const maskSize = 4
	for len(s.runs) > 0 && s.bodyAt+int(s.runs[0].Start) <= end {
		run := &s.runs[0]
		opening := s.bodyAt + int(run.Start) - maskSize
		if run.Packed {
			opening--
		}
		s.takeUnread(opening)
		s.runs, s.fault, s.number.Group = s.runs[1:], run.Fault, run.Group
		if s.takeNumber(framingRole, maskField, uint64(run.Mask), maskSize); run.Packed {
			s.takeNumber(framingRole, lengthField, uint64(len(run.Bytes)), 1)
		}
	}
	s.takeUnread(end)
}

func (s *splitter) takeUnread(end int) {
	if end > s.at {
		size := len(s.path)
		s.name(layout.Unread.Name)
		s.part = part{offset: s.at, role: unreadRole, remark: s.fault.String()}
		s.take(end)
		s.path = s.path[:size]
	}
}

func (s *splitter) takeNumber(what role, f *tables.Field, number uint64, size int) {
	pathSize := len(s.path)
	s.name(f.Name)
	s.number.Field, s.number.Bits = f, number
	s.part = part{offset: s.at, role: what, Value: dissect.Value{Node: &s.number}}
	s.take(s.at + size)
	s.path = s.path[:pathSize]
}

// take hands on the part in hand, with the bytes up to an offset that no earlier part had.
func (s *splitter) take(end int) {
	p := &s.part
	end = max(end, s.at)
	if p.bytes, p.path, s.at = s.bytes[s.at:end], s.path, end; end > s.secretAt {
		p.role, p.Value = secretRole, dissect.Value{}
	}
	s.each(p)
}

// hasValue says that the part has a value worth showing.
func (p *part) hasValue() bool {
	return p.Node != nil && !p.Null && p.role != paddingRole && p.role != strayRole
}

// appendBits appends which bits of its bytes a bit field takes, counted from the lowest, or nothing for another part.
func (p *part) appendBits(b []byte) []byte {
	if p.Node == nil || p.Width == 0 {
		return b
	}
	if b = strconv.AppendInt(b, int64(p.Shift), 10); p.Width > 1 {
		b = strconv.AppendInt(append(b, " to "...), int64(p.Shift+p.Width-1), 10)
	}
	return b
}

// appendSpacedHex appends bytes with a space between them, and xx for each byte of a secret.
func (p *part) appendSpacedHex(b, bytes []byte) []byte {
	const digits = "0123456789abcdef"
	for i, octet := range bytes {
		if i > 0 {
			b = append(b, ' ')
		}
		if p.role == secretRole {
			b = append(b, "xx"...)
		} else {
			b = append(b, digits[octet>>4], digits[octet&15])
		}
	}
	return b
}

// hasCommand says that a message came in an ENet command that is known, and not in a replay's record or from no capture.
func hasCommand(m *dissect.Message) bool { return m.DatagramSize > 0 && !m.Record }
