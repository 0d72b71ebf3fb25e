package match

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Values follows what the clients hold of each unit's replicated values: [Entity.Values] and [Entity.Replicated].
var Values = NewPart(func(m *Model) {
	m.Use(Sight)
	m.On("Replication").WithCopies().Do(func(e *Event) {
		for i := range e.Entries {
			if u := m.Entity(e.Entries[i].Unit); u != nil {
				m.replicate(u, e, &e.Entries[i])
				m.Changed(u)
			}
		}
	})
})

type valueObserver struct {
	field   *tables.Field
	observe func(*Entity, Reading)
}

// OnValue calls observe whenever a client takes a value of a replicated field. It uses the part Values.
func (m *Model) OnValue(field *tables.Field, observe func(*Entity, Reading)) {
	m.Use(Values)
	m.onValue = append(m.onValue, valueObserver{field, observe})
}

type replicated struct {
	values []Held
	// places has, for each group and bit, 1 more than its index in values.
	places [tables.Groups][32]uint8
	build  *builds.Build
	conn   *dissect.Connection
	tables builds.TableSet
}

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

// Conn is the connection that the unit's values last came on, or nil if none have.
func (u *Entity) Conn() *dissect.Connection { return u.conn }

// HasBatch says whether the client has taken any replicated value of the unit.
func (u *Entity) HasBatch() bool {
	return slices.ContainsFunc(u.values, func(h Held) bool { return h.Known() })
}

func (m *Model) replicate(u *Entity, e *Event, entry *dissect.Entry) {
	from, now := m.from, m.now
	u.conn, u.build, u.tables = e.Conn, e.Conn.Build, entry.Tables
	u.sight.replicated(from, e.UnixNano)
	// A unit's whole state comes at once, and growing to it value by value would leave as much again in garbage.
	u.values = slices.Grow(u.values, max(len(entry.Values)-len(u.values), 0))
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
			for _, o := range m.onValue {
				if o.field == v.Field {
					o.observe(u, held.Reading)
				}
			}
		}
	}
}

// outlived says that another client's value is newer whatever its syncId, as a server may count them for each client.
func (u *Entity) outlived(held *Held, unixNano int64) bool {
	return held.from.left || u.sight.leftBy&held.from.bit != 0 || time.Duration(unixNano-held.unixNano) > copiesWithin
}

func (u *Entity) place(group, bit uint8) *Held {
	place := &u.places[group][bit]
	if *place == 0 {
		u.values = append(u.values, Held{Group: group, Bit: bit})
		*place = uint8(len(u.values))
	}
	return &u.values[*place-1]
}
