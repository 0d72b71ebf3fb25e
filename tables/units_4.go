package tables

// Runs of bits that several tables share.
var (
	condition   = list(actionState, magicImmune, invulnerable, physicalImmune, lifeStealImmune)
	bonusDamage = list(BonusAttackDamage, percentAttackDamage, BonusAbilityPower)
	combat      = join(list(baseAttackDamage, Armor, MagicResist, AttackSpeedMod), bonusDamage)
	lifespan    = list(lifetime, maxLifetime, lifetimeTicks)
	body        = list(bonusSightRange, percentSightRange, MoveSpeed, size)
	targeting   = list(targetable, targetableBy)
	reductions  = list(flatMagicReduction, percentMagicReduction)
	penetration = list(FlatArmorPen, PercentArmorPen, FlatMagicPen, PercentMagicPen)

	championOffence = join(
		list(baseAttackDamage, AbilityPower, dodge, critChance, Armor, MagicResist, healthRegen, resourceRegen, AttackRange),
		bonusDamage)
	championModifiers = join(
		reductions,
		list(AttackSpeedMod, bonusCastRange, CooldownMod, PassiveCooldownEnd, PassiveCooldownTotal),
		penetration,
		list(LifeSteal, SpellVamp, Tenacity))
	championVitals = join(
		list(Health, Resource, MaxHealth, MaxResource, Experience),
		lifespan, body,
		list(pathingRadiusMod, Level, MonsterKills),
		targeting)

	purse      = list(Gold, TotalGold, CastableSlots, CastableSlotsHigh)
	spellbook  = join(list(evolvePoints, evolvedSpells), SpellCosts, extraSpellCosts)
	earlyGroup = join(purse, spellbook)
	lateGroup  = join(purse, list(CastableSummoners, castableSummonersHigh), spellbook)
)

// Season4 holds the tables of 4.1 to 4.20. The champion's group 0 has two layouts.
var Season4 = []*Table{
	champion4("early", earlyGroup),
	champion4("late", lateGroup),
	table(Turret, "", groups{
		1: join(list(MaxResource, Resource), condition, combat, list(healthRegen)),
		3: join(list(Health, MaxHealth), body),
		5: targeting,
	}),
	table(Minion, "", groups{
		1: join(list(Health, MaxHealth), lifespan, list(MaxResource, Resource), condition, combat,
			list(healthRegen, resourceRegen), reductions, unknownFloats(9)),
		3: join(body, targeting),
	}),
	building,
	prop,
}

var (
	building = table(Building, "", groups{1: list(Health, invulnerable), 5: targeting})
	prop     = table(Prop, "", groups{1: list(Health, MaxHealth, invulnerable), 3: join(body, targeting)})
)

func champion4(layout string, group0 []*Field) *Table {
	return table(Champion, layout, groups{
		0: group0,
		1: join(condition, championOffence, championModifiers),
		2: list(PercentBonusArmorPen, PercentBonusMagicPen, baseHealthRegen, baseResourceRegen),
		3: championVitals,
	})
}
