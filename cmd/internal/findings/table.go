package findings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/check"
)

func (w *Writer) printf(format string, args ...any) {
	w.begun = true
	_, err := fmt.Fprintf(w, format, args...)
	w.Keep(err)
}

func (w *Writer) heading(rule *check.Rule, severity check.Severity) string {
	ink := [...]render.Ink{check.Note: w.palette.Dim, check.Warning: w.palette.Warning, check.Error: w.palette.Error}[severity]
	return ink.Paint(severity.String()) + " " + w.palette.Heading.Paint(rule.Name)
}

// writeAlert is one line, so that it stands out among notices.
func (w *Writer) writeAlert(f *check.Finding) {
	e := &f.Examples[0]
	w.printf("%s: frame %d, %s, client #%d, ", w.heading(f.Rule, f.Severity), e.Frame, encode.AppendClock(nil, e.Clock), e.Connection)
	if w.NamesFiles {
		w.printf("%s, ", encode.Plain(e.File))
	}
	if e.Unit != nil {
		w.printf("%s, ", render.Label(e.Unit))
	}
	w.printf("%s\n", encode.Plain(e.Detail))
}

// writeRule writes a rule's heading with a remark after it, and then its advice.
func (w *Writer) writeRule(rule *check.Rule, severity check.Severity, remark string) {
	if w.begun {
		w.printf("\n")
	}
	w.printf("%s%s\n", w.heading(rule, severity), remark)
	for _, row := range [][2]string{{"when  ", rule.When}, {"effect", rule.Effect}, {"fix   ", rule.Fix}} {
		w.printf("  %s  %s\n", w.palette.Dim.Paint(row[0]), row[1])
	}
}

func (w *Writer) writeSection(f *check.Finding) {
	times := fmt.Sprint(f.Count, " times")
	if f.Count == 1 {
		times = "once"
	}
	if f.Dropped > 0 {
		times += fmt.Sprintf("; dropped values that differ from what the client holds: %d of %d", f.Differing, f.Dropped)
	}
	if w.Compared {
		f, times = onlyNew(f), times+", "+describeNew(f)
	}
	w.writeRule(f.Rule, f.Severity, ", "+times)
	if len(f.Examples) == 0 {
		return
	}
	var examples strings.Builder
	w.Keep(w.exampleGrid(f).Write(&examples, &w.palette))
	for line := range strings.Lines(examples.String()) {
		w.printf("    %s", line)
	}
}

// onlyNew is a finding with the severity and the examples of its new faults.
func onlyNew(f *check.Finding) *check.Finding {
	narrowed := check.Finding{Rule: f.Rule, Examples: slices.DeleteFunc(slices.Clone(f.Examples), func(e check.Example) bool { return !e.New })}
	for _, s := range f.Subjects {
		if s.New {
			narrowed.Severity = max(narrowed.Severity, s.Severity)
		}
	}
	return &narrowed
}

func describeNew(f *check.Finding) string {
	var subjects []string
	for _, s := range f.Subjects {
		if s.New && s.String() != "" {
			subjects = append(subjects, s.String())
		}
	}
	if len(subjects) == 0 {
		return "new"
	}
	return "new in " + strings.Join(subjects, ", ")
}

func (w *Writer) exampleGrid(f *check.Finding) *render.Grid {
	grid := &render.Grid{Columns: []render.Column{
		{Title: "FRAME", Right: true}, {Title: "CLOCK", Right: true}, {Title: "CLIENT"}, {Title: "MESSAGE"}, {Title: "UNIT"}, {Title: "DETAIL"},
	}}
	if w.NamesFiles {
		grid.Columns = slices.Insert(grid.Columns, 0, render.Column{Title: "FILE"})
	}
	for _, e := range f.Examples {
		message, unit, detail := "-", "-", encode.Plain(e.Detail)
		if e.Message != nil {
			message = w.palette.Message.Paint(e.Message.Name)
		}
		if e.Unit != nil {
			unit = w.palette.Side(e.Unit.Side).Paint(render.Label(e.Unit))
		}
		if e.Severity != f.Severity {
			detail += " (" + e.Severity.String() + ")"
		}
		cells := []string{strconv.Itoa(e.Frame), string(encode.AppendClock(nil, e.Clock)), "#" + strconv.Itoa(e.Connection), message, unit, detail}
		if w.NamesFiles {
			cells = slices.Insert(cells, 0, encode.Plain(e.File))
		}
		grid.Add(cells...)
	}
	return grid
}
