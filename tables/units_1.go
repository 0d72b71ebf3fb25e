package tables

var (
	condition1 = list(actionState, magicImmune, invulnerable, targetable, targetableBy, physicalImmune)
	bars1      = list(Health, Resource, MaxHealth, MaxResource)
	body1      = list(bonusSightRange, percentSightRange, MoveSpeed, nil)
)

// Patch126 holds the tables of 1.0.0.126.
var Patch126 = []*Table{
	table(Champion, "", groups{
		0: join(list(Experience, Gold, CastableSlots, castableSecondSet), SpellCosts, extraSpellCosts[:8], secondSetCosts),
		1: join(condition1, championOffence, without(championModifiers, PassiveCooldownEnd, PassiveCooldownTotal, Tenacity)),
		2: list(physicalImmuneAgain, magicImmuneAgain),
		3: join(bars1, body1, list(Level, MonsterKills)),
	}),
	table(Turret, "", groups{1: join(combat, list(healthRegen, Health, MaxHealth), condition1), 3: body1}),
	table(Minion, "", groups{1: join(bars1, condition1, combat, list(healthRegen, resourceRegen), reductions), 3: body1}),
	table(Building, "", groups{1: join(list(Health, invulnerable), targeting)}),
	table(Prop, "", groups{1: join(list(Health, healthAgain, invulnerable), targeting), 3: body1}),
}
