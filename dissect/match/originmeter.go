package match

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/tables"
)

// An OriginMeter finds the origin that a server packs paths from, by spots that it has given both
// in plain coordinates and packed. The zero value is ready.
type OriginMeter struct{ x, z []packing }

// A packing is one coordinate of a spot: as the server gave it plainly, and as a path has it, in game units from the origin.
type packing struct{ plain, fromOrigin float32 }

const (
	// packingError is how far a spot may be from the true origin on an axis, with the error of the median.
	packingError = 3
	mostSpots    = 256
)

// Add takes a spot. A meter that is full begins anew.
func (o *OriginMeter) Add(plain, fromOrigin tables.Point) {
	if len(o.x) == mostSpots {
		o.x, o.z = o.x[:0], o.z[:0]
	}
	o.x, o.z = append(o.x, packing{plain.X, fromOrigin.X}), append(o.z, packing{plain.Z, fromOrigin.Z})
}

// Spots is how many the meter holds.
func (o *OriginMeter) Spots() int { return len(o.x) }

// Measure gives the origin and how many spots agree on it. It is settled if those are most of them, and at least
// so many: units that moved between the two messages do not agree. A few spots tell it to within 2 game units, and some dozens exactly.
func (o *OriginMeter) Measure(least int) (origin tables.Point, agreeing int, settled bool) {
	if len(o.x) < max(least, 1) {
		return origin, 0, false
	}
	origin = tables.Point{X: likeliestOrigin(o.x), Z: likeliestOrigin(o.z)}
	for i := range o.x {
		if SameOrigin(tables.Point{X: o.x[i].origin(), Z: o.z[i].origin()}, origin) {
			agreeing++
		}
	}
	return origin, agreeing, agreeing >= least && 2*agreeing > len(o.x)
}

// SameOrigin says that two origins differ by no more than packing loses.
func SameOrigin(a, b tables.Point) bool {
	return max(a.X-b.X, b.X-a.X, a.Z-b.Z, b.Z-a.Z) <= packingError
}

func (p packing) origin() float32 { return p.plain - p.fromOrigin }

// likeliestOrigin is the whole number near the median that packs most coordinates as they were sent.
func likeliestOrigin(spots []packing) (best float32) {
	var room [mostSpots]float32
	origins := room[:len(spots)]
	for i, p := range spots {
		origins[i] = p.origin()
	}
	slices.Sort(origins)
	median, most := float32(math.Round(float64(origins[len(origins)/2]))), -1
	for _, shift := range [...]float32{0, -1, 1, -2, 2} {
		right := 0
		for _, p := range spots {
			if math.Trunc(float64(p.plain-median-shift)/2) == math.Round(float64(p.fromOrigin)/2) {
				right++
			}
		}
		if right > most {
			best, most = median+shift, right
		}
	}
	return best
}
