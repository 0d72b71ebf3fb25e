package match_test

import (
	"context"
	"fmt"
	"log"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// Where were the champions after one minute, and where did they end?
func Example_positions() {
	m := match.NewModel(match.Tracks)
	d := dissect.Dissector{Messages: m.Messages()}
	match.Follow(&d, func(e *match.Event) error {
		m.Apply(e)
		return nil
	})
	if _, err := d.Read(context.Background(), dissect.File("../../testdata/duel.pcap.gz")); err != nil {
		log.Fatal(err)
	}
	m.Finish()
	for _, u := range m.Units() {
		if u.Kind != tables.Champion {
			continue
		}
		if at, known := u.Track().At(60); known {
			fmt.Printf("%s was at %.0f,%.0f\n", u.Name, at.X, at.Z)
		}
		if at, known := m.Position(u); known {
			fmt.Printf("%s ended at %.0f,%.0f\n", u.Name, at.X, at.Z)
		}
	}
	// Output:
	// Ezreal was at 3398,6060
	// Ezreal ended at 3856,5890
	// Annie was at 7172,7090
	// Annie ended at 6230,6314
}
