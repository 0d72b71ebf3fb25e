package dissect

import (
	"cmp"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// learn takes from a message what is needed to read later ones.
func (s *session) learn(m *Message) {
	c := m.Conn
	if joiningFromTheTop.Has(m.Type) && !c.Spawned {
		// A champion can also be created in play, and again for a client that reconnects.
		c.Spawned = m.Type != builds.CreateChampion || c.Handshake && !c.Resumed && c.Counts[builds.SoftReconnect.Index].Messages == 0
	}
	if id, named := m.subject(); named && id != 0 && m.Type.Creates {
		c.create(c.unit(id), m)
	}
	if m.Type == builds.EnterSight {
		c.takeAppearance(c.unit(m.NetID), m.Field("appearance"))
	}
	if m.Err != nil {
		return
	}
	switch m.Type {
	case builds.Replication:
		s.decoder.learnTables(m)
	case builds.ChampionStats:
		c.unit(m.NetID)
	case builds.SpellSlotChanged, builds.SpellSlotChangedForOwner:
		c.Names.Add(string(m.Field("name").Text()))
	case builds.Registered:
		if player, registered := c.member.Player(); registered && !c.seated && m.Field("playerId").Bits == player {
			c.clientID, c.seated = m.Field("clientId").Bits, true
		}
	case builds.VersionSync:
		c.Map, c.Mode = int(m.Field("map").Int()), strings.ToUpper(string(m.Field("mode").Text()))
	case builds.TeamChanged:
		u := c.unit(uint32(m.Field("unit").Bits))
		u.Side = int(m.Field("side").Bits)
		u.Revision++
	}
}

// takeAppearance labels a unit whose creation was missed by the character that it shows, if it shows only one.
func (c *Connection) takeAppearance(u *Unit, looks Value) {
	const longestName = 64
	for look := range looks.Items() {
		if asset := look.Member("asset").Text(); u.Name == "" && !u.Created && looks.Bits == 1 && len(asset) <= longestName {
			u.Name = string(asset)
			u.Revision++
		}
	}
}

// Creates says whether the message puts its Unit on the field.
func (m *Message) Creates() bool {
	return m.Type.Creates && m.Unit != nil && m.Unit.ID != 0
}

// create lets the latest creation of an id win.
func (c *Connection) create(u *Unit, m *Message) {
	name, asset := string(m.Find("name").Text()), string(m.Find("asset").Text())
	kind, narrowed := u.Kind, u.tables
	*u = Unit{
		ID: u.ID, Index: u.Index, Revision: u.Revision, Created: true,
		Kind: m.Type.Kind, Name: cmp.Or(asset, name), Side: int(m.Find("side").Bits),
	}
	if c.resetTables(u); kind == u.Kind {
		u.tables = narrowed
	}
	if owner := m.Find("owner").Unit(); owner != nil {
		u.Side = cmp.Or(u.Side, owner.Side)
	}
	c.Names.AddCharacter(asset, int(m.Find("skin").Int()))
	switch m.Type {
	case builds.CreateChampion, builds.SpawnBot:
		u.Name, u.Player = asset, name
		if seat := m.Find("clientId"); c.seated && seat.Exists() && seat.Bits == c.clientID && c.Champion == nil {
			c.Champion = u
		}
	case builds.CreateTurret:
		u.Name, u.Side = tables.TurretName(name, c.Map)
	case builds.SpawnFromBarracks:
		c.nameLaneMinion(u, m)
	case builds.CreateNeutral:
		u.Role = Monster
	case builds.SpawnPet:
		u.Role = Pet
		c.Names.Add(string(m.Field("effect").Text()))
	}
}

func (c *Connection) nameLaneMinion(u *Unit, m *Message) {
	spawnID := m.NetID
	if barracks := m.Field("barracks"); barracks.Exists() {
		spawnID = uint32(barracks.Bits)
	}
	spawn, _ := tables.MapObjectByID(spawnID)
	sort := "lane"
	if names, kind := c.Build.LaneMinions, m.Field("kind"); names != nil && kind.Exists() && kind.Bits < uint64(len(names)) {
		sort = cmp.Or(names[kind.Bits], sort)
	}
	u.Role, u.Side, u.Name = LaneMinion, spawn.Side, sort+" minion"
	if spawn.Lane != "" {
		u.Name = tables.SideName(spawn.Side) + " " + spawn.Lane + " " + u.Name
	}
}

// changesKnownUnit says whether a message changes a unit that earlier ones need not have waited for.
func (s *session) changesKnownUnit(f *framed) bool {
	if !f.kind.Creates {
		return f.kind == builds.TeamChanged
	}
	m := s.decoder.decode(f)
	return m.Creates() && m.Unit.Created && (m.Unit.Kind != m.Type.Kind || m.Unit.Kind == tables.Champion && m.Unit.Name != string(m.Find("asset").Text()))
}
