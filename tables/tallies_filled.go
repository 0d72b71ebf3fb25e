package tables

// TalliesAllFill are the only tallies that LeagueSandbox fills in.
var TalliesAllFill = []string{"championKills", "deaths", "minionsKilled", "monsterKills"}

// TalliesRiotLeavesEmpty are 0 in every recorded ChampionStats of Riot's servers, whatever has happened.
var TalliesRiotLeavesEmpty = []string{
	"experience", "level", "item0", "item1", "item2", "item3", "item4", "item5", "item6", "playerId", "ping", "skin",
	"timePlayed", "timeDisconnected", "turretsLost", "inhibitorsLost", "nexusLost", "nexusDestroyed",
	"sightWardsBought", "visionWardsBought", "epicMonstersKilled",
}
