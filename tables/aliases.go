package tables

import (
	"strconv"
	"sync"
)

// Alias is a replicated value's name in LeagueSandbox, or "" if it has none there.
func (f *Field) Alias() string { return aliases()[f] }

var aliases = sync.OnceValue(func() map[*Field]string {
	names := map[*Field]string{
		Gold:                  "mGold",
		TotalGold:             "mGoldTotal",
		CastableSlots:         "mReplicatedSpellCanCastBitsLower1",
		CastableSlotsHigh:     "mReplicatedSpellCanCastBitsUpper1",
		CastableSummoners:     "mReplicatedSpellCanCastBitsLower2",
		castableSummonersHigh: "mReplicatedSpellCanCastBitsUpper2",
		evolvePoints:          "mEvolvePoints",
		evolvedSpells:         "mEvolveFlag",
		actionState:           "ActionState",
		magicImmune:           "MagicImmune",
		invulnerable:          "IsInvulnerable",
		physicalImmune:        "IsPhysicalImmune",
		lifeStealImmune:       "IsLifestealImmune",
		baseAttackDamage:      "mBaseAttackDamage",
		AbilityPower:          "mBaseAbilityDamage",
		dodge:                 "mDodge",
		critChance:            "mCrit",
		Armor:                 "mArmor",
		MagicResist:           "mSpellBlock",
		healthRegen:           "mHPRegenRate",
		resourceRegen:         "mPARRegenRate",
		baseHealthRegen:       "mBaseHPRegenRate",
		baseResourceRegen:     "mBasePARRegenRate",
		AttackRange:           "mAttackRange",
		BonusAttackDamage:     "mFlatPhysicalDamageMod",
		percentAttackDamage:   "mPercentPhysicalDamageMod",
		BonusAbilityPower:     "mFlatMagicDamageMod",
		flatMagicReduction:    "mFlatMagicReduction",
		percentMagicReduction: "mPercentMagicReduction",
		AttackSpeedMod:        "mAttackSpeedMod",
		bonusCastRange:        "mFlatCastRangeMod",
		CooldownMod:           "mPercentCooldownMod",
		PassiveCooldownEnd:    "mPassiveCooldownEndTime",
		PassiveCooldownTotal:  "mPassiveCooldownTotalTime",
		FlatArmorPen:          "mFlatArmorPenetration",
		PercentArmorPen:       "mPercentArmorPenetration",
		FlatMagicPen:          "mFlatMagicPenetration",
		PercentMagicPen:       "mPercentMagicPenetration",
		PercentBonusArmorPen:  "mPercentBonusArmorPenetration",
		PercentBonusMagicPen:  "mPercentBonusMagicPenetration",
		LifeSteal:             "mPercentLifeStealMod",
		SpellVamp:             "mPercentSpellVampMod",
		Tenacity:              "mPercentCCReduction",
		Health:                "mHP",
		MaxHealth:             "mMaxHP",
		Resource:              "mMP",
		MaxResource:           "mMaxMP",
		Experience:            "mExp",
		lifetime:              "mLifetime",
		maxLifetime:           "mMaxLifetime",
		lifetimeTicks:         "mLifetimeTicks",
		bonusSightRange:       "mFlatBubbleRadiusMod",
		percentSightRange:     "mPercentBubbleRadiusMod",
		MoveSpeed:             "mMoveSpeed",
		size:                  "mSkinScaleCoef",
		pathingRadiusMod:      "mPathfindingRadiusMod",
		Level:                 "mLevelRef",
		MonsterKills:          "mNumNeutralMinionsKilled",
		targetable:            "mIsTargetable",
		targetableBy:          "mIsTargetableToTeamFlags",
	}
	for prefix, costs := range map[string][]*Field{"ManaCost_": SpellCosts, "ManaCost_Ex": extraSpellCosts} {
		for slot, f := range costs {
			names[f] = prefix + strconv.Itoa(slot)
		}
	}
	return names
})
