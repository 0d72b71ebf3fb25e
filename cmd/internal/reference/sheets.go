// Package reference lists what riftcap knows of each build, from the same data that it decodes by.
package reference

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/tables"
)

// A Sheet is one list. Its columns' titles are its keys in JSON and CSV, and those set to the right hold numbers.
type Sheet struct {
	Name, Title string
	render.Grid
}

// A Section makes a sheet for some builds, or for the first of them.
type Section struct {
	Name string
	Make func(of []*builds.Build, f *filter.Filter) Sheet
}

// Sections is in the order of printing.
var Sections = []Section{
	{"builds", buildsSheet}, {"commands", commandsSheet}, {"messages", messagesSheet}, {"units", unitsSheet}, {"tallies", talliesSheet},
}

// sheet begins a sheet. A column that ends in # holds numbers.
func sheet(name, title string, columns ...string) Sheet {
	s := Sheet{Name: name, Title: title}
	for _, column := range columns {
		title, numeric := strings.CutSuffix(column, "#")
		s.Columns = append(s.Columns, render.Column{Title: title, Right: numeric})
	}
	return s
}

func buildsSheet(of []*builds.Build, _ *filter.Filter) Sheet {
	s := sheet("builds", "Builds", "build", "header", "commands#", "named#", "extent", "tallies", "evidence")
	for _, b := range of {
		numbered := slices.DeleteFunc(slices.Clone(builds.Messages()), func(m *builds.Message) bool {
			_, exists := b.Number(m)
			return !exists
		})
		named, extent := extentOfTables(b)
		var lists []string
		for _, list := range b.Tallies("") {
			lists = append(lists, list.Name)
		}
		if len(lists) == 0 {
			lists = []string{"none"}
		}
		s.Add(b.String(), b.Header().Name, strconv.Itoa(len(numbered)), strconv.Itoa(named), extent, strings.Join(lists, ", "), b.Evidence)
	}
	return s
}

func extentOfTables(b *builds.Build) (named int, extent string) {
	extent = "whole"
	for _, kind := range tables.Kinds {
		set := b.TablesOf(kind)
		if kind == tables.Champion {
			set = b.ChampionTables
		} else if kind == tables.Unknown {
			continue
		}
		t := b.First(set)
		if !t.Whole() {
			extent = "in part"
		}
		eachRow(t, func(_, _ int, field *tables.Field) {
			if field.Named() {
				named++
			}
		})
	}
	return named, extent
}

func eachRow(t *tables.Table, each func(group, bit int, field *tables.Field)) {
	for group, known := range t.Known {
		for ; known != 0; known &= known - 1 {
			bit := bits.TrailingZeros32(known)
			each(group, bit, t.Rows[group][bit])
		}
	}
}

var familyOrder = map[builds.Family]int{builds.Registration: 0, builds.Session: 1, builds.Game: 2}

// numbered lists the build's messages that the filter selects, with their commands.
func numbered(b *builds.Build, f *filter.Filter, each func(m *builds.Message, command int)) {
	byCommand := slices.SortedStableFunc(slices.Values(builds.Messages()), func(x, y *builds.Message) int {
		first, _ := b.Number(x)
		second, _ := b.Number(y)
		return cmp.Or(familyOrder[x.Family]-familyOrder[y.Family], first-second)
	})
	for _, m := range byCommand {
		if command, exists := b.Number(m); exists && f.MessageIn(b, m) {
			each(m, command)
		}
	}
}

func commandsSheet(of []*builds.Build, f *filter.Filter) Sheet {
	s := sheet("commands", "Commands of "+of[0].String(), "command#", "message", "channel", "sender", "hex", "part", "aliases")
	numbered(of[0], f, func(m *builds.Message, command int) {
		sender := "both"
		if len(m.Senders) == 1 {
			sender = m.Senders[0].String()
		}
		s.Add(strconv.Itoa(command), m.Name, m.Channel, sender, fmt.Sprintf("0x%02X", command), m.Part(), strings.Join(m.Aliases(), " "))
	})
	return s
}

func messagesSheet(of []*builds.Build, f *filter.Filter) Sheet {
	s := sheet("messages", "Message fields of "+of[0].String(), "message", "offset#", "field", "type", "meaning")
	numbered(of[0], f, func(m *builds.Message, _ int) {
		if l := m.Layout(of[0].To); l != nil {
			for _, field := range l.Outline() {
				if f.Field(field.Field) || f.Path([]byte(field.Path)) {
					s.Add(m.Name, offsetCell(field.Offset), field.Path, field.TypeName(), Describe(field.Field))
				}
			}
		}
	})
	return s
}

// offsetCell is empty for a field whose place depends on those before it.
func offsetCell(offset int) string {
	if offset < 0 {
		return ""
	}
	return strconv.Itoa(offset)
}

func unitsSheet(of []*builds.Build, f *filter.Filter) Sheet {
	b := of[0]
	s := sheet("units", "Unit tables of "+b.String(), "kind", "layout", "group#", "bit#", "field", "type", "meaning", "alias")
	others := b.TablesOf(tables.Champion) &^ b.ChampionTables
	for _, t := range b.Each(b.TablesOf(tables.Unknown) &^ others) {
		if len(f.Kinds) > 0 && !slices.Contains(f.Kinds, t.Kind) {
			continue
		}
		eachRow(t, func(group, bit int, field *tables.Field) {
			if f.Field(field) {
				s.Add(t.Kind.String(), t.Layout, strconv.Itoa(group), strconv.Itoa(bit), field.Name, field.Type.String(), Describe(field), field.Alias())
			}
		})
	}
	return s
}

func talliesSheet(of []*builds.Build, f *filter.Filter) Sheet {
	s := sheet("tallies", "Tallies of "+of[0].String(), "list", "place#", "field", "type", "meaning")
	for _, list := range of[0].Tallies("") {
		for i, field := range list.Fields {
			if f.Field(field) {
				s.Add(list.Name, strconv.Itoa(i), field.Name, field.Type.String(), Describe(field))
			}
		}
	}
	return s
}

// Describe is a field's meaning, with how to read its number.
func Describe(f *tables.Field) string {
	if !f.Named() {
		return "not known"
	}
	if len(f.Names) > 0 {
		names := slices.DeleteFunc(slices.Clone(f.Names), func(name string) bool { return name == "" })
		return fmt.Sprintf("%s: %s", f.Meaning, strings.Join(names, ", "))
	}
	return f.Meaning + map[tables.Style]string{
		tables.Percent:       ", as a fraction",
		tables.Reduction:     ", as a negative fraction",
		tables.ShareLeft:     ", as the share that is left: 1 is none",
		tables.Multiplier:    " is multiplied by this",
		tables.Countdown:     ", on the match clock",
		tables.YesNo:         ": 1 or 0",
		tables.SpellSlots:    ", a bit for each",
		tables.UpperSlots:    ", a bit for each",
		tables.SummonerSlots: ", as bits 4 and 5",
		tables.ActionBits:    ", as bits",
	}[f.Style]
}
