package match

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// Positions follows [Model.Position], and gives game events their At.
//
// A position is where the server meant it. Paths are packed as steps from an origin that no message carries. It is
// taken to be the map's until spots that the server gives in both forms show another, which [OtherOrigin] tells.
var Positions = NewPart(func(m *Model) {
	m.Use(Sight)
	p := positions.Of(m)
	p.model, m.Locate = m, m.Position
	p.followPaths()
	p.followPlainPositions()
	p.followStructures()

	m.OnValue(tables.MoveSpeed, func(u *Entity, speed Reading) {
		if s, now := movers.Of(u), speed.Number(); finite(now) && (!s.hasSpeed || now != s.moveSpeed) {
			p.catchUp(u, s)
			p.tellIfMoving(u, s)
			s.moveSpeed, s.hasSpeed = now, true
		}
	})
	m.On("ChampionDied", "UnitDied", "UnitDiedOnMap").HeaderOnly().Update(func(_ *Event, u *Entity) {
		s := movers.Of(u)
		p.catchUp(u, s)
		p.tellIfMoving(u, s)
		s.ahead, s.path = nil, nil
	})
	m.OnChange(func(u *Entity) {
		if u.OutOfSight() && !isStructure(u) {
			if s := movers.Of(u); s.known {
				p.catchUp(u, s)
				p.tell(u, s.at, s.since, Lost)
				s.known = false
			}
		}
	})
	m.OnAdvance(func(to float64) {
		if !m.now.Known {
			// What came before the first ClockSync is taken to have come just before it.
			for u := range m.entities.Values() {
				movers.Of(u).since = to
			}
		}
	})
	m.OnFinish(func() {
		if !p.measured {
			p.warnOfOrigin()
		}
		for _, u := range m.Units() {
			s := movers.Of(u)
			p.catchUp(u, s)
			p.tellIfMoving(u, s)
		}
	})
})

// matchPositions is what the part keeps for a match.
type matchPositions struct {
	model *Model
	// ground is nil while the map is not known.
	ground *tables.Map
	serverOrigin
	// onStep are told of each step, and onShift of a change in the origin.
	onStep  []func(*Entity, Step)
	onShift func(*Entity, tables.Point)
}

// A mover is what the part keeps for a unit.
type mover struct {
	course
	// path is the memory that ahead lies in.
	path []place
	// stated says that at is as a message gave it, and not worked out.
	stated bool

	token    uint64
	hasToken bool
	// syncID is that of the last batch of paths, which came to the client from.
	syncID uint32
	from   *viewer
}

var (
	positions = NewPerMatch[matchPositions]()
	movers    = NewPerUnit[mover]()
)

// Position is where a unit is now: its last stated position, and as far along its path as it has come since. It
// has no height. It is not known while the map is unknown, while no client sees a unit that can move, or
// while one walks at a speed that was never sent. A dead unit is where it fell.
func (m *Model) Position(u *Entity) (at dissect.Position, known bool) {
	return m.positionAt(u, m.now.Seconds)
}

// positionAt is for a second from now up to the next message.
func (m *Model) positionAt(u *Entity, seconds float64) (at dissect.Position, known bool) {
	ground, c := positions.Of(m).ground, movers.Of(u).course
	if c.walk(seconds, nil); !c.known {
		var site tables.Site
		site, c.known = ground.Building(u.ID)
		c.at.Point = site.At
	}
	if ground == nil || !c.known {
		return at, false
	}
	return dissect.Position{X: c.at.X, Z: c.at.Z}, true
}

// Map is the match's map, or nil while it is not known. It needs the part Positions.
func (m *Model) Map() *tables.Map { return positions.Of(m).ground }

func isStructure(u *Entity) bool { return u.Kind == tables.Turret || u.Kind == tables.Building }

// learnMap says whether the message's connection knows the map, without which its paths cannot be placed.
func (p *matchPositions) learnMap(e *Event) bool {
	if p.ground == nil {
		p.ground = tables.MapByNumber(e.Conn.Map)
	}
	return p.ground != nil && p.ground.Number == e.Conn.Map
}

func (p *matchPositions) followPaths() {
	m := p.model
	groups := m.On("WaypointGroup", "WaypointGroupAtSpeed").WithCopies()
	syncID, movements := groups.Field("syncId"), groups.Field("movements")
	groups.Do(func(e *Event) {
		if e.Late || !p.learnMap(e) {
			return
		}
		batch := uint32(e.Field(syncID).Bits)
		for movement := range e.Field(movements).Items() {
			if u := m.Entity(movement.EntryUnit()); u != nil && p.takes(movers.Of(u), batch) {
				p.takeMovement(u, movement)
				m.Changed(u)
			}
		}
	})

	entered := m.On("EnterSight")
	moving, dashing, standing := entered.Field("movement"), entered.Field("movementAtSpeed"), entered.Field("at")
	entered.WithCopies().Update(func(e *Event, u *Entity) {
		if p.learnMap(e) {
			p.takeMovement(u, e.Find(moving))
			p.takeMovement(u, e.Find(dashing))
			p.stand(u, e.Find(standing), Walked)
		}
	})

	plain := m.On("Path", "PathWithSpeed")
	points := plain.Field("points")
	plain.Update(func(e *Event, u *Entity) {
		path := movers.Of(u).spare(0)
		for point := range e.Field(points).Items() {
			path = append(path, place{Point: pointOf(point.Position())})
		}
		if p.learnMap(e) {
			p.setOut(u, path, e.Find("speed").Number(), Walked)
		}
	})
}

// takes applies a client's rule that a unit takes no path older than its last, and leaves out other clients'
// copies. It looks back only a moment, since a server may count the batches of each client from another number.
func (p *matchPositions) takes(s *mover, syncID uint32) bool {
	const recent = 1
	m := p.model
	if s.known && m.now.Seconds-s.since < recent && (syncID < s.syncID && m.from == s.from || syncID == s.syncID && m.from != s.from && s.from != nil) {
		return false
	}
	s.syncID, s.from = syncID, m.from
	return true
}

// spare is memory for a new path, behind the waypoints that the unit is still following.
func (s *mover) spare(points int) []place {
	s.path = slices.Grow(append(s.path[:0], s.ahead...), points)
	s.ahead = s.path
	return s.path[len(s.path):]
}

// takeMovement takes a Movement or a MovementAtSpeed, if it exists.
func (p *matchPositions) takeMovement(u *Entity, movement dissect.Value) {
	if !movement.Exists() {
		return
	}
	s, how, speed := movers.Of(u), Walked, 0.0
	var path []place
	for member := range movement.Items() {
		switch member.Name {
		case "teleportToken":
			if !s.hasToken || member.Bits != s.token {
				how = Jumped
			}
			s.token, s.hasToken = member.Bits, true
		case "speed":
			speed = member.Number()
		case "points":
			path = s.spare(int(member.Bits))
			for point := range member.Path() {
				path = append(path, place{moved(pointOf(point), p.offset), true})
			}
		}
	}
	p.setOut(u, path, speed, how)
}

func (p *matchPositions) followPlainPositions() {
	m := p.model
	standAt := func(how Arrival, field string, messages ...string) {
		stated := m.On(messages...)
		stated.Field(field)
		stated.Update(func(e *Event, u *Entity) {
			if p.learnMap(e) {
				p.stand(u, e.Find(field), how)
			}
		})
	}
	standAt(Walked, "from", "AttackFrom")
	standAt(Walked, "at", "UnitStopped")
	standAt(Jumped, "at", "Revived", "Respawned")

	created := Subscription{model: m, messages: slices.DeleteFunc(slices.Clone(builds.Creations), func(c *builds.Message) bool {
		_, err := c.Field("at")
		return err != nil
	})}
	created.Update(func(e *Event, u *Entity) {
		// A unit is created anew, at its first position, for a client that comes to see it later.
		if p.learnMap(e) && !movers.Of(u).known {
			p.stand(u, e.Find("at"), Jumped)
		}
	})

	cast := m.On("SpellCastAnswer")
	launchAt, elsewhere := cast.Field("launchAt"), cast.Field("overrideCastPosition")
	cast.Update(func(e *Event, u *Entity) {
		// A cast does not end the unit's path.
		if p.learnMap(e) && !e.Field(elsewhere).Bool() && movers.Of(u).known && !isStructure(u) {
			p.put(u, movers.Of(u), place{Point: pointOf(e.Field(launchAt).Position())}, Walked)
		}
	})
}

// followStructures places a turret by its name, and then by the circle of sight around it.
func (p *matchPositions) followStructures() {
	m := p.model
	created := m.On("CreateTurret")
	name := created.Field("name")
	created.Update(func(e *Event, u *Entity) {
		p.learnMap(e)
		if site, found := p.ground.Turret(string(e.Field(name).Text())); found && !movers.Of(u).known {
			p.put(u, movers.Of(u), place{Point: site.At}, Jumped)
			movers.Of(u).stated = false
		}
	})
	regions := m.On("RegionAdded", "RegionAttached")
	follows, at := regions.Field("follows"), regions.Field("at")
	regions.Do(func(e *Event) {
		if unit := e.Find(follows).Unit(); unit != nil && unit.Kind == tables.Turret && p.learnMap(e) && pointOf(e.Find(at).Position()) != (tables.Point{}) {
			if u := m.Entity(unit); u != nil {
				p.stand(u, e.Find(at), Walked)
				m.Changed(u)
			}
		}
	})
}

// stand stops a unit at a position in plain coordinates, if that exists.
func (p *matchPositions) stand(u *Entity, at dissect.Value, how Arrival) {
	if at.Exists() {
		p.setOut(u, append(movers.Of(u).spare(1), place{Point: pointOf(at.Position())}), 0, how)
	}
}

// setOut puts a unit at the first point of a path, with the rest ahead of it.
func (p *matchPositions) setOut(u *Entity, path []place, dashSpeed float64, how Arrival) {
	if len(path) == 0 || slices.ContainsFunc(path, func(at place) bool { return !at.sane() }) {
		return
	}
	s, before := movers.Of(u), p.offset
	if !p.put(u, s, path[0], how) {
		return
	}
	s.ahead, s.dashSpeed = path[1:], dashSpeed
	s.shiftAhead(less(p.offset, before))
}

// sane refuses NaN and what lies far off any map.
func (at place) sane() bool { return distance(at.Point, tables.Point{}) < 1e6 }

// put takes a statement of where a unit is now, and says whether it did.
func (p *matchPositions) put(u *Entity, s *mover, at place, how Arrival) bool {
	if !at.sane() {
		return false
	}
	p.catchUp(u, s)
	if s.known && s.stated && len(s.ahead) == 0 && s.at.packed != at.packed && (how == Walked || isStructure(u)) {
		at = p.measureOrigin(u, s.at, at)
	}
	if isStructure(u) && s.known && at.packed || !isStructure(u) && u.OutOfSight() {
		return false
	}
	// A client ignores a teleport that is shorter than leastJump. A track can do without a correction below leastStep.
	const leastJump, leastStep = 50, 10
	off := distance(s.at.Point, at.Point)
	if !s.known {
		how = Jumped
	} else if off <= leastJump || isStructure(u) {
		how = Walked
	}
	if s.known && off > leastStep {
		p.tell(u, s.at, s.since, Walked)
	}
	s.at, s.known, s.stated, s.since = at, true, true, p.model.now.Seconds
	p.tell(u, at, s.since, how)
	return true
}

func (at *place) shift(by tables.Point) {
	if at.packed {
		at.Point = moved(at.Point, by)
	}
}

func (s *mover) shiftAhead(by tables.Point) {
	for i := range s.ahead {
		s.ahead[i].shift(by)
	}
}

// catchUp walks a unit up to now.
func (p *matchPositions) catchUp(u *Entity, s *mover) {
	if !s.known {
		return
	}
	s.stated = s.stated && len(s.ahead) == 0
	if s.walk(p.model.now.Seconds, func(at place, seconds float64) { p.tell(u, at, seconds, Walked) }); !s.known {
		p.tell(u, s.at, s.since, Lost)
	}
}

func (p *matchPositions) tellIfMoving(u *Entity, s *mover) {
	if s.known && len(s.ahead) > 0 {
		p.tell(u, s.at, s.since, Walked)
	}
}

func (p *matchPositions) tell(u *Entity, at place, seconds float64, how Arrival) {
	for _, observe := range p.onStep {
		observe(u, Step{Seconds: float32(seconds), Point: at.Point, How: how, packed: at.packed})
	}
}
