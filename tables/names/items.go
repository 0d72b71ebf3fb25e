package names

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

//go:embed items.tsv
var itemsFile string

// An itemName is what an id is called from the first patch to the last.
type itemName struct {
	name        string
	first, last int
}

// Item is the name that an item has in every patch from first to last, or "" if there is none.
// A patch is major*1000 + minor, so that 4.20 is 4020, and 1.0.0.126 is 126.
func Item(id uint32, first, last int) string {
	for _, row := range items()[id] {
		if row.first <= first && last <= row.last {
			return row.name
		}
	}
	return ""
}

var items = sync.OnceValue(func() map[uint32][]itemName {
	byID := map[uint32][]itemName{}
	_, rows, _ := strings.Cut(itemsFile, "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		id := uint32(number(cells[0]))
		byID[id] = append(byID[id], itemName{cells[1], patch(cells[2]), patch(cells[3])})
	}
	return byID
})

func patch(text string) int {
	major, minor, _ := strings.Cut(text, ".")
	return number(major)*1000 + number(minor)
}

// number is for the embedded file, which a test reads whole.
func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic("items.tsv: " + err.Error())
	}
	return n
}
