package tables

import "slices"

// A TallyList is the tallies of one ChampionStats, in wire order.
type TallyList struct {
	Name   string
	Fields []*Field
}

// The tally lists.
var (
	ClassicTallies  = talliesOf("Classic", classic)
	ARAMTallies     = talliesOf("ARAM", aram)
	TutorialTallies = talliesOf("tutorial", tutorial)
	DominionTallies = talliesOf("Dominion", dominion)
	// Classic412Tallies is as long on the wire as ARAMTallies.
	Classic412Tallies = talliesOf("Classic (4.12)", classic, "neverEnteredGame", "teammateNeverEnteredGame")
	Classic38Tallies  = talliesOf("Classic (3.8)", classic, "neverEnteredGame", "teammateNeverEnteredGame", "item6")
)

// AllTallies has the tallies of every list, in wire order.
var AllTallies = talliesOf("all", everyMode).Fields

// TallySums are totals and their parts. They hold in a true reading of a
// ChampionStats, and so tell two lists of one length apart.
var TallySums = []struct {
	Total *Field
	Parts []*Field
}{
	{Tally("totalDamageDealt"), list(Tally("magicDamageDealt"), Tally("physicalDamageDealt"), Tally("trueDamageDealt"))},
	{Tally("monsterKills"), list(Tally("enemyJungleKills"), Tally("ownJungleKills"))},
}

// Tally finds a tally by its exact name, and panics if there is none.
func Tally(name string) *Field {
	return tallies[slices.IndexFunc(tallies, func(t tallyRow) bool { return t.Name == name })].Field
}

type modes uint8

const (
	classic modes = 1 << iota
	aram
	tutorial
	dominion
	rift      = classic | aram | tutorial
	everyMode = rift | dominion
)

type tallyRow struct {
	*Field
	modes modes
}

func tally(name string, t Type, in modes, meaning string) tallyRow {
	return tallyRow{Define(Field{Name: name, Type: t, Meaning: meaning}), in}
}

func talliesOf(name string, mode modes, absent ...string) *TallyList {
	l := &TallyList{Name: name}
	for _, row := range tallies {
		if row.modes&mode != 0 && !slices.Contains(absent, row.Name) {
			l.Fields = append(l.Fields, row.Field)
		}
	}
	return l
}

// The order is the byte order of the client's own names, which are not these.
var tallies = []tallyRow{
	tally("assists", Signed, everyMode, "assists"),
	tally("inhibitorsDestroyed", Signed, rift, "inhibitors destroyed"),
	tally("championKills", Signed, everyMode, "kills"),
	tally("combatScore", Float, dominion, "combat score"),
	tally("consumablesBought", Signed, everyMode, "potions, elixirs and other consumables bought"),
	tally("doubleKills", Signed, everyMode, "double kills"),
	tally("experience", Float, everyMode, "experience"),
	tally("inhibitorsLost", Signed, rift, "own inhibitors lost"),
	tally("nexusLost", Signed, rift, "own nexus lost"),
	tally("turretsLost", Signed, rift, "own turrets lost"),
	tally("goldEarned", Float, everyMode, "gold earned"),
	tally("goldSpent", Float, everyMode, "gold spent"),
	tally("nexusDestroyed", Signed, rift, "nexus destroyed"),
	tally("playerId", Signed, everyMode, "the player's id"),
	tally("item0", Signed, everyMode, "the item in slot 1"),
	tally("item1", Signed, everyMode, "the item in slot 2"),
	tally("item2", Signed, everyMode, "the item in slot 3"),
	tally("item3", Signed, everyMode, "the item in slot 4"),
	tally("item4", Signed, everyMode, "the item in slot 5"),
	tally("item5", Signed, everyMode, "the item in slot 6"),
	tally("item6", Signed, everyMode, "the trinket"),
	tally("itemsBought", Signed, everyMode, "items bought"),
	tally("killingSprees", Signed, everyMode, "killing sprees"),
	tally("largestCrit", Float, everyMode, "largest critical strike"),
	tally("largestKillingSpree", Signed, everyMode, "largest killing spree"),
	tally("largestMultikill", Signed, everyMode, "largest multikill"),
	tally("level", Signed, everyMode, "level"),
	tally("longestTimeAlive", Float, everyMode, "longest time alive, in seconds"),
	tally("magicDamageDealt", Float, everyMode, "magic damage dealt"),
	tally("magicDamageToChampions", Float, everyMode, "magic damage dealt to champions"),
	tally("magicDamageTaken", Float, everyMode, "magic damage taken"),
	tally("minionsKilled", Signed, everyMode, "minions killed"),
	tally("name", Text, everyMode, "the player's name"),
	tally("monsterKills", Signed, everyMode, "neutral monsters killed"),
	tally("enemyJungleKills", Signed, classic, "monsters killed in the enemy's jungle"),
	tally("ownJungleKills", Signed, classic, "monsters killed in the team's own jungle"),
	tally("neverEnteredGame", Signed, classic|aram|dominion, "never joined the game"),
	tally("nodeCaptures", Signed, dominion, "points captured"),
	tally("nodeCaptureAssists", Signed, dominion, "assists in capturing a point"),
	tally("nodeNeutralizations", Signed, dominion, "points neutralised"),
	tally("nodeNeutralizationAssists", Signed, dominion, "assists in neutralising a point"),
	tally("deaths", Signed, everyMode, "deaths"),
	tally("objectiveScore", Float, dominion, "objective score"),
	tally("pentaKills", Signed, everyMode, "pentakills"),
	tally("physicalDamageDealt", Float, everyMode, "physical damage dealt"),
	tally("physicalDamageToChampions", Float, everyMode, "physical damage dealt to champions"),
	tally("physicalDamageTaken", Float, everyMode, "physical damage taken"),
	tally("ping", Signed, everyMode, "ping"),
	tally("quadraKills", Signed, everyMode, "quadra kills"),
	tally("sightWardsBought", Signed, classic|aram|dominion, "stealth wards bought"),
	tally("skin", Signed, everyMode, "skin"),
	tally("spell1Casts", Signed, everyMode, "casts of Q"),
	tally("spell2Casts", Signed, everyMode, "casts of W"),
	tally("spell3Casts", Signed, everyMode, "casts of E"),
	tally("spell4Casts", Signed, everyMode, "casts of R"),
	tally("summoner1Casts", Signed, everyMode, "casts of the first summoner spell"),
	tally("summoner2Casts", Signed, everyMode, "casts of the second summoner spell"),
	tally("epicMonstersKilled", Signed, rift, "dragons and barons killed"),
	tally("side", Signed, everyMode, "the team: 100 is blue, 200 purple"),
	tally("teammateNeverEnteredGame", Signed, classic|aram|dominion, "a teammate never joined the game"),
	tally("teamObjective", Signed, dominion, "quests completed"),
	tally("timeSinceDisconnect", Float, everyMode, "seconds since the last disconnect"),
	tally("timePlayed", Float, everyMode, "seconds played"),
	tally("timeDisconnected", Float, everyMode, "seconds spent disconnected"),
	tally("totalDamageDealt", Float, everyMode, "total damage dealt"),
	tally("totalDamageToChampions", Float, everyMode, "total damage dealt to champions"),
	tally("totalDamageTaken", Float, everyMode, "total damage taken"),
	tally("totalHealing", Signed, everyMode, "healing done"),
	tally("totalScore", Float, dominion, "total score"),
	tally("totalScoreRank", Signed, dominion, "rank by total score"),
	tally("crowdControlDealt", Float, classic|aram|dominion, "seconds of crowd control dealt"),
	tally("timeDead", Float, everyMode, "seconds spent dead"),
	tally("unitsHealed", Signed, everyMode, "units healed"),
	tally("tripleKills", Signed, everyMode, "triple kills"),
	tally("trueDamageDealt", Float, classic|aram|dominion, "true damage dealt"),
	tally("trueDamageToChampions", Float, classic|aram|dominion, "true damage dealt to champions"),
	tally("trueDamageTaken", Float, classic|aram|dominion, "true damage taken"),
	tally("turretsDestroyed", Signed, rift, "turrets destroyed"),
	tally("unrealKills", Signed, everyMode, "multikills beyond a pentakill"),
	tally("victoryPoints", Float, dominion, "victory points"),
	tally("visionWardsBought", Signed, classic|aram|dominion, "vision wards bought"),
	tally("wardsDestroyed", Signed, classic|aram, "wards destroyed"),
	tally("wardsPlaced", Signed, classic|aram, "wards placed"),
	tally("wasAfk", Signed, everyMode, "went AFK"),
	tally("wasAfkAfterFailedSurrender", Signed, classic|aram|dominion, "went AFK after a failed surrender vote"),
	tally("win", Text, everyMode, "whether the match was won"),
}
