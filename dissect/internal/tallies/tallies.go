// Package tallies reads the list of totals in a ChampionStats, which differs by build and mode.
package tallies

import (
	"errors"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/internal/wire"
	"github.com/riftcap/riftcap/tables"
)

// ErrNoList is the Err of a ChampionStats that should follow a known list, and follows none.
var ErrNoList = errors.New("no one list of tallies fits the body")

var sideTally = tables.Tally("side")

// The definitions of what follows a ChampionStats' own field.
var (
	// Record holds the tallies.
	Record = &tables.Field{Name: "tallies", Type: tables.Record, Flat: true}
	// unlisted stands where the build's list is not recorded.
	unlisted = &tables.Field{Name: "values", Type: tables.Bytes}
)

// listNamed is a definition whose only value is a list's name.
func listNamed(list *tables.TallyList) *tables.Field {
	return &tables.Field{Name: "tallyList", Type: tables.Enum, Style: tables.Heading, Names: []string{list.Name}}
}

// Other says that a list is not one of a build's for a mode.
func Other(list *tables.TallyList, build *builds.Build, mode string) bool {
	return list != nil && !slices.Contains(build.Tallies(mode), list)
}

// Read adds to a tree the tallies that its body has from start on. It reads by the mode's
// list, or else by the only other that fits. The list is nil where the build's is not recorded.
func Read(t *layout.Tree, start int, build *builds.Build, mode string) (*tables.TallyList, error) {
	expected := build.Tallies(mode)
	list := soleFit(t, expected, start)
	if list == nil {
		list = soleFit(t, build.OtherTallies(), start)
	}
	if list == nil && len(expected) == 1 && build.Exact() && mode != "" {
		// A client ignores bytes that are left over.
		list = expected[0]
	}
	own := len(t.Nodes)
	if list != nil {
		if Other(list, build, mode) {
			t.Add(listNamed(list), 0, start, start)
		}
		if end, whole := readList(t, list, start); whole {
			t.AddUnread(end)
			return list, nil
		}
	}
	if t.Nodes = t.Nodes[:own]; len(expected) > 0 {
		return nil, ErrNoList
	}
	t.Add(unlisted, 0, start, len(t.Body))
	return nil, nil
}

// soleFit is the list that ends on the last byte or, of several, the one whose values make sense.
func soleFit(t *layout.Tree, lists []*tables.TallyList, start int) *tables.TallyList {
	var fitting, sensible []*tables.TallyList
	own := len(t.Nodes)
	for _, list := range lists {
		if end, whole := readList(t, list, start); whole && end == len(t.Body) {
			fitting = append(fitting, list)
			if makeSense(t.Inside(own)) {
				sensible = append(sensible, list)
			}
		}
		t.Nodes = t.Nodes[:own]
	}
	switch {
	case len(fitting) == 1:
		return fitting[0]
	case len(sensible) == 1:
		return sensible[0]
	}
	return nil
}

func readList(t *layout.Tree, list *tables.TallyList, start int) (end int, whole bool) {
	record := t.Add(Record, 0, start, start)
	in := wire.Cursor{Rest: t.Body[start:]}
	for _, field := range list.Fields {
		var bits uint32
		size := 4
		if field.Type == tables.Text {
			size = len(in.Take(uint32(in.U16())))
			bits = uint32(size)
		} else {
			bits = in.U32()
		}
		end = len(t.Body) - len(in.Rest)
		t.Add(field, uint64(bits), end-size, end)
	}
	t.Close(record, end)
	return end, !in.Short
}

func makeSense(tallies []layout.Node) bool {
	number := func(field *tables.Field) float64 {
		if i := slices.IndexFunc(tallies, func(v layout.Node) bool { return v.Field == field }); i >= 0 {
			return tallies[i].Number()
		}
		return math.NaN()
	}
	for _, sum := range tables.TallySums {
		rest := number(sum.Total)
		for _, part := range sum.Parts {
			rest -= number(part)
		}
		// A list that lacks one of them gives NaN, and passes.
		if math.Abs(rest) > 1+number(sum.Total)*1e-5 {
			return false
		}
	}
	return number(sideTally) == tables.Blue || number(sideTally) == tables.Purple
}
