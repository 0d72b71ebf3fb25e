package dissect

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// SlotNames names the spell slots, which move with the layout of the champions' group 0.
func (c *Connection) SlotNames() tables.SlotNames {
	if !c.layoutProven && !c.Build.Shows(builds.ChampionLayoutFact) {
		// The build's default layout is a guess.
		return c.Build.SlotNames(c.Build.TablesOf(tables.Champion))
	}
	return c.Build.SlotNames(c.championTables)
}
