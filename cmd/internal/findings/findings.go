// Package findings writes what check has found, and its list of rules. It reads the JSON back as a baseline.
package findings

import (
	"io"

	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/check"
)

// A Writer writes findings as a table, JSON lines or CSV. Each of its methods flushes.
type Writer struct {
	*record.Writer
	// Examples is how many of a finding's are written at most.
	Examples int
	// Compared says that there is a baseline. A table then has only what is new, and the other formats mark it.
	Compared bool

	palette render.Palette
	// begun says that a table has something to set the next section apart from.
	begun bool
}

// NewWriter writes nothing yet.
func NewWriter(out io.Writer, format render.Format, color bool) *Writer {
	return &Writer{Writer: record.NewWriter(out, format), Examples: check.UsualExamples, palette: render.NewPalette(color)}
}

// First writes a rule that has just fired on live input, in a form that tells it from the totals.
func (w *Writer) First(f check.Finding) error { return w.findings([]check.Finding{f}, true) }

// Totals writes the findings of the whole input.
func (w *Writer) Totals(findings []check.Finding) error { return w.findings(findings, false) }

func (w *Writer) findings(findings []check.Finding, live bool) error {
	columns := []string{"rule", "severity", "count", "frame", "clock", "connection", "client", "message", "unit", "kind", "name", "player", "field", "detail"}
	if w.Compared {
		columns = append(columns, "new")
	}
	w.Header(columns...)
	for _, finding := range findings {
		if !live {
			finding.Examples = finding.Examples[:min(len(finding.Examples), w.Examples)]
		}
		switch f := &finding; {
		case w.Format == render.JSON:
			w.writeJSON(f, live)
		case w.Format == render.CSV:
			w.writeCSV(f, live)
		case w.Compared && f.New == 0:
		case live:
			w.writeAlert(f)
		default:
			w.writeSection(f)
		}
	}
	return w.Flush()
}

// Rules writes what each rule is about.
func (w *Writer) Rules(rules []*check.Rule) error {
	w.Header("rule", "severity", "when", "effect", "fix")
	for _, rule := range rules {
		if w.Format == render.Table {
			w.writeRule(rule, rule.Severity, "")
		} else {
			addAdvice(w.ruleRecord(rule, rule.Severity), rule).End()
		}
	}
	return w.Flush()
}
