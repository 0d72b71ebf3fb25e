package match

import (
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// counts are the tallies that the packets add up to for a champion, in the order of countedTallies.
type counts [len(countedTallies)]float64

// The places in counts. Each total of damage is followed by its damageKinds.
const (
	countKills = iota
	countDeaths
	countAssists
	countTurrets
	countDealt
	countToChampions = countDealt + 4
	countTaken       = countToChampions + 4
)

var countedTallies = [...]string{
	"championKills", "deaths", "assists", "turretsDestroyed",
	"totalDamageDealt", "physicalDamageDealt", "magicDamageDealt", "trueDamageDealt",
	"totalDamageToChampions", "physicalDamageToChampions", "magicDamageToChampions", "trueDamageToChampions",
	"totalDamageTaken", "physicalDamageTaken", "magicDamageTaken", "trueDamageTaken",
}

type matchCounts struct {
	byUnit map[uint32]*counts
	// killsWithoutAssists are those of which no message has said who assisted.
	killsWithoutAssists int
}

var allCounts = NewPerMatch[matchCounts]()

func (m *Model) counts() *matchCounts { return allCounts.Of(m) }

func (m *Model) count(u *dissect.Unit, place int, amount float64) {
	if !mayBeChampion(u) {
		return
	}
	all := m.counts()
	if all.byUnit[u.ID] == nil {
		if len(all.byUnit) >= maxChampions {
			return
		}
		if all.byUnit == nil {
			all.byUnit = map[uint32]*counts{}
		}
		all.byUnit[u.ID] = new(counts)
	}
	all.byUnit[u.ID][place] += amount
}

// countsSoFar copies the counts of one champion, or for id 0 those of all.
func (m *Model) countsSoFar(id uint32) map[uint32]counts {
	copied := map[uint32]counts{}
	for of, c := range m.counts().byUnit {
		if id == 0 || id == of {
			copied[of] = *c
		}
	}
	return copied
}

// counted is a tally at the moment shown: the last ChampionStats and all since, or else all since the start.
func (m *Model) counted(u *Entity, field *tables.Field) (number float64, known bool) {
	place := slices.Index(countedTallies[:], field.Name)
	if place < 0 || place == countAssists && m.counts().killsWithoutAssists > 0 {
		return 0, false
	}
	holdsAll := func(since int) bool { return m.holdsAll(since, toEveryone, u.Unit, clientEvent, championDied) }
	if c := m.counts().byUnit[u.ID]; c != nil {
		number = c[place]
	}
	if place >= countDealt {
		holdsAll = func(since int) bool { return m.holdsAll(since, toOwner, u.Unit, damageMessage) }
		if c, total := m.counts().byUnit[u.ID], place-(place-countDealt)%4; c != nil && place != total && c[total] > 0 && c[total+1]+c[total+2]+c[total+3] == 0 {
			// The build states no kinds of damage.
			return 0, false
		}
	}
	if t := u.Tallies(); m.stated(t, field).Known() {
		return t.Reading(field).Number() + number - t.counted[u.ID][place], holdsAll(t.applied)
	}
	return number, holdsAll(0)
}
