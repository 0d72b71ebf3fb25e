package match_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// withoutStats plays a recorded match to a model, and gives its ChampionStats to a check in the model's place.
func withoutStats(t *testing.T, m *match.Model, d *dissect.Dissector, path string, check func(*match.Event)) (conn *dissect.Connection) {
	t.Helper()
	d.Messages = m.Messages()
	match.Follow(d, func(e *match.Event) error {
		if conn = e.Conn; e.Type == builds.ChampionStats {
			check(e)
		} else {
			m.Apply(e)
		}
		return nil
	})
	if _, err := d.Read(t.Context(), dissect.File(path)); err != nil {
		t.Fatal(err)
	}
	m.Finish()
	return conn
}

func championsOnly(u *dissect.Unit) bool { return u.Kind == tables.Champion }

func wantTally(t *testing.T, m *match.Model, u *match.Entity, name string, want, within float64) {
	t.Helper()
	if got := m.Score(u).Reading(tables.Tally(name)); !got.Known() || math.Abs(got.Number()-want) > within {
		t.Errorf("at %v s, %s has %s %v (known: %v), not %v", m.Now().Seconds, u, name, got.Number(), got.Known(), want)
	}
}

func TestPacketsGiveTheResultOfRiots38Replay(t *testing.T) {
	m := match.NewModel(match.Scores)
	m.Keep = championsOnly
	conn := withoutStats(t, m, new(dissect.Dissector), dt.Shared(t, "captures/riot-3.8.rofl"), func(*match.Event) {})
	result := conn.Source.Result
	// The model must not take a figure from the result that it is checked against.
	conn.Source.Result = nil
	expect(t, "winner", m.Winner(), result.Winner)
	checked, fromStructures := 0, 0.0
	for _, u := range m.Units() {
		gold, _ := u.GoldBySource()
		fromStructures += gold[match.FromStructures]
		for _, player := range result.Players {
			if player.Champion != u.Name || player.Side != u.Side {
				continue
			}
			checked++
			for _, name := range []string{"championKills", "deaths", "assists", "turretsDestroyed", "item0", "item1", "item2", "item3", "item4", "item5"} {
				wantTally(t, m, u, name, player.Tallies[name], 0)
			}
			wantTally(t, m, u, "totalDamageToChampions", player.Tallies["totalDamageToChampions"], 2)
		}
	}
	expect(t, "champions", checked, 10)
	expect(t, "gold from five turrets for five champions each", fromStructures, 5*5*150)
}

func TestCountsAgreeWithEveryChampionStats(t *testing.T) {
	c := dt.CaseNamed(t, "riot-4.13-5v5")
	key, err := dissect.ParseKey(c.Keys[0])
	if err != nil {
		t.Fatal(err)
	}
	m, multikills, checked := match.NewModel(match.Scores), map[string]float64{}, 0
	m.Keep = championsOnly
	match.OnEvent(m, func(k *match.Kill) { multikills[fmt.Sprint(k.Unit.ID, k.Multikill)]++ })
	withoutStats(t, m, &dissect.Dissector{Keys: []dissect.Key{key}}, c.File, func(e *match.Event) {
		stated := map[string]float64{}
		for v := range e.Tallies().Items() {
			stated[v.Name] = v.Number()
		}
		for _, u := range m.Units() {
			if u.ID != e.Unit.ID {
				continue
			}
			checked++
			for _, name := range []string{"championKills", "deaths", "assists", "turretsDestroyed"} {
				wantTally(t, m, u, name, stated[name], 0)
			}
			for _, kind := range []string{"total", "physical", "magic", "true"} {
				for _, way := range []string{"DamageDealt", "DamageToChampions", "DamageTaken"} {
					wantTally(t, m, u, kind+way, stated[kind+way], 2)
				}
			}
			expect(t, "double kills", multikills[fmt.Sprint(u.ID, 2)], stated["doubleKills"])
			expect(t, "triple kills", multikills[fmt.Sprint(u.ID, 3)], stated["tripleKills"])
		}
	})
	expect(t, "ChampionStats", checked, 210)
}
