package tables

var (
	condition3    = without(condition, lifeStealImmune)
	minionLife3   = join(list(Health, MaxHealth), lifespan)
	minionPool3   = list(MaxResource, Resource)
	minionRest310 = join(condition3, combat, list(percentAbilityPower, healthRegen, resourceRegen, nil), reductions)
)

// Patch310 holds the tables of 3.10. Some minions keep their resource in group 3.
var Patch310 = []*Table{
	champion3(percentAbilityPower),
	turret3(percentAbilityPower),
	table(Minion, "usual", groups{1: join(minionLife3, minionPool3, minionRest310), 3: join(body, targeting)}),
	table(Minion, "variant", groups{1: join(minionLife3, minionRest310), 3: join(minionPool3, body, targeting)}),
	building,
	prop,
}

// Patch38 holds the tables of 3.8, which lack percentAbilityPower.
var Patch38 = []*Table{
	champion3(),
	turret3(),
	table(Minion, "", groups{1: join(minionLife3, minionPool3, condition3, combat, unknownFloats(4)), 3: join(body, targeting)}),
	building,
	prop,
}

// The builds between recorded ones.
var (
	// Before38 has the rows on which 1.0.0.140 and 3.10 agree.
	Before38 = []*Table{
		only(Patch126, Patch310, Champion, [Groups]uint32{0: 0x1, 1: 0xFFFF, 3: 0x1F}),
		only(Patch126, Patch310, Turret, [Groups]uint32{1: 0x1FFF, 3: 0x7}),
		only(Patch126, Patch310, Minion, [Groups]uint32{1: 0x1}),
		only(Patch126, Patch310, Building, [Groups]uint32{1: 0x3}),
		only(Patch126, Patch310, Prop, [Groups]uint32{1: 0x5, 3: 0x7}),
	}
	Patch39  = between(Patch38, Patch310)
	After310 = between(Patch310, Season4)
)

func champion3(afterBonusDamage ...*Field) *Table {
	return table(Champion, "", groups{
		0: earlyGroup,
		1: join(condition3, championOffence, afterBonusDamage, championModifiers),
		3: championVitals,
	})
}

func turret3(afterBonusDamage ...*Field) *Table {
	return table(Turret, "", groups{
		1: join(list(Health, MaxHealth), condition3, combat, afterBonusDamage, list(healthRegen)),
		3: body,
		5: targeting,
	})
}
