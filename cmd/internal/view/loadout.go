package view

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// SummonerNames are a champion's summoner spells in words, such as Flash.
func SummonerNames(spells []match.SummonerSpell) (named []string) {
	const prefix = "summoner"
	for _, spell := range spells {
		name := cmp.Or(encode.Plain(spell.Name), fmt.Sprintf("%#x", spell.Hash))
		if len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
			name = cmp.Or(summonerSpells[strings.ToLower(name[len(prefix):])], name[len(prefix):])
		}
		named = append(named, name)
	}
	return named
}

// summonerSpells are those that players know by another name than the game's files do.
var summonerSpells = map[string]string{"dot": "Ignite", "haste": "Ghost", "boost": "Cleanse", "mana": "Clarity", "odingarrison": "Garrison"}

// HeldNames are the items of an inventory in words, the trinket last.
func HeldNames(inventory *match.Inventory) (named []string) {
	for _, stack := range inventory.Slots {
		if stack.Count > 0 {
			named = append(named, times(ItemName(stack.Item), stack.Count))
		}
	}
	return named
}

// addLoadout adds a champion's items and summoner spells.
func addLoadout(r *record.Record, s *score) {
	slots := s.inventory.Slots[:match.TrinketSlot]
	switch {
	case !s.inventory.Known:
		r.Null("items")
	case r.Format() == render.JSON:
		r.Array("items")
		for _, stack := range slots {
			r.ID("", stack.ID)
		}
		r.Close()
	default:
		var ids []string
		for _, stack := range slots {
			ids = append(ids, strconv.FormatUint(uint64(stack.ID), 10))
		}
		r.Texts("items", ids)
	}
	if s.inventory.Known {
		r.ID("trinket", s.inventory.Slots[match.TrinketSlot].ID).Mark("itemsPartial", s.inventory.Partial)
	} else {
		r.Null("trinket")
	}
	switch {
	case s.summoners == nil:
		r.Null("summonerSpells")
	case r.Format() == render.JSON:
		r.Array("summonerSpells")
		for _, spell := range s.summoners {
			addNamed(r, "", spell.Hash, spell.Name)
		}
		r.Close()
	default:
		r.Texts("summonerSpells", SummonerNames(s.summoners))
	}
}

// loadoutGrid has a row for each champion, unless nothing is known of any. It adds its note to the sheet.
func (b *Scoreboard) loadoutGrid(all []score, sheet *ScoreSheet) *render.Grid {
	g, known := &render.Grid{Columns: []render.Column{left("SIDE"), left("CHAMPION"), left("SUMMONER SPELLS"), left("ITEMS")}}, false
	for i := range all {
		s, items := &all[i], nothing
		if !s.attributed() {
			continue
		}
		held := HeldNames(&s.inventory)
		if known = known || len(held) > 0 || s.summoners != nil; s.inventory.Known {
			if items = cmp.Or(strings.Join(held, ", "), "none"); s.inventory.Partial {
				items += " (last seen)"
				sheet.note(LastSeenNote)
			}
		}
		ink := b.palette.Side(s.unit.Side)
		g.Add(ink.Paint(cmp.Or(tables.SideName(s.unit.Side), nothing)), ink.Paint(s.name()), cmp.Or(strings.Join(SummonerNames(s.summoners), ", "), nothing), items)
	}
	if !known {
		return &render.Grid{}
	}
	return g
}
