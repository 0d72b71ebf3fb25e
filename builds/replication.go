package builds

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// An Encoding is a form of Replication's groups.
type Encoding struct {
	// Packed runs have a length byte and values of varying width. Otherwise every value takes four bytes.
	Packed bool
	// GroupOrder lists the groups as they follow one another.
	GroupOrder []uint8
}

var (
	packed     = &Encoding{Packed: true, GroupOrder: []uint8{0, 1, 2, 3, 5, 4}}
	fixed      = &Encoding{GroupOrder: []uint8{0, 1, 2, 3, 5, 4}}
	fiveGroups = &Encoding{GroupOrder: []uint8{0, 1, 2, 3, 4}}
)

var encodings = []row[*Encoding]{
	{since("3.04"), packed},
	{span("3.01", "3.03"), fixed},
	{just("3.03"), packed}, // the sources disagree about this patch
	{patch126, fiveGroups},
}

var unitTables = []struct {
	span     Span
	tables   []*tables.Table
	evidence string
}{
	{patch126, tables.Patch126, "specification"},
	{span("3.01", "3.7"), tables.Before38, "rows on which 1.0.0.140 and 3.10 agree"},
	{just("3.8"), tables.Patch38, "replays of Riot's servers"},
	{just("3.9"), tables.Patch39, "rows on which 3.8 and 3.10 agree"},
	{just("3.10"), tables.Patch310, "specification"},
	{span("3.11", "3.15"), tables.After310, "rows on which 3.10 and 4.12 agree"},
	{span("4.12", "4.13"), tables.Season4, "recordings of Riot's servers"},
	{just("4.20"), tables.Season4, "specification, captures of LeagueSandbox"},
	{season4, tables.Season4, "specification"},
}

// The layout changed somewhere from 4.14 to 4.20.
var championLayouts = []row[string]{{span("4.1", "4.13"), "early"}, {since("4.14"), "late"}}

var actionStates = []row[*[32]string]{
	{span("3.8", "4.13"), &tables.EarlyActionStates},
	{just("4.20"), &tables.LateActionStates},
	{since("3.8"), &tables.CommonActionStates},
}

// A TableSet is some of a build's Tables, a bit for each.
type TableSet uint64

// Single says whether the set has exactly one table.
func (s TableSet) Single() bool { return s != 0 && s&(s-1) == 0 }

// TablesOf is the build's tables for a kind. Unknown has them all.
func (b *Build) TablesOf(kind tables.Kind) TableSet { return b.byKind[kind] }

// First is the first table of a set that is not empty.
func (b *Build) First(s TableSet) *tables.Table { return b.Tables[bits.TrailingZeros64(uint64(s))] }

// Each yields every table of a set, as a set of one and as itself.
func (b *Build) Each(s TableSet) iter.Seq2[TableSet, *tables.Table] {
	return func(yield func(TableSet, *tables.Table) bool) {
		for ; s != 0 && yield(s&-s, b.First(s)); s &= s - 1 {
		}
	}
}

func (b *Build) takeTables() {
	for _, row := range unitTables {
		if !row.span.overlaps(b.Span) {
			continue
		}
		b.Evidence = cmp.Or(b.Evidence, row.evidence)
		for _, t := range row.tables {
			b.addTable(t, certain(championLayouts, b.Span))
		}
	}
}

// addTable takes the champion layout that is the default, or "" if any may be.
func (b *Build) addTable(t *tables.Table, championLayout string) {
	if slices.Contains(b.Tables, t) {
		return
	}
	member := TableSet(1) << len(b.Tables)
	b.Tables = append(b.Tables, t)
	b.byKind[t.Kind] |= member
	b.byKind[tables.Unknown] |= member
	if t.Kind == tables.Champion && (championLayout == "" || championLayout == t.Layout) {
		b.ChampionTables |= member
	}
}
