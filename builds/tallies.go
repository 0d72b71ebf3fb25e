package builds

import (
	"slices"

	"github.com/riftcap/riftcap/tables"
)

var tallyLists = []struct {
	span  Span
	modes []string
	list  *tables.TallyList
}{
	{just("3.8"), []string{"CLASSIC"}, tables.Classic38Tallies},
	// 4.14 to 4.16 are unrecorded, so either Classic list may be theirs.
	{span("4.1", "4.16"), []string{"CLASSIC"}, tables.Classic412Tallies},
	{since("4.14"), []string{"CLASSIC"}, tables.ClassicTallies},
	{since("4.18"), []string{"ARAM", "FIRSTBLOOD", "ONEFORALL"}, tables.ARAMTallies},
	{since("4.18"), []string{"TUTORIAL"}, tables.TutorialTallies},
	{since("4.18"), []string{"ODIN", "ASCENSION"}, tables.DominionTallies},
}

// Tallies lists what the build's ChampionStats should hold in a mode: no list
// if that is not recorded, and several if the build or the mode ("") is open.
func (b *Build) Tallies(mode string) (lists []*tables.TallyList) {
	for _, row := range tallyLists {
		if row.span.overlaps(b.Span) && (mode == "" || slices.Contains(row.modes, mode)) {
			lists = append(lists, row.list)
		}
	}
	return lists
}

// OtherTallies lists what a server may send in place of the mode's list: any list of season 4.
func (b *Build) OtherTallies() (lists []*tables.TallyList) {
	for _, row := range tallyLists {
		if row.span.overlaps(season4) && b.overlaps(season4) || row.span.overlaps(b.Span) {
			lists = append(lists, row.list)
		}
	}
	return lists
}

// Modes lists the modes whose tallies are known.
func Modes() (modes []string) {
	for _, row := range tallyLists {
		modes = append(modes, row.modes...)
	}
	slices.Sort(modes)
	return slices.Compact(modes)
}
