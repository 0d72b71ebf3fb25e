package match_test

import (
	"math"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// readRecorded gives a model one of the reference captures or replays.
func readRecorded(t *testing.T, m *match.Model, file string) {
	t.Helper()
	path := dt.Shared(t, "captures/"+file)
	d := dissect.Dissector{Messages: m.Messages()}
	for _, c := range dt.Cases(t) {
		for _, text := range c.Keys {
			if key, err := dissect.ParseKey(text); err == nil && c.File == path {
				d.Keys = append(d.Keys, key)
			}
		}
	}
	match.Follow(&d, func(e *match.Event) error {
		m.Apply(e)
		return nil
	})
	if _, err := d.Read(t.Context(), dissect.File(path)); err != nil {
		t.Fatal(err)
	}
	m.Finish()
}

func TestPredictedPositionsMeetTheStatedOnes(t *testing.T) {
	for _, file := range []string{"riot-4.13-5v5.pcap.gz", "riot-3.8.rofl"} {
		t.Run(file, func(t *testing.T) {
			var misses []float64
			// Used first, this part sees each message before Positions does.
			compare := match.NewPart(func(m *match.Model) {
				check := func(unit *dissect.Unit, stated dissect.Position) {
					if unit == nil || unit.Kind != tables.Champion {
						return
					}
					if at := m.PositionOf(unit); at != nil {
						misses = append(misses, math.Hypot(float64(at.X-stated.X), float64(at.Z-stated.Z)))
					}
				}
				m.On("WaypointGroup", "WaypointGroupAtSpeed").Do(func(e *match.Event) {
					for movement := range e.Field("movements").Items() {
						for first := range movement.Member("points").Path() {
							check(movement.EntryUnit(), first)
							break
						}
					}
				})
				m.On("AttackFrom").Do(func(e *match.Event) { check(e.Unit, e.Field("from").Position()) })
				m.On("SpellCastAnswer").Do(func(e *match.Event) { check(e.Unit, e.Field("launchAt").Position()) })
			})
			m := match.NewModel(compare, match.Tracks, match.SideSight)
			match.OnWarning(m, func(w match.OtherOrigin) { t.Error(w.Warning()) })
			readRecorded(t, m, file)
			if slices.Sort(misses); len(misses) < 25000 {
				t.Fatalf("only %d positions were predicted", len(misses))
			}
			median, high := misses[len(misses)/2], misses[len(misses)*95/100]
			if t.Logf("%d checks: median %.1f, 95th percentile %.1f", len(misses), median, high); median > 10 || high > 50 {
				t.Error("the predictions are too far off")
			}
			expect(t, "has each side's sight", m.HasSideSight(), true)
			turrets, steps, kept := 0, 0, 0
			for _, u := range m.Units() {
				if _, known := m.Position(u); known && u.Kind == tables.Turret {
					turrets++
				}
				if u.Kind == tables.Champion {
					steps, kept = steps+len(u.Track()), kept+len(u.Track().Simplified(40))
					expect(t, u.Name+" is seen by its own side", u.SeenBy(u.Side), true)
				}
			}
			t.Logf("the champions' tracks have %d steps, and %d when simplified", steps, kept)
			expect(t, "turrets with a position", turrets, 24)
		})
	}
}

func TestOriginsOfRecordedServers(t *testing.T) {
	for file, want := range map[string]tables.Point{
		"emulator-duel.pcap.gz": {X: 7100, Z: 7225}, "emulator-any.pcap.gz": {X: 7100, Z: 7225}, "emulator-two-keys.pcap.gz": {X: 7100, Z: 7225}, "emulator-dominion.pcap.gz": {X: 6900, Z: 6125},
		"riot-4.12-duel.pcap.gz": {}, "riot-4.12-gaps.pcap.gz": {}, "riot-4.12-rough.pcapng.gz": {},
	} {
		var got tables.Point
		m := match.NewModel(match.Positions)
		match.OnWarning(m, func(w match.OtherOrigin) { got = w.Server; t.Log(file, w.Warning()) })
		if readRecorded(t, m, file); math.Hypot(float64(got.X-want.X), float64(got.Z-want.Z)) > 3 {
			t.Errorf("%s: the other origin is %v, want %v", file, got, want)
		}
	}
}
