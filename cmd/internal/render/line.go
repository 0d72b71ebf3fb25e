package render

import "github.com/clipperhouse/displaywidth"

// The widths of the columns that have a line for each value.
const (
	UnitWidth  = 32
	PlaceWidth = 4
	FieldWidth = 21
	ValueWidth = 11
)

// A Slot is a cell with its column, for lists that are too long for a Grid.
type Slot struct {
	Text  string
	Ink   Ink
	Width int
	Right bool
}

// AppendLine appends a line of slots.
func AppendLine(b []byte, slots ...Slot) []byte {
	l := line{text: b}
	for _, s := range slots {
		if width := displaywidth.String(s.Text); s.Right {
			l.right(s.Width, s.Ink, []byte(s.Text), width)
		} else {
			l.left(s.Width, s.Ink, []byte(s.Text), width)
		}
	}
	return append(l.text, '\n')
}

// A line lays cells out in columns. A cell that is too wide is never cut: it
// pushes the next ones right, and their padding takes up the excess.
type line struct {
	text []byte
	// width is how much of the terminal text takes, and edge where the last column ends.
	width, edge int
}

const (
	gutter = 2
	spaces = "                                                                                                                                "
)

// left adds a cell of a given width at the left of a column. Padding is put off
// until the next cell, so that no line ends in spaces.
func (l *line) left(column int, ink Ink, cell []byte, width int) {
	start := l.edge
	l.edge += column + gutter
	l.put(start, ink, cell, width)
}

// right adds a cell at the right of a column.
func (l *line) right(column int, ink Ink, cell []byte, width int) {
	start := l.edge + column - width
	l.edge += column + gutter
	l.put(start, ink, cell, width)
}

func (l *line) put(start int, ink Ink, cell []byte, width int) {
	if len(cell) == 0 {
		return
	}
	padding := start - l.width
	if l.width > 0 {
		padding = max(padding, gutter)
	}
	padding = min(max(padding, 0), len(spaces))
	l.width += padding + width
	if b := appendSpaces(l.text, padding); ink.on == "" {
		l.text = append(b, cell...)
	} else {
		l.text = append(append(append(b, ink.on...), cell...), ink.off...)
	}
}

// appendSpaces appends too many and cuts them, since the compiler copies a constant number without a call.
func appendSpaces(b []byte, count int) []byte {
	const usualMost = "                                "
	if count <= len(usualMost) {
		return append(b, usualMost...)[:len(b)+count]
	}
	return append(b, spaces[:count]...)
}

// skip leaves a column empty.
func (l *line) skip(column int) { l.edge += column + gutter }
