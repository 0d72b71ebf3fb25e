package findings

import (
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/dissect/check"
)

func (w *Writer) ruleRecord(rule *check.Rule, severity check.Severity) *record.Record {
	return w.Record().Text("rule", rule.Name).Text("severity", severity.String())
}

func addAdvice(r *record.Record, rule *check.Rule) *record.Record {
	return r.Text("when", rule.When).Text("effect", rule.Effect).Text("fix", rule.Fix)
}

// addPlace adds where an example is, and what it is about.
func (w *Writer) addPlace(r *record.Record, e *check.Example) *record.Record {
	if w.NamesFiles {
		r.Text("file", e.File)
	}
	r.Int("frame", e.Frame).Seconds("clock", e.Clock).Int("connection", e.Connection).TextOrEmpty("client", e.Client)
	if e.Message != nil {
		r.Text("message", e.Message.Name)
	}
	if e.Unit != nil {
		r.Unit("unit", e.Unit)
	}
	if e.Field != nil {
		r.Text("field", e.Field.Name)
	}
	return r
}

// writeJSON has one line, with the examples in it.
func (w *Writer) writeJSON(f *check.Finding, live bool) {
	r := w.ruleRecord(f.Rule, f.Severity).Int("count", f.Count)
	if f.Dropped > 0 {
		r.Int("dropped", f.Dropped).Int("differing", f.Differing)
	}
	if w.Compared {
		r.Int("new", f.New)
	}
	addAdvice(r.Mark("live", live), f.Rule).Int("version", FormatVersion).Array("subjects")
	for _, s := range f.Subjects {
		r.Open("").Text("message", s.Message).Text("field", s.Field).Text("severity", s.Severity.String()).Int("count", s.Count).Mark("new", s.New).Close()
	}
	r.Close().Array("examples")
	for _, e := range f.Examples {
		w.addPlace(r.Open(""), &e).Text("severity", e.Severity.String()).TextOrEmpty("detail", e.Detail).Mark("new", e.New).Close()
	}
	r.End()
}

// writeCSV has a row for each example. A live one has no count.
func (w *Writer) writeCSV(f *check.Finding, live bool) {
	if len(f.Examples) == 0 {
		w.ruleRecord(f.Rule, f.Severity).Int("count", f.Count).Bool("new", f.New > 0).End()
	}
	for _, e := range f.Examples {
		r := w.ruleRecord(f.Rule, f.Severity)
		if !live {
			r.Int("count", f.Count)
		}
		w.addPlace(r, &e).Text("detail", e.Detail).Bool("new", e.New).End()
	}
}
