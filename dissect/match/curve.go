package match

import (
	"math"
	"sort"
)

// A Curve is a series over time: each value holds until the next.
type Curve struct {
	*Series
	points []point
}

type point struct{ seconds, value float32 }

// Add records the series' Last. One that is not known or not finite begins a gap.
func (c *Curve) Add(at Moment) {
	p := point{float32(at.Seconds), float32(math.NaN())}
	if number := c.Last.Number(); c.Last.Known() && finite(number) {
		p.value = float32(number)
	}
	// Where the clock has been set back, what was recorded ahead of it had happened by now.
	for i := len(c.points) - 1; i >= 0 && c.points[i].seconds > p.seconds; i-- {
		c.points[i].seconds = p.seconds
	}
	c.points = append(c.points, p)
}

// At is the value at a second, or NaN in a gap and before the first.
func (c *Curve) At(seconds float64) float64 {
	if after := c.after(seconds); after > 0 {
		return float64(c.points[after-1].value)
	}
	return math.NaN()
}

func (c *Curve) after(seconds float64) int {
	return sort.Search(len(c.points), func(i int) bool { return c.points[i].seconds > float32(seconds) })
}

// Extremes are the lowest and the highest value from one second to another, in the order that they came. They are NaN if there is none.
func (c *Curve) Extremes(from, to float64) (earlier, later float64) {
	points, low, high := c.points[max(c.after(from)-1, 0):c.after(to)], -1, -1
	for i, p := range points {
		switch {
		case math.IsNaN(float64(p.value)):
		case low < 0:
			low, high = i, i
		case p.value < points[low].value:
			low = i
		case p.value > points[high].value:
			high = i
		}
	}
	if low < 0 {
		return math.NaN(), math.NaN()
	}
	return float64(points[min(low, high)].value), float64(points[max(low, high)].value)
}

// An Extent sums up a curve. Its numbers are NaN if the curve has no value.
type Extent struct{ First, Lowest, Highest, Last float64 }

// Extent sums up the curve from a second on.
func (c *Curve) Extent(from float64) Extent {
	e := Extent{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	for _, p := range c.points[max(c.after(from)-1, 0):] {
		switch value := float64(p.value); {
		case math.IsNaN(value):
		case math.IsNaN(e.First):
			e = Extent{value, value, value, value}
		default:
			e = Extent{e.First, min(e.Lowest, value), max(e.Highest, value), value}
		}
	}
	return e
}
