package tables

import "strconv"

// The values that Replication carries.
var (
	Gold                  = measured("gold", "gold in hand", Plain)
	TotalGold             = measured("totalGold", "gold earned in all", Plain)
	CastableSlots         = counted("castableSlots", "spell slots 0 to 31 that can be cast", SpellSlots)
	CastableSlotsHigh     = counted("castableSlotsHigh", "spell slots 32 to 63 that can be cast", UpperSlots)
	CastableSummoners     = counted("castableSummoners", "summoner spells that can be cast", SummonerSlots)
	castableSummonersHigh = counted("castableSummonersHigh", "second word of the summoner spells that can be cast", Plain)
	castableSecondSet     = counted("castableSecondSet", "slots of the second spell book that can be cast", Plain)
	evolvePoints          = counted("evolvePoints", "points held for evolving a spell", Plain)
	evolvedSpells         = counted("evolvedSpells", "spells that have evolved", SpellSlots)
	SpellCosts            = costs("spellCost", "cost of the spell in slot ", 4)
	extraSpellCosts       = costs("extraSpellCost", "cost of extra spell ", 16)
	secondSetCosts        = costs("secondSetCost", "cost of the second spell book's slot ", 2)

	actionState     = counted("actionState", "what the unit can do, and the crowd control on it", ActionBits)
	magicImmune     = counted("magicImmune", "immune to magic", YesNo)
	invulnerable    = counted("invulnerable", "invulnerable", YesNo)
	physicalImmune  = counted("physicalImmune", "immune to physical damage", YesNo)
	lifeStealImmune = counted("lifeStealImmune", "immune to life steal", YesNo)
	// 1.0.0.126 sends two of the immunities twice in one entry, so each copy needs a name.
	physicalImmuneAgain = counted("physicalImmuneAgain", "immune to physical damage (a copy)", YesNo)
	magicImmuneAgain    = counted("magicImmuneAgain", "immune to magic (a copy)", YesNo)
	healthAgain         = measured("healthAgain", "health (a copy)", Plain)

	baseAttackDamage      = measured("baseAttackDamage", "base attack damage", Plain)
	AbilityPower          = measured("abilityPower", "ability power before bonuses", Plain)
	dodge                 = measured("dodge", "dodge chance", Percent)
	critChance            = measured("critChance", "critical strike chance", Percent)
	Armor                 = measured("armor", "armour", Plain)
	MagicResist           = measured("magicResist", "magic resistance", Plain)
	healthRegen           = measured("healthRegen", "health regeneration", Plain)
	resourceRegen         = measured("resourceRegen", "mana or energy regeneration", Plain)
	baseHealthRegen       = measured("baseHealthRegen", "base health regeneration", Plain)
	baseResourceRegen     = measured("baseResourceRegen", "base mana or energy regeneration", Plain)
	AttackRange           = measured("attackRange", "attack range", Plain)
	BonusAttackDamage     = measured("bonusAttackDamage", "bonus attack damage", Plain)
	percentAttackDamage   = measured("percentAttackDamage", "more attack damage", Percent)
	BonusAbilityPower     = measured("bonusAbilityPower", "bonus ability power", Plain)
	percentAbilityPower   = measured("percentAbilityPower", "more ability power", Percent)
	flatMagicReduction    = measured("flatMagicReduction", "magic damage taken off each hit", Plain)
	percentMagicReduction = measured("percentMagicReduction", "less magic damage taken", Percent)
	AttackSpeedMod        = measured("attackSpeedMod", "base attack speed", Multiplier)
	bonusCastRange        = measured("bonusCastRange", "bonus cast range", Plain)
	CooldownMod           = measured("cooldownMod", "cooldown reduction", Reduction)
	PassiveCooldownEnd    = measured("passiveCooldownEnd", "when the passive is ready", Countdown)
	PassiveCooldownTotal  = measured("passiveCooldownTotal", "the passive's whole cooldown, in seconds", Plain)
	FlatArmorPen          = measured("flatArmorPen", "flat armour penetration", Plain)
	PercentArmorPen       = measured("percentArmorPen", "armour penetration", ShareLeft)
	FlatMagicPen          = measured("flatMagicPen", "flat magic penetration", Plain)
	PercentMagicPen       = measured("percentMagicPen", "magic penetration", ShareLeft)
	PercentBonusArmorPen  = measured("percentBonusArmorPen", "further armour penetration", ShareLeft)
	PercentBonusMagicPen  = measured("percentBonusMagicPen", "further magic penetration", ShareLeft)
	LifeSteal             = measured("lifeSteal", "life steal", Percent)
	SpellVamp             = measured("spellVamp", "spell vamp", Percent)
	Tenacity              = measured("tenacity", "tenacity", Percent)

	MaxHealth         = measured("maxHealth", "maximum health", Plain)
	Health            = outOf("health", "current health", MaxHealth)
	MaxResource       = measured("maxResource", "maximum mana, energy or other resource", Plain)
	Resource          = outOf("resource", "current mana, energy or other resource", MaxResource)
	Experience        = measured("experience", "experience", Plain)
	maxLifetime       = measured("maxLifetime", "how long the unit lives in all", Plain)
	lifetime          = outOf("lifetime", "how long the unit has left to live", maxLifetime)
	lifetimeTicks     = measured("lifetimeTicks", "ticks of the unit's lifetime", Plain)
	bonusSightRange   = measured("bonusSightRange", "bonus sight range", Plain)
	percentSightRange = measured("percentSightRange", "more sight range", Percent)
	MoveSpeed         = measured("moveSpeed", "movement speed", Plain)
	size              = measured("size", "normal size", Multiplier)
	pathingRadiusMod  = measured("pathingRadiusMod", "change to how wide a path the unit needs", Plain)
	Level             = counted("level", "level", Plain)
	MonsterKills      = counted("monsterKills", "neutral monsters killed", Plain)
	targetable        = counted("targetable", "targetable", YesNo)
	targetableBy      = counted("targetableBy", "which sides may target the unit", TargetTeams)
)

// Targeters names the values of targetableBy.
var Targeters = map[uint32]string{
	0x00800000: "not by allies",
	0x01000000: "not by enemies",
	0x01800000: "by nobody",
	0x02000000: "by everyone",
}

// The names of actionState's bits. The bits above the common ones moved between the two sets.
var (
	CommonActionStates = actionStates(nil)
	EarlyActionStates  = actionStates([]string{13: "ghost-proof", 15: "not drawn", 16: "particles forced", 17: "cannot be dodged", 22: "targetable"})
	LateActionStates   = actionStates([]string{15: "charmed", 16: "not drawn", 17: "particles forced", 23: "targetable"})
)

func actionStates(upper []string) (names [32]string) {
	copy(names[:], upper)
	copy(names[:], []string{
		"can attack", "can cast", "can move", "rooted", "stealthed", "revealed", "taunted", "feared",
		"fleeing", "disarmed", "asleep", "nearsighted", "ghosted",
	})
	return names
}

func measured(name, meaning string, style Style) *Field {
	return Define(Field{Name: name, Type: Float, Meaning: meaning, Style: style})
}

func counted(name, meaning string, style Style) *Field {
	return Define(Field{Name: name, Type: Unsigned, Meaning: meaning, Style: style})
}

func outOf(name, meaning string, limit *Field) *Field {
	return Define(Field{Name: name, Type: Float, Meaning: meaning, Max: limit})
}

func costs(name, meaning string, count int) []*Field {
	slots := make([]*Field, count)
	for i := range slots {
		slots[i] = measured(name+strconv.Itoa(i), meaning+strconv.Itoa(i), Plain)
	}
	return slots
}
