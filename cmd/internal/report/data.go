package report

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/view"
)

// matchData is what a section embeds for the script.
type matchData struct {
	First      int32 `json:"first"`
	Last       int32 `json:"last"`
	ChartsFrom int32 `json:"chartsFrom"`
	// End is the match's last moment, which Last rounds up.
	End       float64                 `json:"end"`
	Champions []championData          `json:"champions"`
	Sides     *[len(sides)]rowHistory `json:"sides"`
	field
}

type championData struct {
	Name   string `json:"name"`
	Player string `json:"player"`
	mover
	*history
	// Inventories are what history.Inventory counts through.
	Inventories []heldItems `json:"inventories"`
	GoldChart   series      `json:"goldChart"`
	Experience  series      `json:"experience"`
	// JoinedLate says that the champion was not in the match before its history begins.
	JoinedLate bool `json:"joinedLate"`
}

// writeData writes JSON with every <, > and & escaped, so that no text in it can end its element.
func (s *section) writeData(w io.Writer) error {
	d := matchData{
		First: s.first, Last: s.last, ChartsFrom: s.chartsFrom, End: s.Now().Seconds,
		Champions: []championData{}, Sides: sideHistories.Of(s.Model), field: s.field,
	}
	for _, u := range s.champions {
		h := histories.Of(u)
		c := championData{
			Name: view.Character(u.Unit), Player: encode.Plain(u.Player), mover: newMover(u, championTolerance), history: h,
			GoldChart: s.goldChart(h), Experience: h.experience, JoinedLate: u.FromSpawn && u.CreatedAt.Seconds > 0,
		}
		for i := range h.inventories {
			c.Inventories = append(c.Inventories, itemsOf(&h.inventories[i]))
		}
		d.Champions = append(d.Champions, c)
	}
	// encoding/json would hold all of the text in memory.
	return json.MarshalWrite(w, d, jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true), json.FormatNilSliceAsNull(true))
}
