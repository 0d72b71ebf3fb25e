package units

import (
	"cmp"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A Creation is a message that puts a unit on the field.
type Creation struct {
	Type *builds.Message
	// NetID is the one in its header, which need not be the unit's.
	NetID  uint32
	Fields *layout.Tree
	// Map is the match's, or 0.
	Map int
}

func (c *Creation) field(name string) *layout.Node { return c.Fields.Get(layout.Root, name) }
func (c *Creation) text(name string) string        { return string(c.Fields.Text(c.field(name))) }

// Create lets the latest creation of an id win.
func (r *Registry) Create(id uint32, c Creation) *Unit {
	u, name, asset := r.Add(id), c.text("name"), c.text("asset")
	next := Unit{ID: id, Index: u.Index, Created: true, Kind: c.Type.Kind, Name: cmp.Or(asset, name), Side: int(c.field("side").Bits)}
	if r.resetTables(&next); next.Kind == u.Kind {
		next.tables = u.tables
	}
	if owner := c.field("owner"); !owner.Null && uint32(owner.Bits) != id {
		next.Side = cmp.Or(next.Side, r.Unit(uint32(owner.Bits)).Side)
	}
	switch c.Type {
	case builds.CreateChampion, builds.SpawnBot:
		next.Name, next.Player = asset, name
	case builds.CreateTurret:
		next.Name, next.Side = tables.TurretName(name, c.Map)
	case builds.SpawnFromBarracks:
		r.nameLaneMinion(&next, &c)
	case builds.CreateNeutral:
		next.Role = Monster
	case builds.SpawnPet:
		next.Role = Pet
	}
	r.update(u, next)
	return u
}

func (r *Registry) nameLaneMinion(u *Unit, c *Creation) {
	spawnID := c.NetID
	if barracks := c.field("barracks"); !barracks.Null {
		spawnID = uint32(barracks.Bits)
	}
	spawn, _ := tables.MapObjectByID(spawnID)
	sort := "lane"
	if names, kind := r.build.LaneMinions, c.field("kind"); names != nil && !kind.Null && kind.Bits < uint64(len(names)) {
		sort = cmp.Or(names[kind.Bits], sort)
	}
	u.Role, u.Side, u.Name = LaneMinion, spawn.Side, sort+" minion"
	if spawn.Lane != "" {
		u.Name = tables.SideName(spawn.Side) + " " + spawn.Lane + " " + u.Name
	}
}

// Appears labels a unit whose creation was missed by the character that it shows.
// No message waits for that, so it is for a message that leaves the hold.
func (r *Registry) Appears(u *Unit, character []byte) {
	const longestName = 64
	if u.Name == "" && !u.Created && len(character) <= longestName {
		u.Name = string(character)
		u.Revision++
	}
}

// ChangeSide moves a unit to a side.
func (r *Registry) ChangeSide(id uint32, side int) {
	if u := r.Add(id); u.Side != side {
		r.beforeChange(Replaced)
		u.Side = side
		u.Revision++
	}
}
