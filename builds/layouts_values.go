package builds

import "github.com/riftcap/riftcap/tables"

var (
	syncID        = u32("syncId", "the batch's number; a client takes only values newer than those it has")
	championPart  = unit("champion", "the champion")
	barFlags      = flags("flags", "whether the bar shows, and whether its type changes", "show", "changeType")
	barType       = u8("barType", "1 for a unit's bar, 2 for a champion's")
	barSide       = i32("side", "the team that sees the change, or 0 for all").styled(tables.SideNumber)
	resourceKinds = func(names ...string) Part { return enum("kind", "what the resource bar holds", names...) }
)

const changeType = 1 << 1

var valueLayouts = map[*Message][]*Layout{
	Replication:  {partly(Everything, "", 0, syncID, u8("unitCount", "how many units the batch names"))},
	TransientAck: {whole(Everything, "", syncID)},
	GoldGained: {whole(Everything, "unit",
		unit("unit", "who gets the gold"),
		unit("source", "what it came from, or id 0").styled(tables.Origin),
		f32("amount", "gold gained"))},
	ExperienceGained: {whole(Everything, "unit",
		unit("unit", "who gets the experience"),
		f32("amount", "experience gained"))},
	GoldRedirect: {whole(Everything, InHeader, unit("target", "who gets the gold that this unit earns"))},
	LevelUp: {whole(Everything, InHeader,
		u8("level", "the new level"),
		u8("pointsToSpend", "skill points left to spend"))},
	SpellUpgraded: {partly(Everything, InHeader, 0,
		u8("slot", "the spell: 0 is Q"),
		u8("level", "the spell's new rank"),
		u8("pointsLeft", "skill points left to spend"))},
	ChampionStats: {partly(Everything, InHeader, 0, u32("size", "the body's length as the server states it"))},
	ShieldAdded: {whole(Everything, InHeader,
		flags("flags", "which damage the shield blocks, and whether it lasts", "physical", "magical", "noFade"),
		f32("amount", "shield added; negative takes some away"))},
	HealthBar: {
		whole(patch126, InHeader, u8("show", "whether the bar shows").styled(tables.YesNo)),
		// Riot's servers send the type byte whether or not it changes.
		whole(season3, InHeader, barFlags, barType.when(changeType), barSide.when(changeType)).withSlack(1),
		whole(span("4.1", "4.19"), InHeader, barFlags, barType.when(changeType), barSide.when(changeType)).withSlack(1),
		whole(just("4.20"), InHeader, barFlags, barType, barSide.when(changeType)),
	},
	ResourceDisplay: {whole(Everything, InHeader,
		u32("unused", "bytes with no meaning"),
		i32("state", "the look of the resource bar, which differs by champion"))},
	ResourceKindChanged: {
		whole(upTo("4.10"), InHeader, resourceKinds("mana", "energy", "none", "shield", "battleFury", "dragonFury",
			"rage", "heat", "ferocity", "bloodWell", "wind", "other")),
		whole(since("4.11"), InHeader, resourceKinds("mana", "energy", "none", "shield", "battleFury", "dragonFury",
			"rage", "heat", "gnarFury", "ferocity", "bloodWell", "wind", "other")),
	},
	LevelCap:        {whole(Everything, InHeader, u8("cap", "the highest level, or 0 for the usual 18"))},
	MinionKillCount: {whole(Everything, "champion", championPart)},
	ScoreAdded: {whole(Everything, "champion",
		championPart,
		enum("category", "the part of the score", "offense", "defense", "combat", "objective"),
		u8("event", "what earned the points"),
		flags("flags", "whether the points are announced", "callout"),
		f32("points", "points added"),
		f32("total", "the score after them").optional())},
	StatisticIncremented: {whole(Everything, "champion",
		championPart,
		enum("statistic", "the end-of-game count that goes up by one",
			"pointCaptured", "pointNeutralised", "killWhileAttackingPoint", "teamObjective", "defendedPointNeutralised",
			"killWhileDefendingPoint", "timeDefendingPoint", "lastStand", "captureAssist", "neutraliseAssist"))},
	GoldEarned: {whole(Everything, "owner",
		unit("owner", "who earned the gold"),
		f32("amount", "gold earned, as told to spectators"))},
	GoldSourcesLog: {whole(Everything, "",
		u32("length", "the text's length in bytes"),
		text("text", SizedByPrevious, "a log line that the client does not show"))},
	MultikillCount: {whole(Everything, "owner",
		unit("owner", "the champion"),
		u8("count", "kills in the multikill"))},
	StatTick: {whole(Everything, "", f32("seconds", "how far every unit's stats move on"))},
}
