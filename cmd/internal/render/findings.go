package render

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/dissect/check"
)

// Findings writes what check has found, and its list of rules.
type Findings struct {
	out     io.Writer
	format  Format
	palette Palette
	// begun says that something has been written.
	begun bool
}

// NewFindings writes nothing yet.
func NewFindings(out io.Writer, format Format, color bool) *Findings {
	return &Findings{out: out, format: format, palette: NewPalette(color)}
}

// First writes a rule that has just fired on live input, in a form that tells it from the totals.
func (w *Findings) First(f check.Finding) error { return w.write([]check.Finding{f}, true) }

// Totals writes the findings of the whole input.
func (w *Findings) Totals(findings []check.Finding) error { return w.write(findings, false) }

func (w *Findings) write(findings []check.Finding, live bool) error {
	var b []byte
	if w.format == CSV && !w.begun {
		b = append(b, "rule,severity,count,frame,clock,connection,client,message,unit,kind,name,player,field,detail\n"...)
	}
	for i := range findings {
		switch f := &findings[i]; {
		case w.format == JSON:
			b = appendJSONFinding(b, f, live)
		case w.format == CSV:
			b = appendCSVFinding(b, f, live)
		case live:
			b = w.appendAlert(b, f)
		default:
			var err error
			if b, err = w.appendSection(b, f); err != nil {
				return err
			}
		}
		w.begun = true
	}
	_, err := w.out.Write(b)
	return err
}

func (w *Findings) heading(rule *check.Rule, severity check.Severity) string {
	ink := [...]Ink{check.Note: w.palette.Dim, check.Warning: w.palette.Warning, check.Error: w.palette.Error}[severity]
	return ink.Paint(severity.String()) + " " + w.palette.Heading.Paint(rule.Name)
}

// appendAlert is one line, so that it stands out among notices.
func (w *Findings) appendAlert(b []byte, f *check.Finding) []byte {
	e := &f.Examples[0]
	b = fmt.Appendf(b, "%s: frame %d, %s, client #%d, ", w.heading(f.Rule, f.Severity), e.Frame, AppendClock(nil, e.Clock), e.Connection)
	if e.Unit != nil {
		b = append(b, Label(e.Unit)+", "...)
	}
	return append(b, Plain(e.Detail)+"\n"...)
}

func (w *Findings) appendSection(b []byte, f *check.Finding) ([]byte, error) {
	if w.begun {
		b = append(b, '\n')
	}
	times := fmt.Sprint(f.Count, " times")
	if f.Count == 1 {
		times = "once"
	}
	if f.Dropped > 0 {
		times += fmt.Sprintf("; dropped values that differ from what the client holds: %d of %d", f.Differing, f.Dropped)
	}
	b = w.appendAdvice(fmt.Appendf(b, "%s, %s\n", w.heading(f.Rule, f.Severity), times), f.Rule)
	grid := Grid{Columns: []Column{{"FRAME", true}, {"CLOCK", true}, {Title: "CLIENT"}, {Title: "MESSAGE"}, {Title: "UNIT"}, {Title: "DETAIL"}}}
	for _, e := range f.Examples {
		message, unit, detail := "-", "-", Plain(e.Detail)
		if e.Message != nil {
			message = w.palette.Message.Paint(e.Message.Name)
		}
		if e.Unit != nil {
			unit = w.palette.Side(e.Unit.Side).Paint(Label(e.Unit))
		}
		if e.Severity != f.Severity {
			detail += " (" + e.Severity.String() + ")"
		}
		grid.Add(strconv.Itoa(e.Frame), string(AppendClock(nil, e.Clock)), "#"+strconv.Itoa(e.Connection), message, unit, detail)
	}
	var examples strings.Builder
	err := grid.Write(&examples, &w.palette)
	for line := range strings.Lines(examples.String()) {
		b = append(b, "    "+line...)
	}
	return b, err
}

func (w *Findings) appendAdvice(b []byte, rule *check.Rule) []byte {
	for _, row := range [][2]string{{"when  ", rule.When}, {"effect", rule.Effect}, {"fix   ", rule.Fix}} {
		b = fmt.Appendf(b, "  %s  %s\n", w.palette.Dim.Paint(row[0]), row[1])
	}
	return b
}

// Rules writes what each rule is about.
func (w *Findings) Rules(rules []*check.Rule) error {
	var b []byte
	if w.format == CSV {
		b = append(b, "rule,severity,when,effect,fix\n"...)
	}
	for i, rule := range rules {
		switch w.format {
		case JSON:
			b = append(appendJSONAdvice(appendJSONRule(b, rule, rule.Severity), rule), "}\n"...)
		case CSV:
			b = appendCSVRow(b, rule.Name, rule.Severity.String(), rule.When, rule.Effect, rule.Fix)
		default:
			if i > 0 {
				b = append(b, '\n')
			}
			b = w.appendAdvice(append(b, w.heading(rule, rule.Severity)+"\n"...), rule)
		}
	}
	_, err := w.out.Write(b)
	return err
}
