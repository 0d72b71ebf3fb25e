package builds

import (
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// A Layout is the body of a message in a range of patches.
type Layout struct {
	Span  Span
	Parts []Part
	// Size is the body's length with every part that is not optional.
	Size int
	// Subject names the part that holds the unit the message is about. It is
	// InHeader where the header's net id does, and "" where no unit is meant.
	Subject string
	// Whole says that Parts describe all of the body, but for up to Slack bytes that servers add.
	Whole bool
	Slack int
	// Creates says that the message puts its subject on the field, as a unit of this Kind.
	Creates bool
	Kind    tables.Kind
}

// InHeader is the Subject of a message whose header names its unit.
const InHeader = "netId"

// A Part is one field of a layout.
type Part struct {
	*tables.Field
	// Offset counts from the start of the body.
	Offset int
	// Width is in bytes, or SizedByPrevious.
	Width int
	// Mask, if set, selects the bits that count.
	Mask uint64
	// BlueIfSet marks a side that is sent as a flag.
	BlueIfSet bool
	// When, if set, is the flag in the body's first byte without which the part is absent.
	When uint8
	// Optional marks a last part that some servers leave out.
	Optional bool
}

// SizedByPrevious is the Width of a text whose length is the part before it.
const SizedByPrevious = -1

// Layout is a message's layout, or nil if its body is not described. Where the
// build is a range that has several, the body's size chooses.
func (b *Build) Layout(m *Message, bodySize int) *Layout {
	bySize := b.layouts[m.Index]
	if len(bySize) == 0 {
		return nil
	}
	i := len(bySize) - 1
	for i > 0 && bySize[i].Size > bodySize {
		i--
	}
	return bySize[i]
}

// Part finds a part by name, or gives nil.
func (l *Layout) Part(name string) *Part {
	for i := range l.Parts {
		if l.Parts[i].Name == name {
			return &l.Parts[i]
		}
	}
	return nil
}

// Layouts lists the layouts of a message in all builds.
func Layouts(m *Message) []*Layout {
	for _, group := range []map[*Message][]*Layout{valueLayouts, clockLayouts, unitLayouts, joiningLayouts} {
		if found := group[m]; found != nil {
			return found
		}
	}
	return nil
}

// MessagesWith lists the messages that have a field in a layout.
func MessagesWith(field *tables.Field) []*Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m *Message) bool {
		return !slices.ContainsFunc(Layouts(m), func(l *Layout) bool {
			return slices.ContainsFunc(l.Parts, func(p Part) bool { return p.Field == field })
		})
	})
}

func (b *Build) takeLayouts() {
	b.layouts = make([][]*Layout, len(messages))
	for _, m := range messages {
		for _, l := range Layouts(m) {
			if l.Span.overlaps(b.Span) {
				b.layouts[m.Index] = append(b.layouts[m.Index], l)
			}
		}
		slices.SortStableFunc(b.layouts[m.Index], func(x, y *Layout) int { return x.Size - y.Size })
	}
}

// follows is the Offset of a part that comes straight after the one before.
const follows = -1

// whole describes a body from end to end.
func whole(s Span, subject string, parts ...Part) *Layout {
	l := partly(s, subject, 0, parts...)
	l.Whole = true
	return l
}

// partly describes the parts of a body that are of use, and gives its least size.
func partly(s Span, subject string, size int, parts ...Part) *Layout {
	l := &Layout{Span: s, Subject: subject, Size: size, Parts: slices.Clone(parts)}
	end := 0
	for i := range l.Parts {
		part := &l.Parts[i]
		if part.Offset == follows {
			part.Offset = end
		}
		end = part.Offset + max(part.Width, 0)
		if !part.Optional && part.When == 0 {
			l.Size = max(l.Size, end)
		}
	}
	return l
}

func (l *Layout) withSlack(bytes int) *Layout {
	l.Slack = bytes
	return l
}

func part(name string, t tables.Type, width int, meaning string) Part {
	return Part{Field: tables.Define(tables.Field{Name: name, Type: t, Meaning: meaning}), Offset: follows, Width: width}
}

func u8(name, meaning string) Part   { return part(name, tables.Unsigned, 1, meaning) }
func u32(name, meaning string) Part  { return part(name, tables.Unsigned, 4, meaning) }
func i32(name, meaning string) Part  { return part(name, tables.Signed, 4, meaning) }
func i64(name, meaning string) Part  { return part(name, tables.Wide, 8, meaning) }
func f32(name, meaning string) Part  { return part(name, tables.Float, 4, meaning) }
func unit(name, meaning string) Part { return part(name, tables.UnitID, 4, meaning) }

func text(name string, width int, meaning string) Part {
	return part(name, tables.Text, width, meaning)
}

func flags(name, meaning string, bits ...string) Part {
	p := part(name, tables.Flags, 1, meaning)
	p.Names = bits
	return p
}

func enum(name, meaning string, values ...string) Part {
	p := part(name, tables.Enum, 1, meaning)
	p.Names = values
	return p
}

func (p Part) at(offset int) Part      { p.Offset = offset; return p }
func (p Part) width(bytes int) Part    { p.Width = bytes; return p }
func (p Part) masked(mask uint64) Part { p.Mask = mask; return p }
func (p Part) when(flag uint8) Part    { p.When = flag; return p }
func (p Part) optional() Part          { p.Optional = true; return p }

func (p Part) styled(style tables.Style) Part {
	p.Style = style
	return p
}
