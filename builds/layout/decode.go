package layout

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A FitError says at which field a body stopped fitting its layout.
type FitError struct {
	// Path names the field, as in movements[1].unit.
	Path string
	// Impossible says that an earlier field gives it a size or a count that no body has. Otherwise the body ends too soon.
	Impossible bool
}

func (e *FitError) Error() string {
	if e.Impossible {
		return "the body states an impossible size for its " + e.Path
	}
	return "the body is too short for its " + e.Path
}

// An outcome is how reading a step went. After a failure the tree's last node is the field that failed.
type outcome uint8

const (
	done outcome = iota
	tooShort
	impossible
)

// Decode reads a body into the tree, with a last node for any bytes that are left.
// After an error the tree has the fields before the fault. Only an error allocates.
func (l *Layout) Decode(t *Tree, body []byte) error { return t.explain(l.read(t, body)) }

func (l *Layout) read(t *Tree, body []byte) outcome {
	t.Reset(body)
	t.slots = slices.Grow(t.slots[:0], l.slots)[:l.slots]
	result := t.readAll(l.steps)
	if result == done {
		t.AddUnread(t.at)
	}
	return result
}

// explain names the field that failed, and takes it out of the tree.
func (t *Tree) explain(result outcome) error {
	if result == done {
		return nil
	}
	failed := len(t.Nodes) - 1
	path := t.AppendPath(nil, failed)
	if name, isPadding := bytes.CutSuffix(path, []byte(padding)); isPadding {
		path = append(name, "padding"...)
	}
	t.dropLast()
	return &FitError{string(path), result == impossible}
}

func (t *Tree) dropLast() {
	last := len(t.Nodes) - 1
	t.Nodes = t.Nodes[:last]
	for i := range t.Nodes {
		if n := &t.Nodes[i]; i+int(n.Span) == last {
			n.Span--
		}
	}
}

func (t *Tree) readAll(steps []*step) outcome {
	for _, s := range steps {
		if s.condition != nil && s.condition(t) == 0 {
			if t.slots[s.slot] = 0; s.orNull {
				t.add(s, 0, 0).Null = true
			}
			continue
		}
		var result outcome
		switch s.action {
		case readFixed, readSigned, readBits:
			if s.width > len(t.Body)-t.at {
				return t.fail(s.firstNamed(), tooShort)
			}
			switch word := number(t.Body[t.at:], s.width); s.action {
			case readFixed:
				t.add(s, word, s.width)
			case readSigned:
				t.add(s, signExtended(word, 8*s.width), s.width)
			default:
				t.takeBits(s, word)
			}
		case readJoined:
			result = t.readAll(s.members)
		case readRecord:
			place := len(t.Nodes)
			t.add(s, 0, 0)
			result = t.readAll(s.members)
			t.Close(place, t.at)
		case readList:
			result = t.readList(s)
		case sift:
			t.sift(s)
		case compute:
			t.add(s, uint64(s.size(t)), 0)
		case readPath:
			result = t.readPath(s, s.sizeIn(t))
		default:
			result = t.readBytes(s)
		}
		if result != done {
			return result
		}
	}
	return done
}

// add appends a step's node, and moves past its bytes.
func (t *Tree) add(s *step, bits uint64, size int) *Node {
	n := t.push(s.field, bits, t.at, t.at+size)
	n.Hidden, t.at, t.slots[s.slot] = s.hidden, t.at+size, int64(bits)
	return n
}

func (t *Tree) fail(s *step, how outcome) outcome {
	t.add(s, 0, 0)
	return how
}

func (s *step) sizeIn(t *Tree) int64 {
	if s.size != nil {
		return s.size(t)
	}
	return int64(s.width)
}

// readBytes reads a text, or a field whose value stays in the body.
func (t *Tree) readBytes(s *step) outcome {
	rest, size := t.Body[t.at:], s.sizeIn(t)
	switch s.action {
	case readTextToZero:
		size = int64(min(textLength(rest)+1, len(rest)))
	case readText:
		// Servers end a body after its last text, without the padding or without the zero.
		if left := int64(len(rest)); s.last && size > left && (s.size == nil || size == left+1) {
			size, t.shortText = left, true
		}
	}
	switch {
	case size < 0:
		return t.fail(s, impossible)
	case size > int64(len(rest)):
		return t.fail(s, tooShort)
	case s.action == readText || s.action == readTextToZero:
		t.add(s, uint64(textLength(rest[:size])), int(size))
	default:
		t.add(s, 0, int(size))
	}
	return done
}

// firstNamed is the step itself, unless it only joins others.
func (s *step) firstNamed() *step {
	if !s.joined() {
		return s
	}
	return s.members[max(slices.IndexFunc(s.members, func(m *step) bool { return m.field.Name != padding }), 0)]
}

func (t *Tree) takeBits(s *step, word uint64) {
	place, start := len(t.Nodes), t.at
	joined := s.joined()
	if !joined {
		t.add(s, word, 0)
	}
	for _, m := range s.members {
		bits := word >> m.field.Shift & (1<<m.field.Width - 1)
		if m.action == readSigned {
			bits = signExtended(bits, int(m.field.Width))
		}
		t.at = start
		t.add(m, bits, s.width)
	}
	if !joined {
		t.Close(place, t.at)
	}
}

// readList does work only for items that the body holds, whatever count it states.
func (t *Tree) readList(s *step) (result outcome) {
	place, count := len(t.Nodes), s.count(t)
	if count < 0 {
		return t.fail(s, impossible)
	}
	t.add(s, 0, 0)
	t.slots[s.slot] = int64(place)
	for ; count > 0 && result == done; count-- {
		before := t.at
		if result = t.readAll(s.members); result == done && t.at == before {
			result = t.fail(s.members[0], impossible)
		} else if result == done {
			t.Nodes[place].Bits++
		}
	}
	t.Close(place, t.at)
	return result
}

func (t *Tree) sift(s *step) {
	t.index = 0
	for i := range t.Members(int(t.slots[s.slot])) {
		if s.count(t) == 0 {
			t.Nodes[i].Null, t.Nodes[i].Hidden = true, !s.orNull
		}
		t.index++
	}
}

// number reads the first bytes, of which it keeps 8 at most.
func number(rest []byte, width int) (bits uint64) {
	if len(rest) >= 8 {
		return binary.LittleEndian.Uint64(rest) & (1<<(8*uint(width)) - 1)
	}
	for i, digit := range rest[:width] {
		bits |= uint64(digit) << (8 * i)
	}
	return bits
}

func signExtended(bits uint64, width int) uint64 {
	return uint64(int64(bits<<(64-width)) >> (64 - width))
}

func textLength(raw []byte) int {
	text, _, _ := bytes.Cut(raw, []byte{0})
	return len(text)
}
