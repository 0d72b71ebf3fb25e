package match

import (
	"hash/crc32"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// A client is what one connection has been told.
type client struct {
	clock Clock
	// now and shown are the clock's readings at the capture time readAt.
	now, shown Moment
	readAt     int64
	// units is by Unit.Index.
	units []*unitState
	// dead are the latest minions to die. Their values are let go as others follow.
	dead   [64]*unitState
	deaths int
}

type unitState struct {
	groups  [tables.Groups]*groupState
	tallies *tallyState
	// kind is that of the unit's creation, if created.
	kind          tables.Kind
	created, dead bool
}

type groupValues struct {
	values [32]uint32
	// sent has a bit for each of values that has come.
	sent uint32
}

type groupState struct {
	// groupValues are the last that were sent.
	groupValues
	// held are those that the client took. It is nil until it drops any, as they are the same until then.
	held *groupValues
	// taken is the last syncId that the client took.
	taken uint32
	// tables are those that values were read by.
	tables builds.TableSet
}

type tallyState struct {
	list   *tables.TallyList
	values []uint32
}

func (c *client) stateOf(u *dissect.Unit) *unitState {
	for int(u.Index) >= len(c.units) {
		c.units = append(c.units, nil)
	}
	if c.units[u.Index] == nil {
		c.units[u.Index] = new(unitState)
	}
	return c.units[u.Index]
}

func (c *client) create(u *dissect.Unit) {
	state := c.stateOf(u)
	if state.dead || state.created && state.kind != u.Kind {
		// The id has gone to another unit.
		*state = unitState{}
	}
	state.created, state.kind = true, u.Kind
}

func (c *client) bury(u *dissect.Unit) {
	if u.Kind != tables.Minion || c.stateOf(u).dead {
		return
	}
	state := c.stateOf(u)
	state.dead = true
	oldest := &c.dead[c.deaths%len(c.dead)]
	if *oldest != nil && (*oldest).dead {
		(*oldest).groups = [tables.Groups]*groupState{}
	}
	*oldest = state
	c.deaths++
}

// holds says whether the client has the unit. Where the capture may lack the creation, it is taken to.
func (s *unitState) holds(m *dissect.Message, u *dissect.Unit) bool {
	return s.created || tables.FromMap(u.ID) || !m.Conn.Spawned || m.AfterGap()
}

func (c *client) takeEntry(m *dissect.Message, entry *dissect.Entry) {
	state, rest := c.stateOf(entry.Unit), entry.Values
	for i := range entry.Runs {
		group, count := entry.Runs[i].Group, 0
		for count < len(rest) && rest[count].Group == group {
			count++
		}
		state.takeRun(m, entry, group, rest[:count])
		rest = rest[count:]
	}
}

// takeRun applies the client's rule to one group of a batch, and records the group's values.
func (s *unitState) takeRun(m *dissect.Message, entry *dissect.Entry, group uint8, values []layout.Node) {
	if s.groups[group] == nil {
		s.groups[group] = new(groupState)
	}
	last, dropped := s.groups[group], tables.Taken
	if last.tables&entry.Tables == 0 {
		// Under another layout, a bit is another field.
		last.sent, last.held = 0, nil
	}
	last.tables = entry.Tables
	switch {
	case m.Late:
		dropped = tables.TooLate
	case !s.holds(m, entry.Unit):
		dropped = tables.NotHeld
	case m.SyncID == 0:
		dropped = tables.ZeroSync
	case m.SyncID <= last.taken:
		dropped = tables.StaleSync
	default:
		last.taken = m.SyncID
	}
	if dropped != tables.Taken && last.held == nil {
		last.held = new(last.groupValues)
	}
	for i := range values {
		v := &values[i]
		bit := v.Bit % 32
		if v.Dropped = dropped; dropped != tables.Taken {
			v.Missed = last.held.sent>>bit&1 == 0 || last.held.values[bit] != uint32(v.Bits)
		} else if last.held != nil {
			last.held.values[bit] = uint32(v.Bits)
			last.held.sent |= 1 << bit
		}
		follow(v, &last.values[bit], last.sent>>bit&1 != 0, uint32(v.Bits))
		last.sent |= 1 << bit
	}
}

func (s *unitState) takeTallies(m *dissect.Message) {
	sent := s.tallies != nil && s.tallies.list == m.TallyList
	if !sent {
		s.tallies = &tallyState{m.TallyList, make([]uint32, len(m.TallyList.Fields))}
	}
	last := s.tallies.values
	for v := range m.Tallies().Items() {
		now := uint32(v.Bits)
		if v.Type == tables.Text {
			now = crc32.ChecksumIEEE(v.Text())
		}
		follow(v.Node, &last[0], sent, now)
		last = last[1:]
	}
}

func follow(v *layout.Node, last *uint32, sent bool, now uint32) {
	v.Previous, v.HasPrevious, v.Repeated = *last, sent, sent && *last == now
	*last = now
}
