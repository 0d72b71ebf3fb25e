package match

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// Panels follows all that [Entity.Panel] needs.
var Panels = NewPart(func(m *Model) {
	m.Use(Values, Levels, Shielding)
	changed, capped := m.On("ResourceKindChanged"), m.On("LevelCap")
	kind, levelCap := changed.Field("kind"), capped.Field("cap")
	changed.Update(func(e *Event, u *Entity) { overrides.Of(u).resourceKind = readingOf(e.Field(kind).Node, m.now) })
	capped.Update(func(e *Event, u *Entity) { overrides.Of(u).levelCap = readingOf(e.Field(levelCap).Node, m.now) })
})

// overrides are what messages have put in place of a champion's own resource and the usual level cap.
var overrides = NewPerUnit[struct{ resourceKind, levelCap Reading }]()

// A Figure is a number that a client shows.
type Figure struct {
	Number float32
	Basis  Basis
}

// A Basis is what a Figure rests on.
type Basis uint8

const (
	// NotKnown is for what the capture cannot tell: the client's own figure before the first
	// batch, one that the build's table does not name, one that it lacks or holds unreadably,
	// or one that was never sent and is not known to read 0.
	NotKnown Basis = iota
	// NeverSent figures read 0.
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
		Level: figureOf(u.Level()), SpellPoints: figureOf(u.SpellPoints()), Gold: r.figure(tables.Gold),
		AbilityPower: r.sumOrZero(tables.AbilityPower, tables.BonusAbilityPower), Armor: r.sumOrZero(tables.Armor), MagicResist: r.sumOrZero(tables.MagicResist),
		MoveSpeed: r.sumOrZero(tables.MoveSpeed), AttackSpeedMod: r.figure(tables.AttackSpeedMod),
		BonusAttackDamage: r.figure(tables.BonusAttackDamage), CooldownReduction: r.percent(tables.CooldownMod),
		LifeSteal: r.percent(tables.LifeSteal), SpellVamp: r.percent(tables.SpellVamp), Tenacity: r.percent(tables.Tenacity),
		FlatArmorPen: r.figure(tables.FlatArmorPen), PercentArmorPen: r.penetration(tables.PercentArmorPen, tables.PercentBonusArmorPen),
		FlatMagicPen: r.figure(tables.FlatMagicPen), PercentMagicPen: r.penetration(tables.PercentMagicPen, tables.PercentBonusMagicPen),
		PassiveLeft: r.figure(tables.PassiveCooldownEnd), PassiveTotal: r.figure(tables.PassiveCooldownTotal),
		Shields: u.Shields(), LevelCap: builds.UsualLevelCap,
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
		p.Castable = appendSlots([]string{}, u.Replicated(tables.CastableSlots).Bits, u.conn.SlotNames())
		p.Castable = appendSlots(p.Castable, u.Replicated(tables.CastableSummoners).Bits&summonerBits, tables.SummonerSlotNames)
	}
	override := overrides.Of(u)
	if override.levelCap.Bits != 0 {
		p.LevelCap = int(override.levelCap.Bits)
	}
	if override.resourceKind.Known() {
		// A client takes a kind that it does not know as none.
		if p.ResourceKind = override.resourceKind.Value().Label(); p.ResourceKind == "" {
			p.ResourceKind = "none"
		}
	}
	return p
}

type panelReader struct {
	rows []Row
	// zeroes says that a batch has come, and that what the capture lacks was never sent.
	zeroes bool
}

func figureOf(reading Reading) Figure {
	if !reading.Known() {
		return Figure{}
	}
	return Figure{float32(reading.Number()), Sent}
}

func (r *panelReader) row(field *tables.Field) int {
	return slices.IndexFunc(r.rows, func(row Row) bool { return row.Field == field })
}

func (r *panelReader) figure(field *tables.Field) Figure {
	if i := r.row(field); i >= 0 && !r.rows[i].Unreadable {
		return figureOf(r.rows[i].Reading)
	}
	return Figure{}
}

// sumOrZero is for the few figures that a client shows as 0 while no batch has carried them.
func (r *panelReader) sumOrZero(fields ...*tables.Field) (sum Figure) {
	for _, field := range fields {
		switch i := r.row(field); {
		case i < 0 || r.rows[i].Unreadable || !r.rows[i].Known() && !r.zeroes:
			return Figure{}
		case r.rows[i].Known():
			sum = Figure{sum.Number + float32(r.rows[i].Number()), Sent}
		default:
			sum.Basis = max(sum.Basis, NeverSent)
		}
	}
	return sum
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
	return Figure{toPercent(2 - float64(first.Number) - float64(further.Number)), Sent}
}

// summonerBits are those of castableSummoners that stand for a spell.
const summonerBits = 0b110000

func appendSlots(named []string, set uint32, names tables.SlotNames) []string {
	for slot := range 32 {
		if set>>slot&1 != 0 && !slices.Contains(named, names.Name(slot)) {
			named = append(named, names.Name(slot))
		}
	}
	return named
}
