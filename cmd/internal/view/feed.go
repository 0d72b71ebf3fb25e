package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// A Feed writes a match's events as they happen.
type Feed struct {
	*Output
	// Kinds, if any, are the only kinds of event that are written.
	Kinds []string
	// Units says whether a unit is chosen, or for nil whether an event without one is. Within says whether a moment is.
	Units  func(*dissect.Unit) bool
	Within func(match.Moment) bool

	// headed is the match that the table's last heading names.
	headed int
}

// Begin writes a CSV's header.
func (f *Feed) Begin() {
	f.Header(slices.Concat([]string{"match", "clock", "event"}, record.UnitColumns("unit"), record.UnitColumns("victim"), []string{
		"assists", "gold", "firstBlood", "multikill", "shutdown", "monster", "at.x", "at.z", "item.id", "item.name", "parts", "undone", "slot", "rank", "level",
		"ward", "ward.side", "type", "target", "audience", "text", "team", "agreed", "inFavour", "against", "winner", "surrendered",
	})...)
}

// Follow begins a match, and gives what ends it.
func (f *Feed) Follow(m Match) (end func()) {
	f.SayOfOrigin(m)
	written := 0
	match.OnEvent(m.Model, func(event match.GameEvent) {
		o := event.Common()
		if len(f.Kinds) > 0 && !slices.Contains(f.Kinds, o.Kind) || !f.Within(o.Clock) {
			return
		}
		form := formOf(event)
		if !f.Units(o.Unit) && !slices.ContainsFunc(form.others(event), f.Units) {
			return
		}
		if written++; f.Format == render.Table {
			f.writeLine(m, o, EventWords(event))
			return
		}
		r := f.matchRecord(m, o.Clock).Text("event", o.Kind).Unit("unit", o.Unit)
		form.members(r, event)
		r.End()
	})
	match.OnWarning(m.Model, func(limit match.Limit) { f.Say("match %d: %s", m.Number, limit.Warning()) })
	return func() {
		if written == 0 {
			f.Say("match %d has no such event", m.Number)
		}
	}
}

func (f *Feed) writeLine(m Match, o *match.Occasion, words Sentence) {
	const columns = "%8s  %-13s  "
	if f.headed != m.Number {
		f.headed = m.Number
		f.heading("%s", f.name(m))
		f.block()
		f.line(f.palette.Heading.Paint(fmt.Sprintf(columns+"WHAT HAPPENED", "CLOCK", "EVENT")))
	}
	var line strings.Builder
	line.WriteString(f.palette.Dim.Paint(fmt.Sprintf(columns, encode.AppendClock(nil, o.Clock), o.Kind)))
	for _, p := range words {
		ink := f.palette.Side(p.Side)
		if p.Stressed {
			ink = f.palette.Warning
		}
		line.WriteString(ink.Paint(p.Text))
	}
	f.line(line.String())
}
