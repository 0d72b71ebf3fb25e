package builds

import "slices"

// Unknown stands for a command that the build's map lacks.
var Unknown = messages[0]

// The messages that state values.
var (
	Replication          = MustMessage("Replication")
	TransientAck         = MustMessage("TransientAck")
	GoldGained           = MustMessage("GoldGained")
	ExperienceGained     = MustMessage("ExperienceGained")
	GoldRedirect         = MustMessage("GoldRedirect")
	LevelUp              = MustMessage("LevelUp")
	ChampionStats        = MustMessage("ChampionStats")
	ShieldAdded          = MustMessage("ShieldAdded")
	HealthBar            = MustMessage("HealthBar")
	ResourceDisplay      = MustMessage("ResourceDisplay")
	ResourceKindChanged  = MustMessage("ResourceKindChanged")
	LevelCap             = MustMessage("LevelCap")
	MinionKillCount      = MustMessage("MinionKillCount")
	ScoreAdded           = MustMessage("ScoreAdded")
	StatisticIncremented = MustMessage("StatisticIncremented")
	GoldEarned           = MustMessage("GoldEarned")
	GoldSourcesLog       = MustMessage("GoldSourcesLog")
	MultikillCount       = MustMessage("MultikillCount")
	StatTick             = MustMessage("StatTick")
)

// The messages of the match clock.
var (
	ClockSync        = MustMessage("ClockSync")
	ClockReply       = MustMessage("ClockReply")
	ClockConvergence = MustMessage("ClockConvergence")
	GameSpeed        = MustMessage("GameSpeed")
	MatchStarted     = MustMessage("MatchStarted")
	Paused           = MustMessage("Paused")
	Resumed          = MustMessage("Resumed")
)

// The messages that create, change, show, hide and end units.
var (
	CreateChampion    = MustMessage("CreateChampion")
	SpawnBot          = MustMessage("SpawnBot")
	SpawnFromBarracks = MustMessage("SpawnFromBarracks")
	SpawnUnit         = MustMessage("SpawnUnit")
	CreateNeutral     = MustMessage("CreateNeutral")
	SpawnPet          = MustMessage("SpawnPet")
	CreateTurret      = MustMessage("CreateTurret")
	SpawnTurret       = MustMessage("SpawnTurret")
	MapProp           = MustMessage("MapProp")
	CreateFollower    = MustMessage("CreateFollower")
	SpawnMarker       = MustMessage("SpawnMarker")
	TeamChanged       = MustMessage("TeamChanged")
	EnterSight        = MustMessage("EnterSight")
	EnterLocalSight   = MustMessage("EnterLocalSight")
	LeaveSight        = MustMessage("LeaveSight")
	UnitDied          = MustMessage("UnitDied")
	UnitDiedOnMap     = MustMessage("UnitDiedOnMap")
)

// The messages of joining and leaving a match.
var (
	Register           = MustMessage("Register")
	Registered         = MustMessage("Registered")
	ClientVersion      = MustMessage("ClientVersion")
	VersionSync        = MustMessage("VersionSync")
	SpawnStart         = MustMessage("SpawnStart")
	SpawnEnd           = MustMessage("SpawnEnd")
	StartGame          = MustMessage("StartGame")
	GameEnded          = MustMessage("GameEnded")
	ReconnectedInMatch = MustMessage("ReconnectedInMatch")
	SoftReconnect      = MustMessage("SoftReconnect")
	StatsRequest       = MustMessage("StatsRequest")
	StreamChunk        = MustMessage("StreamChunk")
	Chat               = MustMessage("Chat")
)

// The messages of a unit's spells.
var (
	SpellUpgraded            = MustMessage("SpellUpgraded")
	SpellSlotChanged         = MustMessage("SpellSlotChanged")
	SpellSlotChangedForOwner = MustMessage("SpellSlotChangedForOwner")
)

// UsualLevelCap is the highest level where no LevelCap says otherwise.
const UsualLevelCap = 18

// WaypointGroup shares the transient channel with Replication.
var WaypointGroup = MustMessage("WaypointGroup")

// ValueMessages are the messages in which a server states values.
var ValueMessages = []*Message{
	Replication, GoldGained, ExperienceGained, GoldRedirect, LevelUp, ChampionStats, ShieldAdded, HealthBar,
	ResourceDisplay, ResourceKindChanged, LevelCap, MinionKillCount, ScoreAdded, StatisticIncremented,
	GoldEarned, GoldSourcesLog, MultikillCount, StatTick,
}

// Creations are the messages that put a unit on the field.
var Creations = slices.DeleteFunc(slices.Clone(messages), func(m *Message) bool { return !m.Creates })
