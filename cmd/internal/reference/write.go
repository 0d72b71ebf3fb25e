package reference

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
)

// Write prints sheets in a format.
func Write(out io.Writer, sheets []Sheet, format render.Format, color bool) error {
	if format != render.Table {
		return writeRecords(record.NewWriter(out, format), sheets)
	}
	palette := render.NewPalette(color)
	for i, s := range sheets {
		if _, err := fmt.Fprintf(out, "%s%s\n\n", strings.Repeat("\n", min(i, 1)), palette.Heading.Paint(s.Title)); err != nil {
			return err
		}
		s.Columns = slices.Clone(s.Columns)
		for i := range s.Columns {
			s.Columns[i].Title = strings.ToUpper(s.Columns[i].Title)
		}
		if err := s.Write(out, &palette); err != nil {
			return err
		}
	}
	return nil
}

// writeRecords gives a CSV one header for all the sheets, with every column of any.
func writeRecords(w *record.Writer, sheets []Sheet) error {
	header := []string{"table"}
	for _, s := range sheets {
		for _, column := range s.Columns {
			if !slices.Contains(header, column.Title) {
				header = append(header, column.Title)
			}
		}
	}
	// Other forms of a name or number come after all that describes the thing itself.
	for _, last := range []string{"hex", "part", "aliases", "alias"} {
		if i := slices.Index(header, last); i >= 0 {
			header = append(slices.Delete(header, i, i+1), last)
		}
	}
	w.Header(header...)
	for _, s := range sheets {
		for _, row := range s.Rows {
			r := w.Record().Text("table", s.Name)
			for i, column := range s.Columns {
				if column.Right {
					r.Digits(column.Title, row[i])
				} else {
					r.TextOrEmpty(column.Title, row[i])
				}
			}
			r.End()
		}
	}
	return w.Flush()
}
