package builds

import "github.com/riftcap/riftcap/tables"

var (
	newUnit    = unit("unit", "the new unit").at(0)
	owner      = unit("owner", "who made it")
	side       = u32("side", "its team").styled(tables.SideNumber)
	packedSide = side.width(2).masked(0x1FF)
	name       = text("name", 64, "its own name; for a champion, the player's")
	asset      = text("asset", 64, "the character it looks like")
	barracks   = unit("barracks", "the spawn point")
	wave       = u8("wave", "the wave's number")
	minionKind = u8("kind", "melee, caster, cannon or super, numbered by build")
)

func creates(s Span, kind tables.Kind, size int, parts ...Part) *Layout {
	l := partly(s, parts[0].Name, size, parts...)
	l.Creates, l.Kind = true, kind
	return l
}

func champion(s Span, size int, sideMask uint64, parts ...Part) *Layout {
	blue := side.width(1).at(10).masked(sideMask)
	blue.BlueIfSet = true
	return creates(s, tables.Champion, size, append([]Part{championPart, clientID, blue}, parts...)...)
}

// pet is the one creation that has the new unit's id in its header.
func pet(s Span, size int, parts ...Part) *Layout {
	l := creates(s, tables.Minion, size, append([]Part{owner}, parts...)...)
	l.Subject = InHeader
	return l
}

func spawnTurret(s Span, sideAt int) *Layout {
	return creates(s, tables.Turret, 0, newUnit, owner, name.at(9), asset, packedSide.at(sideAt))
}

var unitLayouts = map[*Message][]*Layout{
	CreateChampion: {
		champion(patch126, 186, 0xFF, name.at(18).width(40), asset.width(128)),
		champion(span("3.01", "4.17"), 195, 0xFF, name.at(18).width(128), asset.width(40)),
		champion(since("4.18"), 198, 0x01, name.at(17).width(128), asset.width(40)),
	},
	SpawnBot: {
		creates(patch126, tables.Champion, 0, newUnit, packedSide.at(18), name.at(26), asset),
		creates(since("3.01"), tables.Champion, 0, newUnit, packedSide.at(18), name.at(24), asset),
	},
	SpawnFromBarracks: {
		creates(patch126, tables.Minion, 11, newUnit, wave.at(5), minionKind),
		creates(since("3.01"), tables.Minion, 15, newUnit, barracks.at(5), wave, minionKind),
	},
	SpawnUnit: {
		creates(patch126, tables.Minion, 162, newUnit, packedSide.at(25), name.at(34), asset),
		creates(span("3.01", "3.11"), tables.Minion, 163, newUnit, packedSide.at(25), name.at(35), asset),
		creates(span("3.12", "4.17"), tables.Minion, 169, newUnit, owner, packedSide.at(29), name.at(39), asset),
		creates(since("4.18"), tables.Minion, 174, newUnit, owner, side.width(2).at(29), name.at(40), asset),
	},
	CreateNeutral: {
		creates(upTo("3.15"), tables.Minion, 317, newUnit, name.at(41), asset, side.at(297)),
		creates(span("4.1", "4.8"), tables.Minion, 393, newUnit, name.at(41), asset, side.at(361)),
		creates(since("4.9"), tables.Minion, 337, newUnit, name.at(41), asset, side.at(297)),
	},
	SpawnPet: {
		pet(patch126, 203, name.at(33).width(32), asset.width(32)),
		pet(span("3.01", "3.11"), 298, name.at(33).width(128), asset.width(32)),
		pet(since("3.12"), 302, side.at(25), name.at(37).width(128), asset.width(32)),
	},
	CreateTurret: {creates(Everything, tables.Turret, 0, unit("turret", "the turret"), name.at(5))},
	SpawnTurret: {
		spawnTurret(span("4.12", "4.14"), 149),
		spawnTurret(just("4.15"), 153),
		spawnTurret(span("4.16", "4.19"), 157),
		creates(just("4.20"), tables.Turret, 0, newUnit, owner, name.at(9), asset, side.width(2).at(158)),
	},
	MapProp: {
		creates(patch126, tables.Prop, 0, newUnit, packedSide.at(41), name.at(48), asset),
		creates(span("3.01", "3.02"), tables.Prop, 0, newUnit, packedSide.at(41), name.at(46), asset),
		creates(span("3.03", "3.12"), tables.Prop, 0, newUnit, packedSide.at(45), name.at(50), asset),
		creates(span("3.13", "4.17"), tables.Prop, 0, newUnit, packedSide.at(57), name.at(62), asset),
		creates(since("4.18"), tables.Prop, 0, newUnit, packedSide.at(57), name.at(65), asset),
	},
	CreateFollower:  {creates(season4, tables.Unknown, 0, newUnit, name.at(9), asset)},
	SpawnMarker:     {creates(season4, tables.Unknown, 0, newUnit)},
	TeamChanged:     {whole(Everything, "unit", unit("unit", "the unit"), side)},
	EnterSight:      {partly(Everything, InHeader, 0)},
	EnterLocalSight: {partly(Everything, InHeader, 0)},
	LeaveSight:      {partly(Everything, InHeader, 0)},
	UnitDied:        {partly(Everything, InHeader, 0)},
	UnitDiedOnMap:   {partly(Everything, InHeader, 0)},
}

// ShowsAppearance is where the rest of EnterSight is known to name the unit's character.
var ShowsAppearance = season4

var laneMinions = []row[*[4]string]{
	{just("4.12"), &[4]string{"melee", "caster", "cannon", ""}},
	{just("4.13"), &[4]string{"super", "melee", "cannon", "caster"}},
	{just("4.20"), &[4]string{"melee", "super", "cannon", "caster"}},
}
