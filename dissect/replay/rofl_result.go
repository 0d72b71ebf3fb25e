package replay

import (
	"strings"

	"github.com/riftcap/riftcap/tables"
)

// roflResult reads a .rofl's statsJSON, in which every figure is a string.
func roflResult(stats string) *Result {
	players := parse[[]object]([]byte(stats))
	if len(players) == 0 || len(players) > maxPlayers {
		return nil
	}
	result := new(Result)
	for _, stated := range players {
		player := PlayerResult{Name: stated.text("NAME"), Champion: stated.text("SKIN"), Tallies: talliesOf(stated, roflTallies)}
		if side := int(stated.id("TEAM")); side == tables.Blue || side == tables.Purple {
			player.Side = side
		}
		// One who left the winning side has LeaverWin.
		if strings.HasSuffix(stated.text("WIN"), "Win") {
			result.Winner = player.Side
		}
		result.Players = append(result.Players, player)
	}
	return result
}

var roflTallies = []tallyName{
	{"ASSISTS", "assists"},
	{"BARRACKS_KILLED", "inhibitorsDestroyed"},
	{"CHAMPIONS_KILLED", "championKills"},
	{"CONSUMABLES_PURCHASED", "consumablesBought"},
	{"DOUBLE_KILLS", "doubleKills"},
	{"EXP", "experience"},
	{"FRIENDLY_DAMPEN_LOST", "inhibitorsLost"},
	{"FRIENDLY_HQ_LOST", "nexusLost"},
	{"FRIENDLY_TURRET_LOST", "turretsLost"},
	{"GOLD_EARNED", "goldEarned"},
	{"GOLD_SPENT", "goldSpent"},
	{"HQ_KILLED", "nexusDestroyed"},
	{"ID", "playerId"},
	{"ITEM0", "item0"},
	{"ITEM1", "item1"},
	{"ITEM2", "item2"},
	{"ITEM3", "item3"},
	{"ITEM4", "item4"},
	{"ITEM5", "item5"},
	{"ITEM6", "item6"},
	{"ITEMS_PURCHASED", "itemsBought"},
	{"KILLING_SPREES", "killingSprees"},
	{"LARGEST_CRITICAL_STRIKE", "largestCrit"},
	{"LARGEST_KILLING_SPREE", "largestKillingSpree"},
	{"LARGEST_MULTI_KILL", "largestMultikill"},
	{"LEVEL", "level"},
	{"LONGEST_TIME_SPENT_LIVING", "longestTimeAlive"},
	{"MAGIC_DAMAGE_DEALT_PLAYER", "magicDamageDealt"},
	{"MAGIC_DAMAGE_DEALT_TO_CHAMPIONS", "magicDamageToChampions"},
	{"MAGIC_DAMAGE_TAKEN", "magicDamageTaken"},
	{"MINIONS_KILLED", "minionsKilled"},
	{"NEUTRAL_MINIONS_KILLED", "monsterKills"},
	{"NEUTRAL_MINIONS_KILLED_ENEMY_JUNGLE", "enemyJungleKills"},
	{"NEUTRAL_MINIONS_KILLED_YOUR_JUNGLE", "ownJungleKills"},
	{"NUM_DEATHS", "deaths"},
	{"PENTA_KILLS", "pentaKills"},
	{"PHYSICAL_DAMAGE_DEALT_PLAYER", "physicalDamageDealt"},
	{"PHYSICAL_DAMAGE_DEALT_TO_CHAMPIONS", "physicalDamageToChampions"},
	{"PHYSICAL_DAMAGE_TAKEN", "physicalDamageTaken"},
	{"PING", "ping"},
	{"QUADRA_KILLS", "quadraKills"},
	{"SIGHT_WARDS_BOUGHT_IN_GAME", "sightWardsBought"},
	{"SPELL1_CAST", "spell1Casts"},
	{"SPELL2_CAST", "spell2Casts"},
	{"SPELL3_CAST", "spell3Casts"},
	{"SPELL4_CAST", "spell4Casts"},
	{"SUMMON_SPELL1_CAST", "summoner1Casts"},
	{"SUMMON_SPELL2_CAST", "summoner2Casts"},
	{"SUPER_MONSTER_KILLED", "epicMonstersKilled"},
	{"TEAM", "side"},
	{"TIME_OF_FROM_LAST_DISCONNECT", "timeSinceDisconnect"},
	{"TIME_PLAYED", "timePlayed"},
	{"TIME_SPENT_DISCONNECTED", "timeDisconnected"},
	{"TOTAL_DAMAGE_DEALT", "totalDamageDealt"},
	{"TOTAL_DAMAGE_DEALT_TO_CHAMPIONS", "totalDamageToChampions"},
	{"TOTAL_DAMAGE_TAKEN", "totalDamageTaken"},
	{"TOTAL_HEAL", "totalHealing"},
	{"TOTAL_TIME_CROWD_CONTROL_DEALT", "crowdControlDealt"},
	{"TOTAL_TIME_SPENT_DEAD", "timeDead"},
	{"TOTAL_UNITS_HEALED", "unitsHealed"},
	{"TRIPLE_KILLS", "tripleKills"},
	{"TRUE_DAMAGE_DEALT_PLAYER", "trueDamageDealt"},
	{"TRUE_DAMAGE_DEALT_TO_CHAMPIONS", "trueDamageToChampions"},
	{"TRUE_DAMAGE_TAKEN", "trueDamageTaken"},
	{"TURRETS_KILLED", "turretsDestroyed"},
	{"UNREAL_KILLS", "unrealKills"},
	{"VISION_WARDS_BOUGHT_IN_GAME", "visionWardsBought"},
	{"WARD_KILLED", "wardsDestroyed"},
	{"WARD_PLACED", "wardsPlaced"},
	{"WAS_AFK", "wasAfk"},
	{"WAS_AFK_AFTER_FAILED_SURRENDER", "wasAfkAfterFailedSurrender"},
}
