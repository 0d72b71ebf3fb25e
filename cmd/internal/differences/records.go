// Package differences writes what diff has found.
package differences

import (
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/dissect/diff"
	"github.com/riftcap/riftcap/tables"
)

var sideNames = [2]string{"first", "second"}

// WriteRecords writes a JSON line or a CSV row for each difference.
func WriteRecords(w *record.Writer, found []diff.Difference) error {
	columns := []string{"message", "field", "kind", "difference", "with"}
	for _, side := range sideNames {
		columns = append(columns, side+".does", side+".count", side+".of", side+".frame")
	}
	w.Header(append(columns, "apart")...)
	for _, d := range found {
		r := w.Record().Text("message", d.Message.Name)
		if d.Field != "" {
			r.Text("field", d.Field)
		}
		if d.Kind != tables.Unknown {
			r.Text("kind", d.Kind.String())
		}
		if r.Text("difference", string(d.Aspect)); d.With != nil {
			r.Text("with", d.With.Name)
		}
		for side, h := range d.Habits {
			r.Open(sideNames[side]).Text("does", h.Does).Int("count", h.Count).IntUnlessZero("of", h.Of).IntUnlessZero("frame", h.Frame).Close()
		}
		if d.Apart != "" {
			r.Text("apart", string(d.Apart))
		}
		r.End()
	}
	return w.Flush()
}
