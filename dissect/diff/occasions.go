package diff

import "fmt"

// An occasion is something that happens in a match, and that brings messages whoever plays.
// A message that no occasion brings depends on the champions, the items or the mode.
type occasion struct {
	// name is a noun whose plural ends in s.
	name string
	// shownBy are the messages that each stand for one. Without any, it is a second of play.
	shownBy string
	// own counts only those of the client's own champion, or of any champion for a spectator.
	own bool
	// crowd says that only some champions bring the messages, so that the occasions must be those of many.
	crowd bool
	// least is how many a match must have had before the lack of a message tells. Up to few, each of them should bring it.
	least  int
	brings string
}

// Only some attacks and casts bring each of their messages, so it takes a good number of them.
const plenty = 5 * many

var occasions = []occasion{
	{name: "second", least: 60, brings: "ClockSync Replication WaypointGroup GoldEarned"},
	{name: "spawn", shownBy: "SpawnStart", least: 1, brings: "VersionSync"},
	{name: "spawn", shownBy: "SpawnEnd", least: 1, brings: "SpawnStart CreateChampion Loadout CreateTurret MapProp"},
	{name: "turret", shownBy: "CreateTurret", least: few, brings: "RegionAdded"},
	{name: "start", shownBy: "StartGame", least: 1, brings: "SpawnEnd MatchStarted"},
	{name: "start", shownBy: "MatchStarted", least: 1, brings: "StartGame"},
	{name: "ending", shownBy: "GameEnded", least: 1, brings: "HudDisabled CloseShop FadeSounds FadeMinions MoveCamera InputLock GreyscaleWhenDead"},

	{name: "request", shownBy: "Register", least: 1, brings: "Registered"},
	{name: "request", shownBy: "QueryStatus", least: 1, brings: "QueryStatusAnswer"},
	{name: "request", shownBy: "JoinSide", least: 1, brings: "Roster SeatName SeatChampion"},
	{name: "request", shownBy: "LoadingProgress", least: few, brings: "SeatLoadProgress"},
	{name: "request", shownBy: "ClockReply", least: few, brings: "ClockConvergence"},
	{name: "request", shownBy: "Camera", least: few, brings: "CameraAck"},
	{name: "request", shownBy: "StatsRequest", least: few, brings: "ChampionStats"},
	{name: "request", shownBy: "MapPing", least: few, brings: "PingPlaced"},
	{name: "request", shownBy: "PlayEmote", least: few, brings: "EmotePlayed"},
	{name: "request", shownBy: "SwapItems", least: few, brings: "SwapItemsAnswer"},
	{name: "request", shownBy: "BuyItem", least: few, brings: "ItemAdded"},
	{name: "request", shownBy: "RemoveItem", least: few, brings: "RemoveItemAnswer"},
	{name: "request", shownBy: "UpgradeSpell", least: few, brings: "SpellUpgraded"},
	{name: "request", shownBy: "CastSpell", least: few, brings: "SpellCastAnswer"},

	{name: "attack", shownBy: "Attack AttackFrom", least: plenty, brings: `Attack AttackFrom StopAttack TargetUnit TargetHeldChampion UnitLookAt
		FaceDirection MissileLaunched UnitDied UnitDiedOnMap SpawnFromBarracks Replication WaypointGroup`},
	{name: "lane minion", shownBy: "SpawnFromBarracks", least: plenty, brings: `EnterSight EnterLocalSight LeaveSight LeaveLocalSight
		EnterTeamSight LeaveTeamSight CampOpened`},
	{name: "death", shownBy: "UnitDied UnitDiedOnMap", least: plenty, brings: "LevelUp"},
	{name: "cast", shownBy: "SpellCastAnswer", least: plenty, brings: "ParticlesCreated KillParticle EffectAdded EffectRemoved ItemAdded SpellUpgraded"},
	{name: "cast", shownBy: "SpellCastAnswer", crowd: true, least: plenty, brings: "EffectCount MissileState DestroyMissile PlayAnimation"},
	{name: "buff", shownBy: "EffectAdded", least: plenty, brings: "SpellCastAnswer EffectRemoved"},
	{name: "kill", shownBy: "ChampionDied", least: few, brings: "Revived"},
	{name: "revival", shownBy: "Revived", least: few, brings: "ChampionDied"},

	{name: "own attack", shownBy: "Attack AttackFrom", own: true, least: many, brings: "Damage GoldGained ExperienceGained"},
	{name: "own cast", shownBy: "SpellCastAnswer", own: true, least: many, brings: "SpellCooldown"},
	{name: "own cast", shownBy: "SpellCastAnswer", own: true, crowd: true, least: plenty, brings: "SpellNumbers"},
	{name: "own death", shownBy: "ChampionDied", own: true, least: few, brings: "DeathTimer DeathHistory ClientEvent"},
}

// in counts the occasion in an input.
func (o *occasion) in(p *Profile) (times counter) {
	if o.shownBy == "" {
		return p.play
	}
	for _, m := range messagesNamed(o.shownBy) {
		if !o.own {
			times = times.plus(p.sent(m))
		} else if s := p.server[m.Index]; s != nil {
			times = times.plus(s.own)
		}
	}
	return times
}

func (o *occasion) times(count int) string {
	if count == 1 {
		return "1 " + o.name
	}
	return fmt.Sprintf("%d %ss", count, o.name)
}
