package view

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A minimap draws a track in braille characters, each of which is 2 dots across and 4 down.
type minimap struct {
	ground *tables.Map
	// corner is the top left, and perDot the game units from one dot to the next.
	corner tables.Point
	perDot float64
	rows   [][]rune
}

// newMinimap is square in a terminal whose characters are twice as high as wide.
func newMinimap(ground *tables.Map, width int) *minimap {
	low, high := ground.Bounds()
	c := &minimap{ground: ground, corner: tables.Point{X: low.X, Z: high.Z}, rows: make([][]rune, width/2)}
	c.perDot = float64(max(high.X-low.X, high.Z-low.Z)) / float64(4*len(c.rows))
	for i := range c.rows {
		c.rows[i] = slices.Repeat([]rune{' '}, width)
	}
	return c
}

// dot keeps what lies beyond the map to its edge.
func (c *minimap) dot(at tables.Point) (x, y int) {
	last := float64(4*len(c.rows) - 1)
	return int(min(max(float64(at.X-c.corner.X)/c.perDot, 0), last)), int(min(max(float64(c.corner.Z-at.Z)/c.perDot, 0), last))
}

func (c *minimap) mark(at tables.Point, sign rune) {
	x, y := c.dot(at)
	c.rows[y/4][x/2] = sign
}

func (c *minimap) line(from, to tables.Point) {
	const blank = '\u2800'
	bits := [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	x0, y0 := c.dot(from)
	x1, y1 := c.dot(to)
	steps := max(x1-x0, x0-x1, y1-y0, y0-y1, 1)
	for i := range steps + 1 {
		share := float64(i) / float64(steps)
		x, y := x0+int(math.Round(share*float64(x1-x0))), y0+int(math.Round(share*float64(y1-y0)))
		cell := &c.rows[y/4][x/2]
		*cell = max(*cell, blank) | bits[y%4][x%2]
	}
}

func (c *minimap) draw(track match.Track) [][]rune {
	for _, site := range c.ground.Sites {
		if site.Name != "" {
			c.mark(site.At, '+')
		}
	}
	for i, step := range track {
		if i > 0 && step.How != match.Jumped {
			c.line(track[i-1].Point, step.Point)
		} else {
			c.line(step.Point, step.Point)
		}
	}
	c.mark(track[0].Point, 'o')
	c.mark(track[len(track)-1].Point, 'x')
	return c.rows
}
