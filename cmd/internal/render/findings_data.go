package render

import (
	"fmt"
	"strconv"

	"github.com/riftcap/riftcap/dissect/check"
)

// appendJSONRule leaves the object open.
func appendJSONRule(b []byte, rule *check.Rule, severity check.Severity) []byte {
	return fmt.Appendf(b, `{"rule":"%s","severity":"%s"`, rule, severity)
}

func appendJSONAdvice(b []byte, rule *check.Rule) []byte {
	b = AppendJSONText(append(b, `,"when":`...), rule.When)
	b = AppendJSONText(append(b, `,"effect":`...), rule.Effect)
	return AppendJSONText(append(b, `,"fix":`...), rule.Fix)
}

func appendJSONFinding(b []byte, f *check.Finding, live bool) []byte {
	b = fmt.Appendf(appendJSONRule(b, f.Rule, f.Severity), `,"count":%d`, f.Count)
	if f.Dropped > 0 {
		b = fmt.Appendf(b, `,"dropped":%d,"differing":%d`, f.Dropped, f.Differing)
	}
	if live {
		b = append(b, `,"live":true`...)
	}
	b = append(appendJSONAdvice(b, f.Rule), `,"examples":[`...)
	for i := range f.Examples {
		b = appendJSONExample(separate(b, i), &f.Examples[i])
	}
	return append(b, "]}\n"...)
}

func appendJSONExample(b []byte, e *check.Example) []byte {
	b = AppendSeconds(fmt.Appendf(b, `{"frame":%d,"clock":`, e.Frame), e.Clock, "null")
	b = AppendJSONText(fmt.Appendf(b, `,"connection":%d,"client":`, e.Connection), e.Client)
	if e.Message != nil {
		b = AppendJSONText(append(b, `,"message":`...), e.Message.Name)
	}
	if e.Unit != nil {
		b = AppendJSONUnit(append(b, `,"unit":`...), e.Unit)
	}
	if e.Field != nil {
		b = AppendJSONText(append(b, `,"field":`...), e.Field.Name)
	}
	return append(AppendJSONText(fmt.Appendf(b, `,"severity":"%s","detail":`, e.Severity), e.Detail), '}')
}

// appendCSVFinding has a row for each example. A live one has no count.
func appendCSVFinding(b []byte, f *check.Finding, live bool) []byte {
	count := strconv.Itoa(f.Count)
	if live {
		count = ""
	}
	for _, e := range f.Examples {
		var message, id, kind, name, player, field string
		if e.Message != nil {
			message = e.Message.Name
		}
		if u := e.Unit; u != nil {
			id, kind, name, player = strconv.FormatUint(uint64(u.ID), 10), u.Kind.String(), u.Name, u.Player
		}
		if e.Field != nil {
			field = e.Field.Name
		}
		b = AppendSeconds(fmt.Appendf(b, "%s,%s,%s,%d,", f.Rule, f.Severity, count, e.Frame), e.Clock, "")
		b = appendCSVRow(fmt.Appendf(b, ",%d,", e.Connection), e.Client, message, id, kind, name, player, field, e.Detail)
	}
	return b
}

func appendCSVRow(b []byte, cells ...string) []byte {
	for i, cell := range cells {
		b = appendCSVText(separate(b, i), cell)
	}
	return append(b, '\n')
}
