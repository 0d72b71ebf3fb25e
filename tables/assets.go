package tables

import "strings"

// An Asset is a character that a unit is made from, with what players call it.
type Asset struct {
	// Asset is as in CreateNeutral and SpawnUnit. Its case differs between builds.
	Asset string
	Name  string
}

// Monsters are those that a match is fought over. Recordings show map 1's. Those of
// maps 10 and 11 are named as in public game scripts, and no recording shows them.
var Monsters = []Asset{
	{"Dragon", "dragon"}, {"Worm", "baron"}, {"AncientGolem", "blue buff"}, {"LizardElder", "red buff"},
	{"TT_Spiderboss", "Vilemaw"},
	{"SRU_Dragon", "dragon"}, {"SRU_Baron", "baron"}, {"SRU_Blue", "blue buff"}, {"SRU_Red", "red buff"},
}

// Wards go by asset, because SpawnUnit's ward flag is also set for Zed's shadows
// and Zyra's plants in 3.8, and its name is VisionWard for some stealth wards.
var Wards = []Asset{
	{"SightWard", "stealth ward"}, {"VisionWard", "vision ward"}, {"YellowTrinket", "trinket ward"}, {"YellowTrinketUpgrade", "greater trinket ward"},
}

// MonsterName is "" for an asset that is not one of Monsters.
func MonsterName(asset string) string { return assetName(Monsters, asset) }

// WardName is "" for an asset that is not a ward.
func WardName(asset string) string { return assetName(Wards, asset) }

func assetName(assets []Asset, asset string) string {
	for _, a := range assets {
		if strings.EqualFold(a.Asset, asset) {
			return a.Name
		}
	}
	return ""
}
