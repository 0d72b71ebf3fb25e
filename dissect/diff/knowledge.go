package diff

import (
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
	byMap
	marksEvent
	periodic
	steady
	showsPlay
	showsPlayer
	showsSpectator
	tellsTeamSight
)

var messagesByTrait = map[trait]string{
	// Riot sends a player none of these, or only a few.
	forSpectators: `GoldEarned EnterTeamSight LeaveTeamSight ParticleEnterTeamSight ParticleLeaveTeamSight CampTimer MatchIdentity
		StreamMetadata StreamChunkRange StreamChunk ChampionStats`,
	// A spectator's stream lacks these, or has only those that leak into it.
	forPlayers: `Registered QueryStatusAnswer Roster SeatName SeatChampion SeatLoadProgress CameraAck Exit Chat SystemMessage
		LeaveSight LeaveLocalSight EnterSight EnterLocalSight ChampionStats`,
	// A player gets these for its own champion only, and a spectator for all.
	forOwner: `Damage GoldGained ExperienceGained SpellCooldown SpellNumbers DeathHistory DeathTimer ClientEvent GreyscaleWhenDead MoveCamera`,
	byMap:    `CreateTurret SpawnFromBarracks CreateNeutral MapProp CampMarker CampOpened CampCleared RegionAdded NexusSkin BuildingDied FadeMinions`,
	// What comes with these is compared.
	marksEvent: `ItemAdded RemoveItemAnswer ItemUsed SwapItemsAnswer ChampionDied UnitDied UnitDiedOnMap BuildingDied Revived LevelUp SpellUpgraded
		SpellCastAnswer SpawnFromBarracks CreateNeutral SpawnUnit EnterSight LeaveSight`,
	// These go out on a timer, and so are no event's company.
	periodic: `GoldEarned ChampionStats`,
	// How often these come is up to the server, and hardly depends on the champions or on how they are played.
	steady: `ClockSync Replication WaypointGroup GoldEarned Attack AttackFrom StopAttack TargetUnit UnitLookAt FaceDirection
		MissileLaunched MissileState DestroyMissile EnterSight EnterLocalSight`,
	showsPlay:      `Replication WaypointGroup`,
	showsPlayer:    `MoveOrder CastSpell WaypointAck TransientAck`,
	showsSpectator: `GoldEarned StreamChunk`,
	tellsTeamSight: `EnterTeamSight`,
}

// An occasion is something that happens in a match, and that brings messages whoever plays.
// A message that no occasion brings depends on the champions, the items or the mode.
type occasion struct {
	// one and several name it.
	one, several string
	// shownBy are the messages that each stand for one. Without any, it is a second of play.
	shownBy string
	// least is how many a match must have had before the lack of a message tells.
	least  int
	brings string
}

// Only some attacks and casts bring each of their messages, so it takes a good number of them.
const plenty = 5 * many

var occasions = []occasion{
	{"second of play", "seconds of play", "", 60, "ClockSync Replication WaypointGroup GoldEarned"},
	{"spawn", "spawns", "SpawnStart", 1, "VersionSync SpawnEnd"},
	{"spawn", "spawns", "SpawnEnd", 1, "SpawnStart CreateChampion Loadout CreateTurret MapProp"},
	{"start", "starts", "StartGame", 1, "MatchStarted"},
	{"start", "starts", "MatchStarted", 1, "StartGame"},
	{"end", "ends", "GameEnded", 1, "HudDisabled CloseShop FadeSounds FadeMinions MoveCamera InputLock GreyscaleWhenDead"},

	{"Register", "Registers", "Register", 1, "Registered"},
	{"QueryStatus", "QueryStatus", "QueryStatus", 1, "QueryStatusAnswer"},
	{"JoinSide", "JoinSides", "JoinSide", 1, "Roster SeatName SeatChampion"},
	{"LoadingProgress", "LoadingProgress", "LoadingProgress", few, "SeatLoadProgress"},
	{"ClockReply", "ClockReplies", "ClockReply", few, "ClockConvergence"},
	{"Camera", "Cameras", "Camera", few, "CameraAck"},
	{"StatsRequest", "StatsRequests", "StatsRequest", few, "ChampionStats"},
	{"MapPing", "MapPings", "MapPing", few, "PingPlaced"},
	{"PlayEmote", "PlayEmotes", "PlayEmote", few, "EmotePlayed"},
	{"SwapItems", "SwapItems", "SwapItems", few, "SwapItemsAnswer"},
	{"BuyItem", "BuyItems", "BuyItem", few, "ItemAdded"},
	{"RemoveItem", "RemoveItems", "RemoveItem", few, "RemoveItemAnswer"},
	{"UpgradeSpell", "UpgradeSpells", "UpgradeSpell", few, "SpellUpgraded"},
	{"CastSpell", "CastSpells", "CastSpell", few, "SpellCastAnswer"},

	{"attack", "attacks", "Attack AttackFrom", plenty, `Attack AttackFrom StopAttack TargetUnit TargetHeldChampion UnitLookAt FaceDirection
		MissileLaunched MissileState DestroyMissile Damage UnitDied UnitDiedOnMap SpawnFromBarracks`},
	{"lane minion", "lane minions", "SpawnFromBarracks", plenty, "EnterSight EnterLocalSight LeaveSight LeaveLocalSight EnterTeamSight LeaveTeamSight RegionAdded CampOpened"},
	{"death", "deaths", "UnitDied UnitDiedOnMap", plenty, "ExperienceGained GoldGained LevelUp"},
	{"cast", "casts", "SpellCastAnswer", plenty, `SpellCooldown SpellNumbers ParticlesCreated KillParticle EffectAdded EffectRemoved EffectCount
		PlayAnimation ItemAdded SpellUpgraded`},
	{"buff", "buffs", "EffectAdded", plenty, "SpellCastAnswer EffectRemoved"},
	{"champion's death", "champions' deaths", "ChampionDied", few, "DeathTimer DeathHistory Revived ClientEvent"},
	{"revival", "revivals", "Revived", few, "ChampionDied"},
}

// chosenValues are the replicated values that stay 0 unless a champion, a rune or an item gives them.
const chosenValues = `castableSlotsHigh castableSummonersHigh evolvePoints evolvedSpells spellCost0 spellCost1 spellCost2 spellCost3
	abilityPower dodge critChance bonusAttackDamage percentAttackDamage bonusAbilityPower percentAbilityPower flatMagicReduction percentMagicReduction
	bonusCastRange cooldownMod passiveCooldownEnd passiveCooldownTotal flatArmorPen flatMagicPen lifeSteal spellVamp tenacity
	resource maxResource resourceRegen baseResourceRegen monsterKills bonusSightRange percentSightRange`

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

// in counts the occasion in an input.
func (o *occasion) in(p *Profile) (times counter) {
	if o.shownBy == "" {
		return p.play
	}
	for _, m := range messagesNamed(o.shownBy) {
		times = times.plus(p.sent(m))
	}
	return times
}

func (c *comparison) knownChange(d *Difference) Reason { return "" }
