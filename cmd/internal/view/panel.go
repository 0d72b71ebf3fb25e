package view

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// A namedFigure is a figure of a panel under its name in JSON and CSV.
type namedFigure struct {
	name string
	match.Figure
}

func namedFigures(p *match.Panel) []namedFigure {
	return []namedFigure{
		{"health", p.Health}, {"maxHealth", p.MaxHealth}, {"resource", p.Resource}, {"maxResource", p.MaxResource},
		{"level", p.Level}, {"spellPoints", p.SpellPoints}, {"gold", p.Gold},
		{"abilityPower", p.AbilityPower}, {"armor", p.Armor}, {"magicResist", p.MagicResist}, {"moveSpeed", p.MoveSpeed},
		{"attackSpeedMod", p.AttackSpeedMod}, {"bonusAttackDamage", p.BonusAttackDamage}, {"cooldownReduction", p.CooldownReduction},
		{"lifeSteal", p.LifeSteal}, {"spellVamp", p.SpellVamp}, {"tenacity", p.Tenacity},
		{"flatArmorPen", p.FlatArmorPen}, {"percentArmorPen", p.PercentArmorPen}, {"flatMagicPen", p.FlatMagicPen}, {"percentMagicPen", p.PercentMagicPen},
		{"spellCost0", p.SpellCosts[0]}, {"spellCost1", p.SpellCosts[1]}, {"spellCost2", p.SpellCosts[2]}, {"spellCost3", p.SpellCosts[3]},
		{"passiveLeft", p.PassiveLeft}, {"passiveTotal", p.PassiveTotal},
	}
}

func addFigure(o *record.Record, name string, f match.Figure) *record.Record {
	if f.Basis == match.NotKnown {
		return o.Null(name)
	}
	return o.Float(name, f.Number)
}

func namedShields(s match.Shields) []namedFigure {
	sent := func(amount float32) match.Figure { return match.Figure{Number: amount, Basis: match.Sent} }
	return []namedFigure{{"physical", sent(s.Physical)}, {"magical", sent(s.Magical)}, {"either", sent(s.Either)}}
}

func addPanel(o *record.Record, p *match.Panel) {
	var neverSent []string
	o.Open("panel")
	for _, f := range namedFigures(p) {
		if addFigure(o, f.name, f.Figure); f.Basis == match.NeverSent {
			neverSent = append(neverSent, f.name)
		}
	}
	if p.Castable == nil {
		o.Null("castable")
	} else {
		o.Texts("castable", p.Castable)
	}
	addShields(o, p.Shields)
	o.Text("resourceKind", p.ResourceKind).Int("levelCap", p.LevelCap).Texts("neverSent", neverSent).Close()
}

func addShields(o *record.Record, s match.Shields) {
	o.Open("shields")
	for _, f := range namedShields(s) {
		o.Float(f.name, f.Number)
	}
	o.Close()
}

// writePanelRows writes a CSV row for each part of a panel. row begins one.
func writePanelRows(p *match.Panel, row func(name string) *record.Record) {
	notes := [...]string{match.NotKnown: "not known", match.NeverSent: "never sent", match.Sent: ""}
	for _, f := range namedFigures(p) {
		addFigure(row(f.name), "value", f.Figure).Text("note", notes[f.Basis]).End()
	}
	for _, f := range namedShields(p.Shields) {
		row("shields."+f.name).Float("value", f.Number).End()
	}
	row("castable").Text("value", strings.Join(p.Castable, " ")).End()
	row("resourceKind").Text("value", p.ResourceKind).End()
	row("levelCap").Int("value", p.LevelCap).End()
}

// neverSentMark follows a figure that the client shows from a 0 that it was never sent.
const neverSentMark = "*"

func figure(f match.Figure, decimals int, unit string) string {
	switch f.Basis {
	case match.NotKnown:
		return nothing
	case match.NeverSent:
		unit += neverSentMark
	}
	return rounded(float64(f.Number), decimals) + unit
}

type panelLine struct{ title, text string }

func panelLines(p *match.Panel) []panelLine {
	plain := func(f match.Figure) string { return figure(f, 0, "") }
	percent := func(f match.Figure) string { return figure(f, 1, "%") }
	var costs, shields []string
	for _, cost := range p.SpellCosts {
		costs = append(costs, plain(cost))
	}
	for _, shield := range namedShields(p.Shields) {
		if shield.Number != 0 {
			shields = append(shields, strings.TrimSuffix(plain(shield.Figure)+" "+shield.name, " either"))
		}
	}
	passive := "ready"
	if p.PassiveLeft.Basis == match.NotKnown {
		passive = nothing
	} else if p.PassiveLeft.Number != 0 {
		passive = figure(p.PassiveLeft, 1, "s") + " of " + figure(p.PassiveTotal, 1, "s")
	}
	return []panelLine{
		{"health", plain(p.Health) + " / " + plain(p.MaxHealth)},
		{"shields", cmp.Or(strings.Join(shields, ", "), "none")},
		{"resource", strings.TrimSpace(plain(p.Resource) + " / " + plain(p.MaxResource) + " " + p.ResourceKind)},
		{"level", plain(p.Level) + " of " + strconv.Itoa(p.LevelCap)},
		{"spell points", plain(p.SpellPoints)},
		{"gold", figure(match.Figure{Number: float32(math.Trunc(float64(p.Gold.Number))), Basis: p.Gold.Basis}, 0, "")},
		{"bonus attack damage", plain(p.BonusAttackDamage)},
		{"ability power", plain(p.AbilityPower)},
		{"armour", plain(p.Armor)},
		{"magic resistance", plain(p.MagicResist)},
		{"attack speed", figure(p.AttackSpeedMod, 3, "x")},
		{"move speed", plain(p.MoveSpeed)},
		{"cooldown reduction", percent(p.CooldownReduction)},
		{"life steal", percent(p.LifeSteal)},
		{"spell vamp", percent(p.SpellVamp)},
		{"tenacity", percent(p.Tenacity)},
		{"armour penetration", plain(p.FlatArmorPen) + " | " + percent(p.PercentArmorPen)},
		{"magic penetration", plain(p.FlatMagicPen) + " | " + percent(p.PercentMagicPen)},
		{"spell costs", strings.Join(costs, " ")},
		{"castable", castable(p.Castable)},
		{"passive", passive},
	}
}

// castable spells out the keys, and counts the item slots, which would make the column wide.
func castable(slots []string) string {
	if slots == nil {
		return nothing
	}
	keys := slices.DeleteFunc(slices.Clone(slots), func(name string) bool { return len(name) > 1 })
	if others := len(slots) - len(keys); others > 0 {
		keys = append(keys, "+"+strconv.Itoa(others))
	}
	return cmp.Or(strings.Join(keys, " "), "none")
}

// writePanels has the champions' panels side by side.
func (s *State) writePanels(m Match, champions []*match.Entity) {
	marked, units := false, unitsOf(champions, func(u *match.Entity) *dissect.Unit { return u.Unit })
	for some := range slices.Chunk(champions, perGrid) {
		g := &render.Grid{Columns: []render.Column{left("PANEL")}}
		for column, u := range some {
			g.Columns = append(g.Columns, left(s.palette.Side(u.Side).Paint(columnTitle(u.Unit, units))))
			for row, line := range slices.Insert(panelLines(u.Panel(m.Now())), 0, panelLine{"player", encode.Plain(u.Player)}) {
				if column == 0 {
					g.Add(line.title)
				}
				g.Rows[row] = append(g.Rows[row], cmp.Or(line.text, nothing))
				marked = marked || row > 0 && strings.Contains(line.text, neverSentMark)
			}
		}
		s.grid(g)
	}
	if marked {
		s.footnotes(neverSentMark + " never sent, so the client shows 0")
	}
}
