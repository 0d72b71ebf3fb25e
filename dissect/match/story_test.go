package match_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// send gives each client its copy of a message.
func send(name string, netID uint32, fields dt.Fields, to ...*dt.Client) {
	for _, c := range to {
		c.SendFields(builds.MustMessage(name), netID, fields)
	}
}

// told gives a text for each event of one type in a capture.
func told[T match.GameEvent](t *testing.T, c *dt.Client, describe func(T) string) (texts []string) {
	t.Helper()
	m := match.NewModel(match.Story)
	match.OnEvent(m, func(event T) { texts = append(texts, describe(event)) })
	fill(t, m, c)
	return texts
}

func kill(victim, killer uint32, to ...*dt.Client) {
	send("ClientEvent", victim, dt.Fields{"event": []byte("championDied"), "subject": dt.U32(killer), "gold": dt.F32(300)}, to...)
	send("ChampionDied", victim, dt.Fields{"killer": dt.U32(killer)}, to...)
}

func hit(source, target uint32, amount float32, to ...*dt.Client) {
	send("Damage", target, dt.Fields{"source": dt.U32(source), "target": dt.U32(target), "kind": []byte("magical"), "amount": dt.F32(amount)}, to...)
}

func describeKill(k *match.Kill) string {
	return fmt.Sprint(k.Victim.Name, " ", k.Gold.Number(), k.FirstBlood, k.Multikill, k.Assists != nil)
}

func TestEachKillComesOnce(t *testing.T) {
	const turret = 0x40000011
	blue, purple := duelists()
	blue.Turret(turret)
	send("ChampionDied", ezreal, dt.Fields{"killer": dt.U32(turret)}, blue, purple)
	for _, wait := range []time.Duration{5, 5, 20} {
		blue.Wait(wait * time.Second)
		kill(annie, ezreal, blue, purple)
	}
	blue.Wait(20 * time.Second)
	send("ChampionDied", ezreal, dt.Fields{"killer": dt.U32(annie)}, blue, purple)
	expect(t, "kills", told(t, blue, describeKill), []string{
		"Ezreal 0 false 0 true", "Annie 300 true 0 true", "Annie 300 false 2 true", "Annie 300 false 0 true", "Ezreal 0 false 0 false",
	})
}

func TestLateCaptureHasNoFirstBloodAndSaysSo(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1).Join("CLASSIC")
	c.Champion(ezreal, "Ezreal", "One", tables.Blue, c.PlayerID)
	c.Champion(annie, "Annie", "Two", tables.Purple, 9)
	c.Sync(600)
	kill(annie, ezreal, c)
	expect(t, "kills", told(t, c, describeKill), []string{"Annie 300 false 0 true"})

	m := match.NewModel(match.Scores)
	u := fill(t, m, c)[ezreal]
	expect(t, "kills are known", m.Score(u).Reading(tables.Tally("championKills")).Known(), false)
	expect(t, "limits", m.Limits(), []match.Limit{match.BeganLate, match.PlayersView})
}

func TestCaptureThatEndsWhileJoiningIsNotLate(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	c.Connect()
	m := match.NewModel(match.Scores)
	fill(t, m, c)
	expect(t, "it began late", slices.Contains(m.Limits(), match.BeganLate), false)
}

func TestClientThatLeavesAfterUntilSawAllBeforeIt(t *testing.T) {
	blue, purple := duelists()
	blue.Wait(5 * time.Second)
	blue.Sync(5)
	blue.Wait(5 * time.Second)
	blue.Sync(10)
	purple.Sync(10)
	m := match.NewModel(match.Scores)
	m.Until = match.Moment{Seconds: 7, Known: true}
	u := fill(t, m, blue)[annie]
	expect(t, "the items are partial", m.Inventory(u).Partial, false)
}

func TestShopping(t *testing.T) {
	blue, purple := duelists()
	step := func(name string, slot, item, count uint32) {
		send(name, ezreal, dt.Fields{"slot": dt.U32(slot), "item": dt.U32(item), "inSlot": dt.U32(count)}, blue, purple)
	}
	step("ItemAdded", 7, 2001, 1)
	step("ItemAdded", 0, 1036, 1)
	step("ItemAdded", 1, 2003, 1)
	step("ItemAdded", 1, 2003, 2)
	step("ItemUsed", 1, 0, 1)
	step("RemoveItemAnswer", 1, 0, 0)
	step("RemoveItemAnswer", 4, 0, 0)
	blue.Wait(time.Second)
	step("RemoveItemAnswer", 0, 0, 0)
	step("ItemAdded", 0, 3134, 1)
	send("InventorySnapshot", ezreal, dt.Fields{"items[0].item": dt.U32(1036), "items[0].inSlot": {1}}, blue, purple)
	send("SwapItemsAnswer", ezreal, dt.Fields{"toSlot": {5}}, blue, purple)
	expect(t, "events", told(t, blue, func(e *match.ItemEvent) string { return fmt.Sprint(e.Kind, " ", e.Item.ID, e.Parts) }), []string{
		"purchase 1036 []", "purchase 2003 []", "purchase 2003 []", "use 2003 []", "sale 2003 []",
		"purchase 3134 [{1036 Long Sword}]", "undo 3134 [{1036 Long Sword}]",
	})
	m := match.NewModel(match.Items)
	want := match.Inventory{Known: true}
	want.Slots[5] = match.Stack{Item: match.Item{ID: 1036, Name: "Long Sword"}, Count: 1}
	expect(t, "inventory", m.Inventory(fill(t, m, blue)[ezreal]), want)
}

func TestItemBoughtBeforeAGapIsNotNamedAfterIt(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1).Join("CLASSIC")
	c.Champion(ezreal, "Ezreal", "One", tables.Blue, c.PlayerID)
	c.Sync(0)
	step := func(name string, slot, item, count uint32) {
		c.Wait(3 * time.Second)
		send(name, ezreal, dt.Fields{"slot": dt.U32(slot), "item": dt.U32(item), "inSlot": dt.U32(count)}, c)
	}
	step("ItemAdded", 0, 2003, 1)
	c.Missed(func() {
		step("RemoveItemAnswer", 0, 0, 0)
		step("ItemAdded", 0, 2004, 1)
	})
	step("ItemAdded", 1, 2044, 1)
	step("ItemUsed", 0, 0, 0)
	step("ItemUsed", 1, 0, 1)
	c.Missed(func() { send("SwapItemsAnswer", ezreal, dt.Fields{"toSlot": {1}}, c) })
	step("ItemUsed", 1, 0, 0)
	expect(t, "events", told(t, c, func(e *match.ItemEvent) string { return fmt.Sprint(e.Kind, " ", e.Item.ID) }),
		[]string{"purchase 2003", "purchase 2044", "use 0", "use 2044", "use 0"})
}

func TestOtherEventsComeOnceAndInOrder(t *testing.T) {
	const turret, ward = 0x40000011, 0x40000012
	blue, purple := duelists()
	blue.Turret(turret)
	purple.Turret(turret)
	for _, message := range []struct {
		name   string
		netID  uint32
		fields dt.Fields
	}{
		{"ClientEvent", turret, dt.Fields{"event": []byte("turretDied"), "subject": dt.U32(annie)}},
		{"UnitDied", turret, dt.Fields{"killer": dt.U32(annie)}},
		{"SpawnUnit", ward, dt.Fields{"unit": dt.U32(ward), "owner": dt.U32(annie), "asset": []byte("SightWard")}},
		{"SpawnUnit", ward, dt.Fields{"unit": dt.U32(ward), "owner": dt.U32(annie), "asset": []byte("SightWard")}},
		{"UnitDied", ward, dt.Fields{"killer": dt.U32(ezreal)}},
		{"Paused", 0, nil},
		{"Resumed", 0, nil},
		{"PlayerDisconnected", 0, dt.Fields{"champion": dt.U32(annie)}},
		{"WorldEvent", 0, dt.Fields{"event": []byte("playerLeft"), "source": dt.U32(annie)}},
		{"SurrenderStatus", 0, dt.Fields{"result": []byte("notYet")}},
		{"SurrenderStatus", 0, dt.Fields{"result": []byte("agreed")}},
		{"GameEnded", 0, dt.Fields{"blueWon": {1}}},
	} {
		send(message.name, message.netID, message.fields, blue, purple)
	}
	expect(t, "kinds", told(t, blue, func(e match.GameEvent) string { return e.Common().Kind }),
		[]string{"turret", "ward", "wardKill", "pause", "resume", "disconnect", "surrender", "end"})
}

func TestScoreGoesOnFromTheLastChampionStats(t *testing.T) {
	blue, purple := duelists()
	figures := func(id uint32, clients ...int) (text string) {
		m := match.NewModel(match.Scores)
		if len(clients) > 0 {
			m.Clients = func(c *dissect.Connection) bool { return c.Number == clients[0] }
		}
		score := m.Score(fill(t, m, blue)[id])
		for _, name := range []string{"championKills", "totalDamageToChampions", "wardsPlaced", "turretsLost"} {
			if r := score.Reading(tables.Tally(name)); r.Known() {
				text += fmt.Sprint(r.Number(), " ")
			} else {
				text += "- "
			}
		}
		return text
	}
	hit(ezreal, annie, 40, blue, purple)
	kill(annie, ezreal, blue, purple)
	expect(t, "from the start", figures(ezreal), "1 40 - - ")
	expect(t, "to the enemy", figures(ezreal, 2), "1 - - - ")

	blue.Send(builds.ChampionStats, ezreal, dt.Tallies(tables.ClassicTallies, dt.Fields{
		"side": dt.U32(tables.Blue), "championKills": dt.U32(5), "totalDamageToChampions": dt.F32(1000),
	}))
	blue.Wait(20 * time.Second)
	hit(ezreal, annie, 7, blue, purple)
	kill(annie, ezreal, blue, purple)
	expect(t, "from ChampionStats", figures(ezreal), "6 1007 0 - ")

	blue.Missed(func() { hit(ezreal, annie, 7, blue) })
	hit(ezreal, annie, 8, blue)
	expect(t, "after a gap", figures(ezreal, 1), "5 1000 0 - ")
}

func TestTeamRewardCountsToTheStructure(t *testing.T) {
	const turret = 0x40000011
	blue, _ := duelists()
	blue.Turret(turret)
	reward := func(amount float32) { blue.Send(builds.GoldGained, annie, dt.U32(annie), dt.U32(0), dt.F32(amount)) }
	reward(70)
	blue.Wait(time.Second)
	reward(150)
	send("UnitDied", turret, nil, blue)
	reward(2)
	gold, _ := fill(t, newModel(), blue)[annie].GoldBySource()
	expect(t, "from structures", gold[match.FromStructures], 150)
}

func TestHitsShowWhoseCaptureItIs(t *testing.T) {
	const minion = 0x40000010
	c := dt.New().Client("4.20.0.315", 1).Join("CLASSIC")
	c.Champion(ezreal, "Ezreal", "One", tables.Blue, 8)
	c.Champion(annie, "Annie", "Two", tables.Purple, 9)
	c.Sync(0)
	c.Minion(minion)
	hit(annie, ezreal, 30, c)
	hit(minion, ezreal, 5, c)
	m := match.NewModel(match.Combat)
	units := fill(t, m, c)
	own, whole := m.Exchanges(units[ezreal])
	_, enemyWhole := m.Exchanges(units[annie])
	expect(t, "whole", []bool{whole, enemyWhole}, []bool{true, false})
	expect(t, "taken", fmt.Sprint(own[0].Opponent.Name, own[0].Taken, own[1].Kind, own[1].Taken.Total()), "Annie{0 30 0 0} minion 5")
}

func TestSaleThatWasAskedForIsNoPart(t *testing.T) {
	blue, _ := duelists()
	step := func(name string, item uint32) {
		count := map[bool]uint32{true: 1}[name == "ItemAdded"]
		send(name, ezreal, dt.Fields{"slot": dt.U32(0), "item": dt.U32(item), "inSlot": dt.U32(count)}, blue)
	}
	step("ItemAdded", 1001)
	blue.Wait(5 * time.Second)
	step("RemoveItem", 0)
	step("BuyItem", 1036)
	step("RemoveItemAnswer", 0)
	step("ItemAdded", 1036)
	blue.Wait(5 * time.Second)
	step("BuyItem", 3134)
	step("RemoveItem", 0)
	step("RemoveItemAnswer", 0)
	step("ItemAdded", 3134)
	step("RemoveItemAnswer", 0)
	expect(t, "events", told(t, blue, func(e *match.ItemEvent) string { return fmt.Sprint(e.Kind, " ", e.Item.ID, len(e.Parts)) }),
		[]string{"purchase 1001 0", "sale 1001 0", "purchase 1036 0", "purchase 3134 1", "sale 3134 0"})
}

func TestMonstersOfBothRiftsComeOnce(t *testing.T) {
	blue, purple := duelists()
	for i, asset := range []string{"Worm", "SRU_Baron", "SRU_Dragon", "SRU_Blue", "SRU_BlueMini", "SRU_Red"} {
		id := 0x40000100 + uint32(i)
		send("CreateNeutral", id, dt.Fields{"unit": dt.U32(id), "asset": []byte(asset)}, blue, purple)
		send("UnitDied", id, dt.Fields{"killer": dt.U32(annie)}, blue, purple)
		if i < 2 {
			send("WorldEvent", 0, dt.Fields{"event": []byte("baronKilled"), "source": dt.U32(annie), "subject": dt.U32(id)}, blue, purple)
		}
	}
	// A baron that dies out of sight is only announced.
	send("WorldEvent", 0, dt.Fields{"event": []byte("baronKilled"), "source": dt.U32(ezreal), "subject": dt.U32(0x40000200)}, blue, purple)
	expect(t, "monsters", told(t, blue, func(o *match.Objective) string { return o.Unit.Name + " " + o.Monster }),
		[]string{"Annie baron", "Annie baron", "Annie dragon", "Annie blue buff", "Annie red buff", "Ezreal baron"})
}

func TestServersOwnLineLosesItsColours(t *testing.T) {
	blue, _ := duelists()
	send("SystemMessage", 0, dt.Fields{"text": []byte(`<font size="20" color ="#00D90E"><b>[INFO]</b><font color ="#AFBF00">: try .spawn <name>`)}, blue)
	expect(t, "lines", told(t, blue, func(c *match.Chat) string { return c.Text }), []string{"[INFO]: try .spawn <name>"})
}
