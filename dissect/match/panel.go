package match

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// A Figure is a number that a client shows.
type Figure struct {
	Number float32
	Basis  Basis
}

// A Basis is what a Figure rests on.
type Basis uint8

const (
	// NotKnown is for what the capture cannot tell: the client's own figure before the first
	// batch, one that the build's table does not name, or one that it lacks or holds unreadably.
	NotKnown Basis = iota
	// NeverSent figures read 0, or are worked out from one that does.
	NeverSent
	Sent
)

// A Panel is what a client shows for a champion. Percentages run to 100.
type Panel struct {
	Health, MaxHealth, Resource, MaxResource Figure
	Level, SpellPoints, Gold                 Figure
	AbilityPower, Armor, MagicResist         Figure
	// AttackSpeedMod multiplies the champion's own attack speed, and BonusAttackDamage adds to its own damage.
	MoveSpeed, AttackSpeedMod, BonusAttackDamage      Figure
	CooldownReduction, LifeSteal, SpellVamp, Tenacity Figure
	FlatArmorPen, PercentArmorPen                     Figure
	FlatMagicPen, PercentMagicPen                     Figure
	SpellCosts                                        [4]Figure
	// PassiveLeft is the seconds until the passive is ready, out of PassiveTotal.
	PassiveLeft, PassiveTotal Figure
	// Castable names the spell slots and summoner spells that can be cast. It is nil if that is not known.
	Castable []string
	Shields  Shields
	// ResourceKind is "" while it is the champion's own.
	ResourceKind string
	LevelCap     int
}

// Panel is what a client shows for the unit, a champion, at a moment.
func (u *Entity) Panel(now Moment) *Panel {
	r := panelReader{rows: u.Values(), zeroes: u.Whole() && u.HasBatch()}
	p := &Panel{
		Health: r.figure(tables.Health), MaxHealth: r.figure(tables.MaxHealth),
		Resource: r.figure(tables.Resource), MaxResource: r.figure(tables.MaxResource),
		Level: r.of(u.Level), SpellPoints: r.of(u.SpellPoints), Gold: r.figure(tables.Gold),
		AbilityPower: r.figure(tables.AbilityPower), Armor: r.figure(tables.Armor), MagicResist: r.figure(tables.MagicResist),
		MoveSpeed: r.figure(tables.MoveSpeed), AttackSpeedMod: r.figure(tables.AttackSpeedMod),
		BonusAttackDamage: r.figure(tables.BonusAttackDamage), CooldownReduction: r.percent(tables.CooldownMod),
		LifeSteal: r.percent(tables.LifeSteal), SpellVamp: r.percent(tables.SpellVamp), Tenacity: r.percent(tables.Tenacity),
		FlatArmorPen: r.figure(tables.FlatArmorPen), PercentArmorPen: r.penetration(tables.PercentArmorPen, tables.PercentBonusArmorPen),
		FlatMagicPen: r.figure(tables.FlatMagicPen), PercentMagicPen: r.penetration(tables.PercentMagicPen, tables.PercentBonusMagicPen),
		PassiveLeft: r.figure(tables.PassiveCooldownEnd), PassiveTotal: r.figure(tables.PassiveCooldownTotal),
		Shields: u.Shields, LevelCap: builds.UsualLevelCap,
	}
	// The panel shows the modifier's size, whatever its sign.
	p.CooldownReduction.Number = float32(math.Abs(float64(p.CooldownReduction.Number)))
	if p.PassiveLeft.Basis == Sent {
		p.PassiveLeft.Number = float32(toMillisecond(max(float64(p.PassiveLeft.Number)-now.Seconds, 0)))
	}
	for slot, cost := range tables.SpellCosts {
		p.SpellCosts[slot] = r.figure(cost)
	}
	if r.figure(tables.CastableSlots).Basis != NotKnown {
		p.Castable = appendNamedBits([]string{}, u.Replicated(tables.CastableSlots).Bits, tables.SlotNames)
		p.Castable = appendNamedBits(p.Castable, u.Replicated(tables.CastableSummoners).Bits, tables.SummonerSlotNames)
	}
	if u.LevelCap.Bits != 0 {
		p.LevelCap = int(u.LevelCap.Bits)
	}
	if u.ResourceKind.Known() {
		// A client takes a kind that it does not know as none.
		if p.ResourceKind = u.ResourceKind.Value().Label(); p.ResourceKind == "" {
			p.ResourceKind = "none"
		}
	}
	return p
}

type panelReader struct {
	rows []Row
	// zeroes says that what has not come reads 0.
	zeroes bool
}

func (r *panelReader) of(reading Reading) Figure {
	switch {
	case reading.Known():
		return Figure{float32(reading.Number()), Sent}
	case r.zeroes:
		return Figure{Basis: NeverSent}
	}
	return Figure{}
}

func (r *panelReader) row(field *tables.Field) int {
	return slices.IndexFunc(r.rows, func(row Row) bool { return row.Field == field })
}

func (r *panelReader) figure(field *tables.Field) Figure {
	if i := r.row(field); i >= 0 && !r.rows[i].Unreadable {
		return r.of(r.rows[i].Reading)
	}
	return Figure{}
}

func (r *panelReader) percent(field *tables.Field) Figure {
	f := r.figure(field)
	return Figure{toPercent(float64(f.Number)), f.Basis}
}

// toPercent rounds away the noise of a float32, so that 0.1 is 10 and not 10.000001.
func toPercent(fraction float64) float32 { return float32(math.Round(fraction*1e6)/1e4 + 0) }

// penetration is 200 percent less both shares left standing.
func (r *panelReader) penetration(share, furtherShare *tables.Field) Figure {
	first, further := r.figure(share), r.figure(furtherShare)
	if r.row(furtherShare) < 0 {
		// Older builds have only the one.
		further = Figure{1, first.Basis}
	}
	if min(first.Basis, further.Basis) == NotKnown {
		return Figure{}
	}
	return Figure{toPercent(2 - float64(first.Number) - float64(further.Number)), min(first.Basis, further.Basis)}
}

func appendNamedBits(named []string, set uint32, names []string) []string {
	for bit, name := range names {
		if set>>bit&1 != 0 && name != "" {
			named = append(named, name)
		}
	}
	return named
}
