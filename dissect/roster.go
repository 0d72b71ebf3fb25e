package dissect

import (
	"fmt"
	"iter"
	"maps"
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

// MaxUnits is how many units the open connections may know together. A long match has some 5,000.
const MaxUnits = 500_000

// A Unit is something on the field, as far as one connection knows it. It is
// never forgotten, since messages name the dead, and may be filled in later.
type Unit struct {
	ID   uint32
	Kind tables.Kind
	// Name is a champion's character, or what players call the unit. It and Player may hold any bytes.
	Name, Player string
	// Side is 0 where it is not known.
	Side int
	// Role tells apart the units that share the minion table.
	Role Role
	// Created says that a message created the unit or that the map holds it.
	// Inferred says that its Kind comes from its runs instead.
	Created, Inferred bool
	// Index counts a connection's units from 0, and Revision the changes to this one, for lookup tables.
	// Index is -1 for a unit that nothing has created or replicated so far. Such a one is not filled in later.
	Index, Revision int32

	// tables are those that the unit may have.
	tables builds.TableSet
}

// A Role is what a unit of the minion kind is to a player.
type Role uint8

const (
	NoRole Role = iota
	LaneMinion
	Monster
	Pet
)

func (u *Unit) String() string {
	switch {
	case u.Player != "":
		return fmt.Sprintf("%s (%s)", u.Name, u.Player)
	case u.Name != "":
		return u.Name
	}
	return fmt.Sprintf("%s %#x", u.Kind, u.ID)
}

// ShortID is the id in hex, without the leading digits that all of a server's units share.
func (u *Unit) ShortID() string {
	if u.ID>>24 == firstMadeID>>24 {
		return strconv.FormatUint(uint64(u.ID-firstMadeID), 16)
	}
	return strconv.FormatUint(uint64(u.ID), 16)
}

// ParseShortID undoes ShortID.
func ParseShortID(text string) (id uint32, ok bool) {
	number, err := strconv.ParseUint(text, 16, 32)
	if number < 1<<24 {
		number += firstMadeID
	}
	return uint32(number), err == nil
}

// firstMadeID is where servers begin to number the units that they create.
const firstMadeID = 0x40000000

// A roster is a connection's units, and what their runs have shown of their tables.
type roster struct {
	units map[uint32]*Unit
	// strangers are the latest units to be looked up in vain, so that naming one again allocates nothing.
	strangers [64]*Unit
	// total counts the units of all open connections.
	total *int
	// championTables is the champions' layout, which they all share.
	championTables builds.TableSet
	// layoutProven says that a full state has settled championTables.
	layoutProven bool
	// assumed is the kind that a Decoder gives the replicated units that nothing has created.
	assumed tables.Kind
}

func newRoster(total *int) roster { return roster{units: map[uint32]*Unit{}, total: total} }

// Unit is the unit with an id, as far as the connection knows it.
func (c *Connection) Unit(id uint32) *Unit {
	if u := c.units[id]; u != nil {
		return u
	}
	stranger := &c.strangers[id%uint32(len(c.strangers))]
	if *stranger == nil || (*stranger).ID != id {
		*stranger = newUnit(id, -1)
	}
	return *stranger
}

func newUnit(id uint32, index int) *Unit {
	u := &Unit{ID: id, Index: int32(index)}
	if object, found := tables.MapObjectByID(id); found {
		u.Kind, u.Name, u.Side, u.Created = object.Kind, object.Name, object.Side, true
	}
	return u
}

// Units yields the units that the connection has met, in no order.
func (c *Connection) Units() iter.Seq[*Unit] { return maps.Values(c.units) }

// unit is Unit for learning: it adds one that is new.
func (c *Connection) unit(id uint32) *Unit {
	if u := c.units[id]; u != nil {
		return u
	}
	u := newUnit(id, len(c.units))
	c.resetTables(u)
	c.units[id] = u
	*c.total++
	return u
}

func (c *Connection) replicatedUnit(id uint32) *Unit {
	u := c.unit(id)
	if c.assumed != tables.Unknown && u.Kind != c.assumed && (!u.Created || tables.FromMap(id)) {
		u.Kind = c.assumed
		c.resetTables(u)
	}
	return u
}

// resetTables forgets what a unit's runs have shown.
func (c *Connection) resetTables(u *Unit) {
	if u.Inferred {
		u.Kind, u.Inferred = tables.Unknown, false
	}
	u.tables = c.possibleTables(u)
	u.Revision++
}

// possibleTables are those that a unit may have before any of its runs has been seen.
func (c *Connection) possibleTables(u *Unit) builds.TableSet {
	if u.Kind == tables.Unknown && !tables.FromMap(u.ID) {
		return c.Build.TablesOf(u.Kind) &^ c.Build.TablesOf(tables.Building)
	}
	return c.Build.TablesOf(u.Kind)
}

func (c *Connection) resetAllTables() {
	c.championTables, c.layoutProven = c.Build.ChampionTables, false
	for _, u := range c.units {
		c.resetTables(u)
	}
}

// certainOf says that no run can tell more of a unit's table.
func (c *Connection) certainOf(u *Unit) bool {
	return u.tables.Single() || u.Kind == tables.Champion && c.layoutProven
}

func (c *Connection) tablesFor(u *Unit) builds.TableSet {
	set := u.tables
	if set == 0 {
		set = c.possibleTables(u)
	}
	return set &^ (c.Build.TablesOf(tables.Champion) &^ c.championTables)
}

// narrowTo keeps the tables that a run of the unit fits.
func (c *Connection) narrowTo(u *Unit, fitting builds.TableSet, run *Run) {
	champions := c.Build.TablesOf(tables.Champion)
	if fitting&^champions == 0 && fitting != champions && !c.layoutProven {
		c.championTables = fitting
		c.layoutProven = fitting.Single() && c.provesLayout(c.Build.First(fitting), run)
	}
	if fitting&champions != 0 {
		fitting |= champions
	}
	u.tables = fitting
	if kind := c.Build.First(fitting).Kind; u.Kind == tables.Unknown && u.ID != 0 && fitting&^c.Build.TablesOf(kind) == 0 {
		u.Kind, u.Inferred = kind, true
		u.Revision++
	}
}

// provesLayout says whether a run that fits only one champion table does so by its mask, and not by luck.
func (c *Connection) provesLayout(t *tables.Table, run *Run) bool {
	for _, other := range c.Build.Each(c.Build.TablesOf(tables.Champion)) {
		if other != t && run.Mask != t.Possible[run.Group] && run.Mask&^other.Possible[run.Group] == 0 {
			return false
		}
	}
	return true
}

// inherit gives a reconnecting client the units that an earlier connection knew.
func (c *Connection) inherit(earlier *Connection) {
	if earlier.Build.String() == c.Build.String() {
		c.championTables, c.layoutProven = earlier.championTables, earlier.layoutProven
	}
	for id, known := range earlier.units {
		if u := c.unit(id); known.Kind != tables.Unknown && !u.Created {
			index := u.Index
			*u = *known
			u.Index, u.tables = index, c.Build.TablesOf(u.Kind)
		}
	}
}

func (c *Connection) inferredUnits() (count int) {
	for _, u := range c.units {
		if u.Inferred {
			count++
		}
	}
	return count
}
