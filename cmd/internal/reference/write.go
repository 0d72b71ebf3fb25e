package reference

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/render"
)

// Write prints sheets in a format.
func Write(out io.Writer, sheets []Sheet, format render.Format, color bool) error {
	switch format {
	case render.JSON:
		return writeJSON(out, sheets)
	case render.CSV:
		return writeCSV(out, sheets)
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

func writeJSON(out io.Writer, sheets []Sheet) error {
	var b []byte
	for _, s := range sheets {
		for _, row := range s.Rows {
			b = render.AppendJSONText(append(b, `{"table":`...), s.Name)
			for i, column := range s.Columns {
				if b = append(render.AppendJSONText(append(b, ','), column.Title), ':'); column.Right {
					b = append(b, row[i]...)
				} else {
					b = render.AppendJSONText(b, row[i])
				}
			}
			b = append(b, "}\n"...)
		}
	}
	_, err := out.Write(b)
	return err
}

// writeCSV gives all the sheets one header, with every column of any.
func writeCSV(out io.Writer, sheets []Sheet) error {
	header := []string{"table"}
	for _, s := range sheets {
		for _, column := range s.Columns {
			if !slices.Contains(header, column.Title) {
				header = append(header, column.Title)
			}
		}
	}
	records := [][]string{header}
	for _, s := range sheets {
		for _, row := range s.Rows {
			record := make([]string, len(header))
			record[0] = s.Name
			for i, column := range s.Columns {
				record[slices.Index(header, column.Title)] = row[i]
			}
			records = append(records, record)
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}
