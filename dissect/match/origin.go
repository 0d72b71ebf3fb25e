package match

import (
	"fmt"
	"math"

	"github.com/riftcap/riftcap/tables"
)

// OtherOrigin warns that the server packs paths from another origin than the map's.
type OtherOrigin struct {
	Map    *tables.Map
	Server tables.Point
	// Since is when positions began to go by it.
	Since Moment
}

// Warning says which origin positions go by.
func (w OtherOrigin) Warning() string {
	text := fmt.Sprintf("the server packs paths from about %.0f,%.0f and not from the map's origin %.0f,%.0f; positions are where the server meant them",
		w.Server.X, w.Server.Z, w.Map.Origin.X, w.Map.Origin.Z)
	if w.Since.Seconds >= 1 {
		text += fmt.Sprintf(", but any given before second %.0f of the match may be %.0f game units off", math.Ceil(w.Since.Seconds), distance(w.Server, w.Map.Origin))
	}
	return text
}

// serverOrigin is what a model knows of the origin that the server packs paths from.
type serverOrigin struct {
	meter    OriginMeter
	measured bool
	// offset is added to every unpacked point, and has been since offsetSince.
	offset      tables.Point
	offsetSince Moment
}

// measureOrigin takes two statements of where a standing unit is, of which one is packed. It gives back the later one, by the origin as now known.
func (p *matchPositions) measureOrigin(u *Entity, earlier, later place) place {
	if p.measured {
		return later
	}
	plain, unpacked := later.Point, less(earlier.Point, p.offset)
	if later.packed {
		plain, unpacked = earlier.Point, less(later.Point, p.offset)
	}
	// In the first second nobody has gone anywhere, but LeagueSandbox nudges its champions by
	// some 12 units. So a pair from then serves at once, and only until there are better ones.
	const firstSecond, clearlyOff = 1, 30
	m, before := p.model, p.offset
	if u.FromSpawn && m.now.Seconds-m.began.Seconds < firstSecond {
		if u.Kind == tables.Champion && p.offset == (tables.Point{}) && distance(plain, unpacked) > clearlyOff {
			p.setOffset(less(plain, unpacked))
		}
	} else {
		const leastSpots = 3
		p.meter.Add(plain, less(unpacked, p.ground.Origin))
		if origin, _, settled := p.meter.Measure(leastSpots); settled {
			if p.measured = true; SameOrigin(origin, p.ground.Origin) {
				origin = p.ground.Origin
			}
			p.setOffset(less(origin, p.ground.Origin))
			p.warnOfOrigin()
		}
	}
	later.shift(less(p.offset, before))
	return later
}

// setOffset moves all that came from packed paths.
func (p *matchPositions) setOffset(offset tables.Point) {
	by := less(offset, p.offset)
	if p.offset == (tables.Point{}) {
		p.offsetSince = p.model.now
	}
	p.offset = offset
	for u := range p.model.entities.Values() {
		s := movers.Of(u)
		s.at.shift(by)
		if s.shiftAhead(by); p.onShift != nil {
			p.onShift(u, by)
		}
	}
}

func (p *matchPositions) warnOfOrigin() {
	if p.offset != (tables.Point{}) {
		p.model.Warn(OtherOrigin{p.ground, moved(p.ground.Origin, p.offset), p.offsetSince})
	}
}
