package view

import (
	"math"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// drawPositions writes the units' movement for a terminal: a small map for each, or a table of samples.
func (t *Timeline) drawPositions(m Match) {
	stretch, _ := spanOf(m, t.From, 2)
	var (
		units  []*match.Entity
		trails []match.Track
	)
	for _, u := range m.Units() {
		if trail := trailOf(m, u, stretch); len(trail) > 0 && (t.Units == nil || t.Units(u.Unit)) {
			units, trails = append(units, u), append(trails, trail)
		}
	}
	if len(units) == 0 || t.From > m.Now().Seconds || t.Every > 0 && !m.Now().Known {
		t.sayNoPositions(m)
		return
	}
	if len(units) > maxCurves {
		t.sayCrowded(m, positionTopic.Name)
		units, trails = units[:maxCurves], trails[:maxCurves]
	}
	t.heading("%s: position from %s to %s", t.name(m), Minutes(stretch.from), Minutes(stretch.to))
	named := unitsOf(units, func(u *match.Entity) *dissect.Unit { return u.Unit })
	if t.Every > 0 {
		t.grid(t.sampleGrid(m, stretch, named, func(i int, seconds float64) string { return pointCell(trails[i].At(seconds)) }))
		return
	}
	t.drawMaps(m.Map(), named, trails)
	g := &render.Grid{Columns: []render.Column{left("UNIT"), right("FIRST"), right("LAST"), right("WALKED"), right("JUMPS"), {}}}
	for i, trail := range trails {
		walked, jumps, gaps := measureTrail(trail)
		remark := standing(units[i])
		if gaps && remark == "" {
			remark = "out of sight at times"
		}
		g.Add(render.Label(named[i]), pointCell(trail[0].Point, true), pointCell(trail[len(trail)-1].Point, true), Whole(walked), count(jumps), remark)
	}
	t.grid(g)
	t.footnotes("o is the first position, x the last, and + a turret, an inhibitor or a nexus. Only what the capture shows is drawn and counted.")
}

func (t *Timeline) sayNoPositions(m Match) {
	if m.Map() == nil {
		t.sayNoMap(m)
	} else {
		t.sayEmpty(m, positionTopic.Name)
	}
}

// trailOf is the part of a unit's track that lies in a span. It ends where a minion or a turret died.
func trailOf(m Match, u *match.Entity, stretch span) (trail match.Track) {
	track := u.Track()
	if at, known := m.Position(u); known && len(track) == 0 {
		track = match.Track{{Point: groundPoint(at)}}
	}
	first := slices.IndexFunc(track, func(s match.Step) bool { return s.Seconds > float32(stretch.from) })
	if at, known := track.At(stretch.from); known && (first >= 0 || !u.Dead) {
		trail = append(trail, match.Step{Seconds: float32(stretch.from), Point: at, How: match.Jumped})
	}
	if first >= 0 {
		trail = append(trail, track[first:]...)
	}
	if last := len(trail) - 1; last >= 0 && u.Dead {
		trail = append(trail, match.Step{Seconds: trail[last].Seconds, Point: trail[last].Point, How: match.Lost})
	}
	return trail
}

func measureTrail(trail match.Track) (walked float64, jumps int, gaps bool) {
	for i := 1; i < len(trail); i++ {
		switch from, to := trail[i-1], trail[i]; {
		case from.How == match.Lost:
			gaps = true
		case to.How == match.Jumped:
			jumps++
		case to.Seconds > from.Seconds:
			walked += math.Hypot(float64(to.X-from.X), float64(to.Z-from.Z))
		}
	}
	return walked, jumps, gaps
}

// drawMaps has the maps side by side, since ten trails on one could not be told apart.
func (t *Timeline) drawMaps(ground *tables.Map, units []*dissect.Unit, trails []match.Track) {
	const narrowest, widest, frame = 28, 46, 3
	across := min(max(t.Width/(narrowest+frame), 1), len(units))
	width := min(t.Width/across-frame, widest)
	for first := 0; first < len(units); first += across {
		lines := make([]string, width/2+2)
		for i := first; i < min(first+across, len(units)); i++ {
			ink, title := t.palette.Side(units[i].Side), displaywidth.TruncateString(shortTitle(units[i], units), width-2, "…")
			lines[0] += "┌ " + ink.Paint(title) + " " + strings.Repeat("─", width-2-displaywidth.String(title)) + "┐ "
			for row, cells := range newMinimap(ground, width).draw(trails[i]) {
				lines[row+1] += "│" + ink.Paint(string(cells)) + "│ "
			}
			lines[len(lines)-1] += "└" + strings.Repeat("─", width) + "┘ "
		}
		t.block()
		for _, line := range lines {
			t.line(strings.TrimSuffix(line, " "))
		}
	}
}
