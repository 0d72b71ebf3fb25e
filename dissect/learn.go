package dissect

import (
	"cmp"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/wire"
	"github.com/riftcap/riftcap/tables"
)

// learn takes from a message what is needed to read later ones.
func (s *session) learn(m *Message) {
	c := m.Conn
	if joiningFromTheTop.Has(m.Type) && !c.Spawned {
		// A champion can also be created in play, and again for a client that reconnects.
		c.Spawned = m.Type != builds.CreateChampion || c.Handshake && !c.Resumed && c.Counts[builds.SoftReconnect.Index].Messages == 0
	}
	if m.Creates() {
		c.create(m)
	}
	if m.Err != nil {
		return
	}
	switch m.Type {
	case builds.Registered:
		if player, registered := c.member.Player(); registered && !c.seated && m.Field("playerId").Bits == player {
			c.clientID, c.seated = m.Field("clientId").Bits, true
		}
	case builds.VersionSync:
		c.Map, c.Mode = int(m.Field("map").Int()), strings.ToUpper(string(m.Field("mode").Bytes))
	case builds.TeamChanged:
		m.Unit.Side = int(m.Field("side").Bits)
		m.Unit.Revision++
	case builds.EnterSight:
		if u := m.Unit; u.Name == "" && !u.Created && builds.ShowsAppearance.Covers(c.Build.Span) {
			_, after := carried(c.Build, m.Body)
			u.Name = appearance(after)
			u.Revision++
		}
	}
}

// Creates says whether the message puts its Unit on the field.
func (m *Message) Creates() bool {
	return m.Layout != nil && m.Layout.Creates && m.Unit != nil && m.Unit.ID != 0
}

// create lets the latest creation of an id win.
func (c *Connection) create(m *Message) {
	u := m.Unit
	name, asset := string(m.Field("name").Bytes), string(m.Field("asset").Bytes)
	kind, narrowed := u.Kind, u.tables
	*u = Unit{
		ID: u.ID, Index: u.Index, Revision: u.Revision, Created: true,
		Kind: m.Layout.Kind, Name: cmp.Or(asset, name), Side: int(m.Field("side").Bits),
	}
	if c.resetTables(u); kind == u.Kind {
		u.tables = narrowed
	}
	if owner := m.Field("owner").Unit; owner != nil {
		u.Side = cmp.Or(u.Side, owner.Side)
	}
	switch m.Type {
	case builds.CreateChampion, builds.SpawnBot:
		u.Name, u.Player = asset, name
		if seat := m.Field("clientId"); c.seated && !seat.Absent && seat.Bits == c.clientID && c.Champion == nil {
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
	}
}

func (c *Connection) nameLaneMinion(u *Unit, m *Message) {
	spawnID := m.NetID
	if barracks := m.Field("barracks"); !barracks.Absent {
		spawnID = uint32(barracks.Bits)
	}
	spawn, _ := tables.MapObjectByID(spawnID)
	sort := "lane"
	if names, kind := c.Build.LaneMinions, m.Field("kind"); names != nil && !kind.Absent && kind.Bits < uint64(len(names)) {
		sort = cmp.Or(names[kind.Bits], sort)
	}
	u.Role, u.Side, u.Name = LaneMinion, spawn.Side, sort+" minion"
	if spawn.Lane != "" {
		u.Name = tables.SideName(spawn.Side) + " " + spawn.Lane + " " + u.Name
	}
}

// recreates says whether a message creates a unit under an id that is in use.
func (s *session) recreates(f *framed) bool {
	if layout := f.conn.Build.Layout(f.kind, len(f.body)); layout == nil || !layout.Creates {
		return false
	}
	m := s.decoder.decode(f)
	return m.Creates() && m.Unit.Created && m.Unit.Kind != m.Layout.Kind
}

// appearance is the character that the rest of an EnterSight shows: a label for a unit whose creation was missed.
func appearance(in wire.Cursor) string {
	const itemSize, shieldsSize, longestName = 7, 12, 64
	in.Take(itemSize * uint32(in.U8()))
	if in.U8() != 0 {
		in.Take(shieldsSize)
	}
	if in.U32() != 1 {
		return ""
	}
	name := in.Take(in.U32())
	if len(name) > longestName {
		return ""
	}
	return string(name)
}
