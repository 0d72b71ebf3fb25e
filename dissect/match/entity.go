package match

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// An Entity is a unit in a Model, with what the clients hold for it.
type Entity struct {
	// Unit is that of the connection that knows it best.
	*dissect.Unit
	// Dead is set for minions and turrets.
	Dead bool
	// FromSpawn says that the capture holds the spawn.
	FromSpawn bool

	// CreatedAt is when a message first created the unit.
	CreatedAt Moment
	// Level is the later of Replication's and LevelUp's. SpellPoints are those left to spend.
	Level, SpellPoints Reading
	// ResourceKind and LevelCap are as their own messages state them.
	ResourceKind, LevelCap Reading
	Shields                Shields
	// Tallies is the last ChampionStats, or nil.
	Tallies *Tallies

	// lossy says that the capture lacks something that the server sent.
	lossy  bool
	values []Held
	// places has, for each group and bit, 1 more than its index in values.
	places [tables.Groups][32]uint8
	build  *builds.Build
	conn   *dissect.Connection
	tables builds.TableSet
	// pointsFor is the highest level whose spell point has been counted.
	pointsFor uint32
	// createdAs stays when Unit is filled in anew.
	createdAs tables.Kind
	sight     sight
	purse     purse
	series    []*Series
}

// A Reading is a number as it was last stated. The zero value was never stated.
type Reading struct {
	// Field is nil if the number was never stated.
	Field *tables.Field
	Bits  uint32
	At    Moment
}

// Known says that the number was stated.
func (r Reading) Known() bool { return r.Field != nil }

// Value is a Known reading as a value.
func (r Reading) Value() dissect.Value {
	return dissect.Value{Node: &layout.Node{Field: r.Field, Bits: uint64(r.Bits)}}
}

// Number is the reading, or 0 if it is not Known.
func (r Reading) Number() float64 {
	if !r.Known() {
		return 0
	}
	return r.Value().Number()
}

func readingOf(v *layout.Node, at Moment) Reading { return Reading{v.Field, uint32(v.Bits), at} }

// A Held is one replicated value of a unit.
type Held struct {
	// Reading is what the client holds. It is not Known if every value sent was dropped.
	Reading
	// Refused is another value that came later and that the client dropped, for the reason Why.
	Refused    Reading
	Why        tables.Drop
	Group, Bit uint8
	// Unreadable says that the value last came in a run that could not be read.
	Unreadable bool

	syncID   uint32
	unixNano int64
	from     *viewer
}

// Shields are what ShieldAdded has left of a unit's three shields.
type Shields struct{ Physical, Magical, Either float32 }

// Values lists, by group and bit, what was sent for the unit. What its table has besides is there too, with only its Field.
func (u *Entity) Values() (rows []Row) {
	for group := range uint8(tables.Groups) {
		for bit := range uint8(32) {
			row := Row{Field: u.tableRow(group, bit), Held: Held{Group: group, Bit: bit}}
			if place := u.places[group][bit]; place != 0 {
				row.Held = u.values[place-1]
				row.Field = cmp.Or(row.Reading.Field, row.Refused.Field, row.Field, tables.Unnamed(int(group), int(bit), tables.Unsigned))
			} else if row.Field == nil || !row.Field.Named() {
				continue
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// A Row is a field of a unit with what is held for it.
type Row struct {
	Field *tables.Field
	Held
}

// tableRow is the field that all the tables which the unit may have put at a bit.
func (u *Entity) tableRow(group, bit uint8) *tables.Field {
	set := u.tables
	if set == 0 && u.Kind != tables.Unknown {
		set = u.build.TablesOf(u.Kind)
	}
	if set == 0 {
		return nil
	}
	field := u.build.First(set).Rows[group][bit]
	for _, t := range u.build.Each(set) {
		if t.Rows[group][bit] != field {
			return nil
		}
	}
	return field
}

// Replicated is what the client holds for a field of the unit's table.
func (u *Entity) Replicated(field *tables.Field) Reading {
	for i := range u.values {
		// A value without a name has one field for each shape.
		if held := u.values[i].Field; held == field || held != nil && !field.Named() && held.Name == field.Name {
			return u.values[i].Reading
		}
	}
	return Reading{}
}

// Whole says that the capture holds all that was sent for the unit, so that what it lacks was never sent.
func (u *Entity) Whole() bool { return u.FromSpawn && !u.lossy }

// Conn is the connection that the unit's values last came on, or nil if none have.
func (u *Entity) Conn() *dissect.Connection { return u.conn }

// HasBatch says whether the client has taken any replicated value of the unit.
func (u *Entity) HasBatch() bool {
	return slices.ContainsFunc(u.values, func(h Held) bool { return h.Known() })
}

// replacedBy says whether a creation gives the unit's id to another, and is not a further client's copy.
func (u *Entity) replacedBy(created *dissect.Unit) bool {
	return u.Dead && u.Kind == tables.Minion || u.createdAs != tables.Unknown && u.createdAs != created.Kind
}

func (u *Entity) replicate(e *Event, entry *dissect.Entry, from *viewer, now Moment) {
	u.conn, u.build, u.tables = e.Conn, e.Conn.Build, entry.Tables
	u.sight.replicated(from, e.UnixNano)
	for i := range entry.Runs {
		// A run that was read in part has its values taken below.
		for mask := entry.Runs[i].Mask; mask != 0 && entry.Runs[i].Fault != dissect.NoFault; mask &= mask - 1 {
			u.place(entry.Runs[i].Group, uint8(bits.TrailingZeros32(mask))).Unreadable = true
		}
	}
	for i := range entry.Values {
		v := &entry.Values[i]
		held := u.place(v.Group, v.Bit%32)
		held.Unreadable = false
		switch {
		case v.Dropped != tables.Taken:
			if !held.Known() || held.Bits != uint32(v.Bits) {
				held.Refused, held.Why = readingOf(v, now), v.Dropped
			}
		case !held.Known() || e.SyncID > held.syncID || u.outlived(held, e.UnixNano):
			*held = Held{Reading: readingOf(v, now), Group: held.Group, Bit: held.Bit, syncID: e.SyncID, unixNano: e.UnixNano, from: from}
			switch v.Field {
			case tables.Level:
				u.reach(held.Reading)
			case tables.Gold:
				u.purse.hold(v.Number())
			}
		}
	}
}

// outlived says that another client's value is newer whatever its syncId, as a server may count them for each client.
func (u *Entity) outlived(held *Held, unixNano int64) bool {
	return held.from.left || u.sight.leftBy&held.from.bit != 0 || time.Duration(unixNano-held.unixNano) > copiesWithin
}

var spellPoints = &tables.Field{Name: "spellPoints", Meaning: "skill points left to spend"}

// reach takes a replicated level. Each level brings its spell point once, even if a late batch has lowered the level in between.
func (u *Entity) reach(level Reading) {
	if u.SpellPoints.Known() && u.Level.Known() || u.FromSpawn {
		u.SpellPoints = Reading{spellPoints, u.SpellPoints.Bits + level.Bits - min(u.pointsFor, level.Bits), level.At}
	}
	u.Level, u.pointsFor = level, max(u.pointsFor, level.Bits)
}

func (u *Entity) place(group, bit uint8) *Held {
	place := &u.places[group][bit]
	if *place == 0 {
		u.values = append(u.values, Held{Group: group, Bit: bit})
		*place = uint8(len(u.values))
	}
	return &u.values[*place-1]
}

// take applies a message that states a value outside a batch.
func (u *Entity) take(e *Event, now Moment) {
	switch e.Type {
	case builds.LevelUp:
		u.Level = Reading{tables.Level, uint32(e.Field("level").Bits), now}
		u.SpellPoints, u.pointsFor = readingOf(e.Field("pointsToSpend").Node, now), u.Level.Bits
	case builds.SpellUpgraded:
		u.SpellPoints = readingOf(e.Field("pointsLeft").Node, now)
	case builds.MinionKillCount:
		u.Tallies.count(minionsKilled)
	case builds.GoldGained:
		u.purse.gain(goldSourceOf(e.Unit, e.Field("source").Unit(), u.FromSpawn), e.Field("amount").Number())
	case builds.ShieldAdded:
		u.Shields.add(e.Field("flags").Bits, e.Field("amount").Float32())
	case builds.ResourceKindChanged:
		u.ResourceKind = readingOf(e.Field("kind").Node, now)
	case builds.LevelCap:
		u.LevelCap = readingOf(e.Field("cap").Node, now)
	}
}

func (s *Shields) add(flags uint64, amount float32) {
	const physicalAndMagical, least = 0b11, 0.001
	if shield := [...]*float32{nil, &s.Physical, &s.Magical, &s.Either}[flags&physicalAndMagical]; shield != nil {
		if *shield += amount; *shield < least {
			*shield = 0
		}
	}
}
