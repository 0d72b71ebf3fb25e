package diff

import (
	"slices"
	"strings"
	"sync"

	"github.com/riftcap/riftcap/builds"
)

// A trait is something about a message that a comparison has to know.
type trait uint16

const (
	forSpectators trait = 1 << iota
	forPlayers
	forOwner
	byView
	bySettings
	byMap
	bySeason
	marksEvent
	periodic
	steady
	showsPlay
	showsPlayer
	showsSpectator
	tellsTeamSight
)

var messagesByTrait = map[trait]string{
	// Riot sends a player none of these.
	forSpectators: `GoldEarned EnterTeamSight LeaveTeamSight ParticleEnterTeamSight ParticleLeaveTeamSight CampTimer MatchIdentity
		StreamMetadata StreamChunkRange StreamChunk`,
	// A spectator's stream lacks these, or has only those that leak into it.
	forPlayers: `Registered QueryStatusAnswer Roster SeatName SeatChampion SeatLoadProgress CameraAck Exit Chat SystemMessage`,
	// Both get these, but on different occasions.
	byView: `EnterSight EnterLocalSight LeaveSight LeaveLocalSight ChampionStats`,
	// The fields of these hold the match's settings and the players' own.
	bySettings: `VersionSync MatchIdentity Registered Roster SeatName SeatChampion SeatLoadProgress Loadout SurrenderAllowed Chat SystemMessage
		PingPlaced EmotePlayed`,
	// A player gets these for its own champion only, and a spectator for all.
	forOwner: `Damage GoldGained ExperienceGained SpellCooldown SpellNumbers DeathHistory DeathTimer ClientEvent`,
	byMap:    `CreateTurret SpawnFromBarracks CreateNeutral MapProp CampMarker CampOpened CampCleared RegionAdded NexusSkin BuildingDied FadeMinions`,
	// Riot uses these for other things in other seasons.
	bySeason: `RegionAdded`,
	// What comes with these is compared.
	marksEvent: `ItemAdded RemoveItemAnswer ItemUsed SwapItemsAnswer ChampionDied UnitDied UnitDiedOnMap BuildingDied Revived LevelUp SpellUpgraded
		SpellCastAnswer SpawnFromBarracks CreateNeutral SpawnUnit EnterSight LeaveSight`,
	// These go out on a timer, and so are no event's company.
	periodic: `ClockSync GoldEarned ChampionStats`,
	// How often these come is up to the server, and hardly depends on the champions or on how they are played.
	steady: `ClockSync Replication WaypointGroup GoldEarned Attack AttackFrom StopAttack TargetUnit UnitLookAt FaceDirection
		MissileLaunched EnterSight EnterLocalSight`,
	showsPlay:      `Replication WaypointGroup`,
	showsPlayer:    `MoveOrder CastSpell WaypointAck TransientAck`,
	showsSpectator: `GoldEarned StreamChunk`,
	tellsTeamSight: `EnterTeamSight`,
}

// chosenValues are the replicated values that stay 0 unless a champion, a rune or an item gives them.
const chosenValues = `castableSlotsHigh castableSummonersHigh evolvePoints evolvedSpells spellCost0 spellCost1 spellCost2 spellCost3
	abilityPower dodge critChance bonusAttackDamage percentAttackDamage bonusAbilityPower percentAbilityPower flatMagicReduction percentMagicReduction
	bonusCastRange cooldownMod passiveCooldownEnd passiveCooldownTotal flatArmorPen flatMagicPen lifeSteal spellVamp tenacity
	resource maxResource resourceRegen baseResourceRegen monsterKills bonusSightRange percentSightRange`

// fieldsByView hold something else for a spectator than for a player.
const fieldsByView = "SpellCastAnswer.syncId"

// fieldsByChance hold the team that happened to win or to see, the spell or the sort of death that it happened to be, or whatever was in the server's memory.
const fieldsByChance = `EnterTeamSight.view LeaveTeamSight.view UnitDied.kind UnitDiedOnMap.kind ChampionDied.kind
	SpellNumbers.entries.slot ClientEvent.assist.gold`

// knowledge is the tables above, ready for use.
type knowledge struct {
	// traits and occasions have an element for each of builds.Messages.
	traits    []trait
	occasions [][]*occasion
}

var known = sync.OnceValue(func() *knowledge {
	count := len(builds.Messages())
	k := &knowledge{make([]trait, count), make([][]*occasion, count)}
	for t, names := range messagesByTrait {
		for _, m := range messagesNamed(names) {
			k.traits[m.Index] |= t
		}
	}
	for i := range occasions {
		for _, m := range messagesNamed(occasions[i].brings) {
			k.occasions[m.Index] = append(k.occasions[m.Index], &occasions[i])
		}
	}
	return k
})

func messagesNamed(names string) (messages []*builds.Message) {
	for name := range strings.FieldsSeq(names) {
		messages = append(messages, builds.MustMessage(name))
	}
	return messages
}

func among(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

// is says whether a message has any of some traits.
func is(m *builds.Message, traits trait) bool { return known().traits[m.Index]&traits != 0 }
