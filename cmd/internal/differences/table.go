package differences

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/diff"
	"github.com/riftcap/riftcap/tables"
)

// An Input is one of the two that were compared.
type Input struct {
	Name    string
	Profile *diff.Profile
}

var headings = map[diff.Reason]string{
	diff.Chance:     "it may just not have happened in one of the matches",
	diff.Spectator:  "a spectator and a player are not sent the same",
	diff.Build:      "the builds differ",
	diff.Map:        "the maps differ",
	diff.Incomplete: "an input lacks the start of its match, has gaps, or does not keep how its messages were sent",
	diff.Client:     "it is the client that sends these",
}

// WriteTable names the inputs, and writes a table of the differences between the servers and one for each reason to set others apart.
func WriteTable(w *record.Writer, inputs [2]Input, found []diff.Difference, color bool) error {
	palette := render.NewPalette(color)
	printf := func(format string, args ...any) {
		_, err := fmt.Fprintf(w, format, args...)
		w.Keep(err)
	}
	for side, input := range inputs {
		printf("%s %s (%s)\n", palette.Heading.Paint(fmt.Sprintf("%-7s", sideNames[side]+":")), encode.Plain(input.Name), strings.Join(input.Profile.Describe(), ", "))
	}
	if len(found) == 0 || found[0].Apart != "" {
		printf("\nNo differences between the servers.\n")
	}
	for len(found) > 0 {
		reason, grid := found[0].Apart, newGrid()
		for ; len(found) > 0 && found[0].Apart == reason; found = found[1:] {
			grid.Add(row(&found[0], &palette)...)
		}
		if printf("\n"); reason != "" {
			printf("%s\n", palette.Heading.Paint("Set apart, because "+headings[reason]+":"))
		}
		w.Keep(grid.Write(w, &palette))
	}
	return w.Flush()
}

func newGrid() *render.Grid {
	grid := &render.Grid{Columns: []render.Column{{Title: "DIFFERENCE"}, {Title: "WHAT"}}}
	for _, side := range sideNames {
		grid.Columns = append(grid.Columns, render.Column{Title: strings.ToUpper(side)}, render.Column{Title: "COUNT", Right: true}, render.Column{Title: "FRAME", Right: true})
	}
	return grid
}

func row(d *diff.Difference, palette *render.Palette) []string {
	what := palette.Message.Paint(d.Message.Name)
	if d.Field != "" {
		what += " " + palette.Value.Paint(d.Field)
	}
	if d.Kind != tables.Unknown {
		what += palette.Dim.Paint(" (" + d.Kind.String() + ")")
	}
	cells := []string{string(d.Aspect), what}
	for _, h := range d.Habits {
		count, frame := strconv.Itoa(h.Count), "-"
		if h.Of > h.Count {
			count += "/" + strconv.Itoa(h.Of)
		}
		if h.Frame > 0 {
			frame = strconv.Itoa(h.Frame)
		}
		cells = append(cells, h.Does, count, palette.Dim.Paint(frame))
	}
	return cells
}
