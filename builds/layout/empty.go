package layout

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/tables"
)

// IsEmpty says that the item at a place is only an empty place of its list. The mark is the list's, and may be nil.
func (t *Tree) IsEmpty(place int, mark *tables.EmptyMark) bool {
	if mark == nil {
		return false
	}
	found := true
	if mark.Member != "" {
		place, found = t.Find(place, mark.Member)
	}
	return found && t.Nodes[place].Number() == mark.Value
}

// parseEmptyMark reads what follows "empty": a number, after a member's name if the items are records.
func parseEmptyMark(text string) (*tables.EmptyMark, error) {
	if text == "" {
		return nil, nil
	}
	at := strings.LastIndex(text, " ")
	value, err := strconv.ParseFloat(text[at+1:], 64)
	if err != nil {
		return nil, fmt.Errorf("%q is not the number in an empty place", text[at+1:])
	}
	return &tables.EmptyMark{Member: text[:max(at, 0)], Value: value}, nil
}
