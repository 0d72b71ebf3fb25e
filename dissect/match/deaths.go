package match

import (
	"slices"
	"strings"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// A Kill is a champion's death. Its Unit is the killer, which may be a turret or a minion.
type Kill struct {
	Occasion
	Victim *dissect.Unit
	// Assists is nil, and not just empty, if the capture does not tell who assisted.
	Assists []*dissect.Unit
	// Gold is the bounty, if the server states it.
	Gold       Reading
	FirstBlood bool
	// Multikill is 2 for a double kill, 3 for a triple kill and so on, and otherwise 0.
	Multikill int
	// Shutdown says that the server announced the end of the victim's killing spree.
	Shutdown bool
}

// An Objective is the fall of a turret, an inhibitor or a nexus, or the death of a monster that teams fight over.
type Objective struct {
	Occasion
	Victim *dissect.Unit
	// Monster is what players call the victim, such as "dragon", for the Kind "monster".
	Monster string
	// Assists is nil unless the server lists them.
	Assists []*dissect.Unit

	unixNano int64
}

// Deaths emits [Kill] and [Objective], and counts kills, deaths and assists for [Model.Score].
var Deaths = NewPart(func(m *Model) {
	d := &deathLog{model: m, kills: map[uint32]*toldKill{}, streaks: map[uint32]streak{}, objectives: map[uint32]*Objective{}}

	announced := m.On("ClientEvent", "WorldEvent")
	event, subject, gold, assists := announced.Field("event"), announced.Field("subject"), announced.Field("gold"), announced.Field("assists")
	source := m.On("WorldEvent").Field("source")
	announced.Do(func(e *Event) {
		first, second, name := e.Unit, e.Field(subject).Unit(), e.Field(event).Label()
		if e.Type != clientEvent {
			first = e.Field(source).Unit()
		}
		switch {
		case name == "championDied":
			d.championDied(e, first, second, e.Field(gold), e.Field(assists))
		case strings.HasSuffix(name, "Died") && slices.Contains(structureKinds, strings.TrimSuffix(name, "Died")):
			d.fell(e, strings.TrimSuffix(name, "Died"), "", first, second, d.unitsIn(e.Field(assists)))
		case epicMonsters[name] != "":
			d.fell(e, "monster", epicMonsters[name], second, first, d.unitsIn(e.Field(assists)))
		default:
			d.announce(name, second)
		}
	})

	killer := m.On("ChampionDied", "BuildingDied", "UnitDied", "UnitDiedOnMap").Field("killer")
	m.On("ChampionDied").Do(func(e *Event) { d.championDied(e, e.Unit, e.Field(killer).Unit(), e.Find(gold), e.Find(assists)) })
	m.On("BuildingDied").WithCopies().Do(func(e *Event) {
		object, _ := tables.MapObjectByID(e.NetID)
		if kind := object.Name[strings.LastIndex(object.Name, " ")+1:]; slices.Contains(structureKinds, kind) {
			d.fell(e, kind, "", e.Unit, e.Field(killer).Unit(), nil)
		}
	})
	m.On("UnitDied", "UnitDiedOnMap").WithCopies().Do(func(e *Event) {
		if e.Unit.Kind == tables.Turret {
			d.fell(e, "turret", "", e.Unit, e.Field(killer).Unit(), nil)
		} else if monster := tables.MonsterName(e.Unit.Name); monster != "" && killedByAnother(e.Unit, e.Field(killer).Unit()) {
			d.fell(e, "monster", monster, e.Unit, e.Field(killer).Unit(), nil)
		}
	})
})

var (
	clientEvent, championDied = builds.MustMessage("ClientEvent"), builds.MustMessage("ChampionDied")

	structureKinds = []string{"turret", "inhibitor", "nexus"}
	epicMonsters   = map[string]string{
		"dragonKilled": "dragon", "dragonKilledWatched": "dragon", "baronKilled": "baron", "baronKilledWatched": "baron",
		"spiderKilled": "Vilemaw", "spiderKilledWatched": "Vilemaw",
	}
	// multikills begin the names of the events for two kills and more.
	multikills = []string{"doubleKill", "tripleKill", "quadraKill", "pentaKill", "unrealKill"}
)

const (
	// detailsFollow is how long a death waits for the other messages that tell of it. They take some 10 ms.
	detailsFollow = 50 * time.Millisecond
	// deadAtLeast is less than any inhibitor or monster stays dead, so that a second report within it is of the same death.
	deadAtLeast = 10 * time.Second
	// A kill adds to a multikill if it comes within so many seconds of the last. The fifth has longer.
	multikillWithin, pentaKillWithin = 10, 30
)

// killedByAnother is false for a unit that expires, and for the second UnitDied that 3.8 sends.
func killedByAnother(victim, killer *dissect.Unit) bool {
	return killer != nil && killer.ID != 0 && killer.ID != victim.ID
}

// A deathLog makes one event of the several messages that tell of a death. Its maps are by a unit's id.
type deathLog struct {
	model      *Model
	kills      map[uint32]*toldKill
	streaks    map[uint32]streak
	objectives map[uint32]*Objective
	bloodShed  bool
}

type toldKill struct {
	*Kill
	unixNano int64
	// by are the kinds of message that have told of it.
	by []*builds.Message
}

// A streak is a champion's latest kills in quick succession.
type streak struct {
	kills int
	last  float64
}

func (d *deathLog) unitsIn(list dissect.Value) []*dissect.Unit {
	if !list.Exists() {
		return nil
	}
	named := []*dissect.Unit{}
	for item := range list.Items() {
		if u := d.model.bestKnown(item.Unit()); u != nil {
			named = append(named, u)
		}
	}
	return named
}

func (d *deathLog) championDied(e *Event, victim, killer *dissect.Unit, gold, assists dissect.Value) {
	m := d.model
	if victim = m.bestKnown(victim); victim == nil || e.KeyFrame {
		return
	}
	k := d.kills[victim.ID]
	if k == nil || slices.Contains(k.by, e.Type) || e.Conn.Apart(e.UnixNano, k.unixNano) > copiesWithin {
		k = &toldKill{Kill: d.newKill(victim, killer), unixNano: e.UnixNano}
		d.kills[victim.ID] = k
		m.emitAfter(detailsFollow, k.Kill)
		m.countsChanged(victim, k.Unit)
	}
	if k.by = append(k.by, e.Type); !gold.Exists() || k.Gold.Known() {
		return
	}
	if k.Assists == nil {
		m.counts().killsWithoutAssists--
	}
	k.Gold, k.Assists = readingOf(gold.Node, k.Clock), d.unitsIn(assists)
	for _, helper := range k.Assists {
		m.count(helper, countAssists, 1)
	}
	m.countsChanged(k.Assists...)
}

func (d *deathLog) newKill(victim, killer *dissect.Unit) *Kill {
	m := d.model
	k := &Kill{Occasion: m.occasion("kill", killer), Victim: victim}
	k.At = m.PositionOf(victim)
	if m.count(victim, countDeaths, 1); k.Unit == nil || k.Unit.Kind != tables.Champion || k.Unit.ID == victim.ID {
		// An execution is nobody's kill.
		k.Assists = []*dissect.Unit{}
		return k
	}
	m.count(k.Unit, countKills, 1)
	m.counts().killsWithoutAssists++
	k.FirstBlood, d.bloodShed = !d.bloodShed && m.holdsAll(0, toEveryone, nil, championDied), true

	// LeagueSandbox announces no multikills, so the game's rule stands in until an announcement comes.
	s, within := d.streaks[k.Unit.ID], float64(multikillWithin)
	if s.kills == 4 {
		within = pentaKillWithin
	}
	if !m.now.Known || m.now.Seconds-s.last > within {
		s.kills = 0
	}
	if d.streaks[k.Unit.ID] = (streak{s.kills + 1, m.now.Seconds}); s.kills > 0 {
		k.Multikill = s.kills + 1
	}
	return k
}

// announce takes the event that follows a kill, and says what sort it was.
func (d *deathLog) announce(name string, victim *dissect.Unit) {
	if victim == nil {
		return
	}
	k := d.kills[victim.ID]
	if k == nil || d.model.event.Conn.Apart(d.model.appliedAt, k.unixNano) > detailsFollow {
		return
	}
	if i := slices.IndexFunc(multikills, func(prefix string) bool { return strings.HasPrefix(name, prefix) }); i >= 0 {
		k.Multikill = i + 2
	}
	k.Shutdown = k.Shutdown || strings.Contains(name, "DuringSpree")
}

func (d *deathLog) fell(e *Event, kind, monster string, victim, killer *dissect.Unit, assists []*dissect.Unit) {
	m := d.model
	if victim = m.bestKnown(victim); victim == nil || e.KeyFrame {
		return
	}
	o := d.objectives[victim.ID]
	if returns := kind == "inhibitor" || kind == "monster"; o == nil || returns && e.Conn.Apart(e.UnixNano, o.unixNano) > deadAtLeast {
		o = &Objective{Occasion: m.occasion(kind, killer), Victim: victim, Monster: monster, unixNano: e.UnixNano}
		o.At, d.objectives[victim.ID] = m.PositionOf(victim), o
		m.emitAfter(detailsFollow, o)
		if kind == "turret" {
			m.count(o.Unit, countTurrets, 1)
			m.countsChanged(o.Unit)
		}
	}
	if o.Assists == nil {
		o.Assists = assists
	}
}
