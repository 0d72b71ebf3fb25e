package builds

import "slices"

// Unknown stands for a command that the build's map lacks.
var Unknown = messages[0]

// The messages that state values.
var (
	Replication          = named("Replication")
	TransientAck         = named("TransientAck")
	GoldGained           = named("GoldGained")
	ExperienceGained     = named("ExperienceGained")
	GoldRedirect         = named("GoldRedirect")
	LevelUp              = named("LevelUp")
	ChampionStats        = named("ChampionStats")
	ShieldAdded          = named("ShieldAdded")
	HealthBar            = named("HealthBar")
	ResourceDisplay      = named("ResourceDisplay")
	ResourceKindChanged  = named("ResourceKindChanged")
	LevelCap             = named("LevelCap")
	MinionKillCount      = named("MinionKillCount")
	ScoreAdded           = named("ScoreAdded")
	StatisticIncremented = named("StatisticIncremented")
	GoldEarned           = named("GoldEarned")
	GoldSourcesLog       = named("GoldSourcesLog")
	MultikillCount       = named("MultikillCount")
	StatTick             = named("StatTick")
)

// The messages of the match clock.
var (
	ClockSync        = named("ClockSync")
	ClockReply       = named("ClockReply")
	ClockConvergence = named("ClockConvergence")
	GameSpeed        = named("GameSpeed")
	MatchStarted     = named("MatchStarted")
	Paused           = named("Paused")
	Resumed          = named("Resumed")
)

// The messages that create, change, show, hide and end units.
var (
	CreateChampion    = named("CreateChampion")
	SpawnBot          = named("SpawnBot")
	SpawnFromBarracks = named("SpawnFromBarracks")
	SpawnUnit         = named("SpawnUnit")
	CreateNeutral     = named("CreateNeutral")
	SpawnPet          = named("SpawnPet")
	CreateTurret      = named("CreateTurret")
	SpawnTurret       = named("SpawnTurret")
	MapProp           = named("MapProp")
	CreateFollower    = named("CreateFollower")
	SpawnMarker       = named("SpawnMarker")
	TeamChanged       = named("TeamChanged")
	EnterSight        = named("EnterSight")
	EnterLocalSight   = named("EnterLocalSight")
	LeaveSight        = named("LeaveSight")
	UnitDied          = named("UnitDied")
	UnitDiedOnMap     = named("UnitDiedOnMap")
)

// The messages of joining and leaving a match.
var (
	Register           = named("Register")
	Registered         = named("Registered")
	ClientVersion      = named("ClientVersion")
	VersionSync        = named("VersionSync")
	SpawnStart         = named("SpawnStart")
	SpawnEnd           = named("SpawnEnd")
	StartGame          = named("StartGame")
	GameEnded          = named("GameEnded")
	ReconnectedInMatch = named("ReconnectedInMatch")
	SoftReconnect      = named("SoftReconnect")
	StatsRequest       = named("StatsRequest")
	StreamChunk        = named("StreamChunk")
	Chat               = named("Chat")
)

// SpellUpgraded says how many spell points are left.
var SpellUpgraded = named("SpellUpgraded")

// UsualLevelCap is the highest level where no LevelCap says otherwise.
const UsualLevelCap = 18

// WaypointGroup shares the transient channel with Replication.
var WaypointGroup = named("WaypointGroup")

// ValueMessages are the messages in which a server states values.
var ValueMessages = []*Message{
	Replication, GoldGained, ExperienceGained, GoldRedirect, LevelUp, ChampionStats, ShieldAdded, HealthBar,
	ResourceDisplay, ResourceKindChanged, LevelCap, MinionKillCount, ScoreAdded, StatisticIncremented,
	GoldEarned, GoldSourcesLog, MultikillCount, StatTick,
}

// Creations are the messages that put a unit on the field.
var Creations = []*Message{
	CreateChampion, SpawnBot, SpawnFromBarracks, SpawnUnit, CreateNeutral, SpawnPet,
	CreateTurret, SpawnTurret, MapProp, CreateFollower, SpawnMarker,
}

// A Set is a set of messages.
type Set []bool

// SetOf makes a set of the given messages.
func SetOf(members ...*Message) Set { return Set(nil).With(members...) }

// With is a copy of the set with more members.
func (s Set) With(members ...*Message) Set {
	wider := make(Set, len(messages))
	copy(wider, s)
	for _, m := range members {
		wider[m.Index] = true
	}
	return wider
}

// Members lists the set's messages.
func (s Set) Members() []*Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m *Message) bool { return !s.Has(m) })
}

// Has says whether m is a member.
func (s Set) Has(m *Message) bool { return m.Index < len(s) && s[m.Index] }

func named(name string) *Message {
	return messages[slices.IndexFunc(messages, func(m *Message) bool { return m.Name == name })]
}
