package names

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

//go:embed spells.txt
var spellsFile string

// otherNames are the package of all that belongs to no character, the scoreboard's
// timers, and the situations that a recall reports.
var otherNames = [...]string{"[Shared]", "Dragon", "Baron", "RecallLeadIn", "RecallWindDown"}

// A mastery's name is its number: three digits in 3.x, and 41xx to 43xx in 4.x. So short a text
// hashes to less than any word of four letters, and to a range that no shorter word reaches.
var masteries = [...]struct{ first, last int }{{100, 999}, {4100, 4399}}

var builtIn = sync.OnceValue(func() index {
	known := make(index, 3500)
	add := func(name string) { known.put(hashOf(name), name) }
	for line := range strings.Lines(spellsFile) {
		add(strings.TrimSpace(line))
	}
	for _, name := range otherNames {
		add(name)
	}
	// No message names a lane minion's character.
	for _, side := range [...]string{"Blue", "Red"} {
		for _, kind := range [...]string{"Basic", "Wizard", "MechCannon", "MechMelee"} {
			add("[Character]" + side + "_Minion_" + kind)
			add("[Character]" + side + "_Minion_" + kind + "00")
		}
	}
	for _, numbers := range masteries {
		for n := numbers.first; n <= numbers.last; n++ {
			add(strconv.Itoa(n))
		}
	}
	return known
})
