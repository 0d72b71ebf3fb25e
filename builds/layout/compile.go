package layout

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/tables"
)

// A Layout is a definition made ready for one build. It is safe for concurrent use.
type Layout struct {
	// Fields are the body's members in wire order, with those of joined blocks in line.
	Fields []*tables.Field
	// Size is the bytes of the fields that are always there and have one size.
	Size int
	// Secret says that a field may hold a key.
	Secret bool

	steps []*step
	// slots is how many numbers the expressions refer to.
	slots int
}

// A step reads one field.
type step struct {
	action action
	field  *tables.Field
	// width is the size in bytes, unless size computes it.
	width                  int
	size, count, condition expression
	members                []*step
	// slot is where the decoder keeps the field's number for expressions. 0 is a slot that none reads.
	slot int
	// last says that a text may be short, as nothing has to follow it.
	last           bool
	hidden, orNull bool
}

// ErrNoLayout is Compile's error for a build in which the fields are not known.
var ErrNoLayout = errors.New("has no layout in this build")

// A Chooser says whether the build at hand is among some, written as after "in".
type Chooser func(builds string) bool

// Form identifies the layout that a build has: two builds with the same form compile alike. It is "" if there is none.
func (d *Definition) Form(within Chooser) string {
	var (
		form []byte
		walk func(lines []*line)
	)
	choose := func(d *Definition) bool {
		variants, _ := d.parsed()
		i := slices.IndexFunc(variants, func(v *variant) bool { return within(v.builds) })
		if form = append(form, byte(i)); i >= 0 && len(form) < maxTypeUses {
			walk(variants[i].lines)
		}
		return i >= 0
	}
	walk = func(lines []*line) {
		for _, l := range lines {
			if walk(l.members); l.namesType() {
				if t := d.library.typeNamed(l.typeName); t != nil {
					choose(t)
				}
			}
		}
	}
	if !choose(d) {
		return ""
	}
	return string(form)
}

// maxTypeUses stops a type that holds itself.
const maxTypeUses = 256

// Compile makes a build's layout. It checks every name and reference.
func (d *Definition) Compile(within Chooser) (*Layout, error) {
	c := compiler{library: d.library, within: within, layout: &Layout{slots: 1}}
	lines, err := c.linesOf(d)
	if err == nil {
		c.layout.steps, err = c.block(lines)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	l := c.layout
	l.Fields, l.Size = fieldsOf(l.steps), sizeOf(l.steps)
	markLast(l.steps)
	if d.About == AboutNone {
		markEntries(l.Fields)
	}
	for _, f := range l.Fields {
		f.Subject = f.Name == d.About
	}
	return l, nil
}

type compiler struct {
	library *Library
	within  Chooser
	layout  *Layout
	// scope has the fields that an expression may name, the innermost last.
	scope    []*step
	typeUses int
}

func (c *compiler) linesOf(d *Definition) ([]*line, error) {
	variants, err := d.parsed()
	if c.typeUses++; c.typeUses > maxTypeUses {
		return nil, fmt.Errorf("%s holds itself", d.Name)
	}
	for _, v := range variants {
		if c.within(v.builds) {
			return v.lines, nil
		}
	}
	return nil, errors.Join(err, ErrNoLayout)
}

func (c *compiler) block(lines []*line) (steps []*step, err error) {
	var sifted []func() error
	for _, l := range lines {
		s, err := c.line(l)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%q: %w", l.source, err)
		case s == nil:
		case s.action == readJoined && s.condition == nil:
			steps = append(steps, s.members...)
		default:
			steps = append(steps, s)
		}
		if l.validity != "" {
			// The condition may name fields that come after the list, so it is compiled last.
			sifted = append(sifted, func() error {
				valid, err := c.expression(l.validity)
				steps = append(steps, &step{action: sift, slot: c.slotOf(s), count: valid, orNull: l.orNull})
				return err
			})
		}
	}
	for _, add := range sifted {
		err = errors.Join(err, add())
	}
	return steps, err
}

// line gives nil for a field that the build never has.
func (c *compiler) line(l *line) (*step, error) {
	condition, conditionErr := c.expression(l.condition)
	count, countErr := c.expression(l.count)
	if err := errors.Join(conditionErr, countErr); err != nil {
		return nil, err
	}
	outer := len(c.scope)
	s, err := c.value(l)
	if errors.Is(err, ErrNoLayout) && (condition != nil || count != nil) {
		c.scope = c.scope[:outer]
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if l.name != padding || condition != nil {
		c.scope = c.scope[:outer]
	}
	if count != nil {
		list := *s.field
		list.Type, list.Members, list.Names = tables.List, []*tables.Field{s.field}, nil
		if list.Empty, err = parseEmptyMark(l.empty); err != nil {
			return nil, err
		}
		s = &step{action: readList, field: &list, count: count, members: []*step{s}, hidden: s.hidden}
		s.width, _ = strconv.Atoi(l.count)
	} else if l.validity != "" {
		return nil, errors.New("only a list has valid items")
	}
	s.condition, s.orNull = condition, l.orNull && l.validity == ""
	for _, f := range fieldsOf([]*step{s}) {
		f.Optional = f.Optional || condition != nil
	}
	c.scope = append(c.scope, s)
	return s, nil
}

// value compiles a line as if it had no count and no condition.
func (c *compiler) value(l *line) (s *step, err error) {
	t, isBuiltIn := builtIns[l.typeName]
	members := l.members
	if !isBuiltIn {
		named := c.library.typeNamed(l.typeName)
		if named == nil {
			return nil, fmt.Errorf("there is no type %s", l.typeName)
		}
		if members, err = c.linesOf(named); err != nil {
			return nil, err
		}
		t = builtIns["record"]
	}
	if s, err = c.newStep(l, t); err != nil {
		return nil, err
	}
	switch {
	case t.action == readRecord:
		if s.members, err = c.block(members); l.name == padding {
			s.action = readJoined
		}
	case t.action == readBits:
		err = c.bits(s, l)
	case len(members) > 0:
		err = fmt.Errorf("a %s has no members", l.typeName)
	case t.sized() != (l.size != ""):
		err = fmt.Errorf("the brackets do not suit a %s", l.typeName)
	case t.sized():
		if s.width, err = strconv.Atoi(l.size); err != nil || t.action == compute {
			s.size, err = c.expression(l.size)
		}
	}
	s.field.Members = fieldsOf(s.members)
	return s, err
}

func (c *compiler) newStep(l *line, t builtIn) (*step, error) {
	f := &tables.Field{Name: l.name, Type: t.Type, Meaning: l.meaning, Written: l.source}
	style, known := styles[l.style]
	if f.Style = style; !known {
		return nil, fmt.Errorf("there is no style %s", l.style)
	}
	names, err := l.names()
	if f.Names = names; len(names) > 0 && f.Type != tables.Flags {
		number := *f
		number.Names = nil
		f.Type, f.Bare = tables.Enum, &number
	}
	switch {
	case l.name == padding && t.Type != tables.Record:
		f.Type = tables.Padding
	case strings.HasPrefix(l.meaning, "secret"):
		f.Type, c.layout.Secret = tables.Secret, true
	}
	return &step{action: t.action, field: f, width: t.width, hidden: !l.printed() || f.Type == tables.Carried}, err
}

func (c *compiler) bits(s *step, l *line) (err error) {
	if s.width, err = strconv.Atoi(l.size); err != nil || s.width < 1 || s.width > 8 {
		return errors.New("bits take 1 to 8 bytes")
	}
	shift := 0
	for _, m := range l.members {
		t := builtIn{readFixed, tables.Unsigned, s.width}
		digits, signed := strings.CutPrefix(m.typeName, "i")
		width, err := strconv.Atoi(digits)
		switch {
		case err != nil || width < 1 || width > 32 && m.name != padding || m.condition+m.count != "":
			return fmt.Errorf("%q is not a name and a width", m.source)
		case signed:
			t.action, t.Type = readSigned, tables.Signed
		case width == 1:
			t.Type = tables.Bool
		}
		member, err := c.newStep(m, t)
		if err != nil {
			return err
		}
		member.field.Shift, member.field.Width = uint8(shift), uint8(width)
		shift += width
		s.members, c.scope = append(s.members, member), append(c.scope, member)
	}
	if shift != 8*s.width {
		return fmt.Errorf("the widths add up to %d bits", shift)
	}
	return nil
}

func (s *step) joined() bool {
	return s.action == readJoined || s.action == readBits && s.field.Name == padding
}

func fieldsOf(steps []*step) (fields []*tables.Field) {
	for _, s := range steps {
		if s.joined() {
			fields = append(fields, fieldsOf(s.members)...)
		} else if s.action != sift && !s.hidden {
			fields = append(fields, s.field)
		}
	}
	return fields
}

func sizeOf(steps []*step) (size int) {
	for _, s := range steps {
		switch {
		case s.condition != nil:
		case s.action == readList:
			size += s.width * sizeOf(s.members)
		case s.action == readRecord:
			size += sizeOf(s.members)
		case s.action != compute && s.action != readPath:
			size += s.width
		}
	}
	return size
}

// markLast marks the steps after which the body may end.
func markLast(steps []*step) {
	for _, s := range slices.Backward(steps) {
		if s.last = true; s.action == readRecord || s.action == readJoined {
			markLast(s.members)
		}
		if s.condition == nil && s.action != sift && s.action != compute {
			return
		}
	}
}

// markEntries finds, in a message that is about no one unit, the lists whose items are each about one.
func markEntries(fields []*tables.Field) {
	for _, list := range fields {
		if list.Type == tables.List {
			item := list.Members[0]
			item.Entry = item.Type == tables.UnitID || slices.ContainsFunc(item.Members, (*tables.Field).NamesEntry)
		}
	}
}
