package render

import (
	"bytes"
	"io"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// A Column is a heading of a Grid.
type Column struct {
	Title string
	// Right is for numbers.
	Right bool
}

// A Grid is a table of bounded size, sized to its cells. They may be painted,
// and text from the wire must have gone through encode.Plain.
type Grid struct {
	Columns []Column
	Rows    [][]string
}

// Add appends a row.
func (g *Grid) Add(cells ...string) { g.Rows = append(g.Rows, cells) }

// Write lays the grid out without borders. Columns without any title have no heading.
func (g *Grid) Write(out io.Writer, p *Palette) error {
	var (
		titles  []string
		titled  bool
		aligned tw.Alignment
		text    bytes.Buffer
	)
	for _, column := range g.Columns {
		titles, titled = append(titles, p.Heading.Paint(column.Title)), titled || column.Title != ""
		if aligned = append(aligned, tw.AlignLeft); column.Right {
			aligned[len(aligned)-1] = tw.AlignRight
		}
	}
	t := tablewriter.NewTable(&text,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: spaces[:gutter], Overwrite: true}),
		tablewriter.WithAlignment(aligned),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone))
	if titled {
		t.Header(titles)
	}
	if err := t.Bulk(g.Rows); err != nil {
		return err
	}
	if err := t.Render(); err != nil {
		return err
	}
	var trimmed []byte
	for line := range bytes.Lines(text.Bytes()) {
		// tablewriter ends a painted heading with a reset, after its padding.
		const reset = "\x1b[0m"
		line = bytes.TrimRight(line, " \n")
		if padded, found := bytes.CutSuffix(line, []byte(" "+reset)); found {
			line = append(bytes.TrimRight(padded, " "), reset...)
		}
		trimmed = append(append(trimmed, line...), '\n')
	}
	_, err := out.Write(trimmed)
	return err
}
