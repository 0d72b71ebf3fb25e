package dissect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/replication"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/tables"
	"github.com/riftcap/riftcap/tables/names"
)

// learntFrom are the messages that tell how to read others. They are decoded whatever the subscribers want.
var learntFrom = joiningFromTheTop.With(builds.Creations...).With(framing.Carriers...).With(
	builds.Replication, builds.ChampionStats, builds.TeamChanged, builds.Register, builds.Registered, builds.ClockSync,
	builds.SpellSlotChanged, builds.SpellSlotChangedForOwner, matchIdentity).With(namingCharacters...)

var matchIdentity = builds.MustMessage("MatchIdentity")

// namingCharacters name a character that no unit may be created as, such as a champion's other form.
var namingCharacters = []*builds.Message{builds.MustMessage("AppearancePushed"), builds.MustMessage("CharacterPreload")}

// learning is what a connection's messages have told, and the Connection does not show.
type learning struct {
	seat seat
	// statedMap is the map of a VersionSync that is still held, or 0.
	statedMap int
	// characters are those of the units whose creations are still held.
	characters map[uint32]character
}

// A character is what the hashes of a unit's spells and effects are made from.
type character struct {
	name string
	skin int
}

func characterOf(creation *Message) character {
	return character{string(creation.Find("asset").Text()), int(creation.Find("skin").Int())}
}

// A seat is the number that the server gives a client, and by which it tells it its champion.
type seat struct {
	number uint64
	known  bool
}

// learn takes from a message, as it arrives, what is needed to read others. runs has split it if it is a Replication.
func (c *connState) learn(m *Message, runs *replication.Reader) {
	if joiningFromTheTop.Has(m.Type) && !c.Spawned {
		// A champion can also be created in play, and again for a client that reconnects.
		c.Spawned = m.Type != builds.CreateChampion || c.Handshake && !c.Resumed && c.Counts[builds.SoftReconnect.Index].Messages == 0
		if c.Spawned {
			c.units.ExpectCreations()
		}
	}
	switch {
	case m.Type == builds.Replication:
		if c.detector.InPlay = true; m.Err == nil {
			runs.Learn(c.units)
		}
	case m.Type.Creates:
		c.learnCreation(m)
	case m.Type == builds.EnterSight:
		c.units.Add(m.NetID)
	case m.Err != nil:
	case m.Type == builds.ChampionStats:
		c.units.Add(m.NetID)
	case m.Type == builds.TeamChanged:
		c.units.ChangeSide(uint32(m.Field("unit").Bits), int(m.Field("side").Bits))
	case m.Type == builds.Registered:
		if player, registered := c.member.Player(); registered && !c.seat.known && m.Field("playerId").Bits == player {
			c.seat = seat{m.Field("clientId").Bits, true}
		}
	case m.Type == matchIdentity:
		c.Source.ID = cmp.Or(c.Source.ID, uint64(max(m.Field("game").Int(), 0)))
		c.Source.Platform = cmp.Or(c.Source.Platform, string(m.Field("platform").Text()))
	case m.Type == builds.VersionSync:
		c.statedMap = int(m.Field("map").Int())
	}
}

func (c *connState) learnCreation(m *Message) {
	id, named := m.subject()
	if !named || id == 0 {
		return
	}
	awaited := c.Awaits(id)
	u := c.units.Create(id, units.Creation{Type: m.Type, NetID: m.NetID, Fields: &m.Tree, Map: cmp.Or(c.statedMap, c.Map)})
	if awaited && !c.pipeline.held.Empty() {
		c.characters[id] = characterOf(m)
	}
	if m.Type != builds.CreateChampion && m.Type != builds.SpawnBot || c.Champion != nil {
		return
	}
	if client := m.Find("clientId"); client.Exists() && c.seat == (seat{client.Bits, true}) {
		c.Champion = u
	}
}

// learnInOrder takes from a message, as it leaves, what no message waits for: the map, and the names
// of hashes and of units whose creation was missed. Those then hold from that message on, however long the ones before it were held.
func (c *connState) learnInOrder(m *Message) {
	switch {
	case m.Creates():
		own := characterOf(m)
		c.Names.AddCharacter(own.name, own.skin)
		if delete(c.characters, m.Unit.ID); m.Type == builds.SpawnPet {
			c.Names.Add(string(m.Field("effect").Text()))
		}
	case m.Err != nil:
	case m.Type == builds.SpellSlotChanged || m.Type == builds.SpellSlotChangedForOwner:
		c.Names.Add(string(m.Field("name").Text()))
	case slices.Contains(namingCharacters, m.Type):
		shown := characterOf(m)
		c.Names.AddCharacter(shown.name, shown.skin)
	case m.Type == builds.EnterSight:
		looks := m.Field("appearance")
		for look := range looks.Items() {
			asset := look.Member("asset").Text()
			if looks.Bits == 1 {
				c.units.Appears(c.units.Add(m.NetID), asset)
			}
			// Units come into sight all the time, and nearly always as a character that is known.
			if c.Names.Name(names.SDBM(string(asset))) == "" {
				c.Names.AddCharacter(string(asset), int(look.Member("skin").Int()))
			}
		}
	case m.Type == builds.VersionSync:
		c.Map, c.Mode, c.statedMap = int(m.Field("map").Int()), strings.ToUpper(string(m.Field("mode").Text())), 0
	}
}

// nameAhead gives a message that has waited for its units the names that their creations, which follow it, will bring.
func (c *connState) nameAhead(m *Message) {
	if len(c.characters) == 0 || !slices.ContainsFunc(m.Nodes, func(n layout.Node) bool { return n.Type == tables.Hash }) {
		return
	}
	add := func(id uint32) {
		if own, found := c.characters[id]; found {
			if m.namesAhead == nil {
				m.namesAhead = c.Names.Child()
			}
			m.namesAhead.AddCharacter(own.name, own.skin)
		}
	}
	if m.Unit != nil {
		add(m.Unit.ID)
	}
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Type == tables.UnitID {
			add(uint32(n.Bits))
		}
	}
}
