package match

import (
	"fmt"
	"math"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// An OriginMeter finds how far the origin that a server packs paths from lies off the map's. The zero value is ready.
type OriginMeter struct {
	// dx and dz are what each pair says of the offset.
	dx, dz   []float32
	offset   tables.Point
	measured bool
}

const (
	// packingError is how far a pair may be from the true offset on an axis, with the error of the median.
	packingError = 3
	leastPairs   = 3
	mostPairs    = 256
)

// Add takes one spot as the server gave it in plain coordinates, and as it gave it in a path that
// was unpacked by the map's origin. The offset is settled once most pairs agree on it.
func (o *OriginMeter) Add(plain, unpacked tables.Point) {
	if o.measured {
		return
	}
	if len(o.dx) == mostPairs {
		o.dx, o.dz = o.dx[:0], o.dz[:0]
	}
	o.dx, o.dz = append(o.dx, plain.X-unpacked.X), append(o.dz, plain.Z-unpacked.Z)
	middle, agree := tables.Point{X: wholeMedian(o.dx), Z: wholeMedian(o.dz)}, 0
	for i := range o.dx {
		if withinPacking(o.dx[i]-middle.X, o.dz[i]-middle.Z) {
			agree++
		}
	}
	if o.measured = agree >= leastPairs && 2*agree > len(o.dx); o.measured && !withinPacking(middle.X, middle.Z) {
		o.offset = middle
	}
}

// Offset is the server's origin less the map's, good to 2 game units. It is 0 until it is measured.
func (o *OriginMeter) Offset() (offset tables.Point, measured bool) { return o.offset, o.measured }

func withinPacking(dx, dz float32) bool { return max(dx, -dx, dz, -dz) <= packingError }

func wholeMedian(numbers []float32) float32 {
	var room [mostPairs]float32
	sorted := append(room[:0], numbers...)
	slices.Sort(sorted)
	return float32(math.Round(float64(sorted[len(sorted)/2])))
}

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
	meter OriginMeter
	// offset is added to every unpacked point, and has been since offsetSince.
	offset      tables.Point
	offsetSince Moment
}

// measureOrigin takes two statements of where a standing unit is, of which one is packed. It gives back the later one, by the origin as now known.
func (p *matchPositions) measureOrigin(u *Entity, earlier, later place) place {
	if _, measured := p.meter.Offset(); measured {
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
		p.meter.Add(plain, unpacked)
		if offset, measured := p.meter.Offset(); measured {
			p.setOffset(offset)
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
	for _, u := range p.model.entities {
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
