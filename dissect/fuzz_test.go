package dissect_test

import (
	"bytes"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func seedMessages(c *dt.Client) [][]byte {
	batch := c.Message(builds.Replication, 0, dt.Batch(1, gold(475), dt.Entry(minion, dt.Run(1, 0x81, m(0), n(1<<30)), dt.Run(3, 4, m(1)))))
	creation := c.Message(builds.CreateTurret, 0, c.Body(builds.CreateTurret, dt.Fields{"turret": dt.U32(turret), "name": []byte("Turret_T1_L_03_A")}))
	return [][]byte{
		batch, creation,
		c.Message(builds.ChampionStats, hero, dt.Tallies(tables.ARAMTallies, dt.Fields{"name": []byte("Ada")})),
		c.Message(builds.HealthBar, hero, []byte{3, 1, 100, 0, 0, 0}),
		c.Message(builds.GoldSourcesLog, 0, dt.U32(2), []byte("hi")),
		c.Message(builds.StreamChunk, 0, dt.U32(1), dt.U32(1), dt.U32(0), []byte{1}, make([]byte, 12), dt.Records(1, batch)),
		dt.Container(batch, c.Message(builds.EnterSight, turret, dt.Carrying(creation)), c.Message(builds.LevelCap, hero, []byte{6})),
	}
}

// FuzzPayload covers containers, carried messages, spectator chunks and every layout of every build.
func FuzzPayload(f *testing.F) {
	var all []*builds.Build
	for _, patch := range builds.Patches() {
		all = append(all, builds.Of(patch))
	}
	all = append(all, builds.Candidates(builds.Everything)...)
	for _, message := range seedMessages(dt.New().Client("4.20", 1)) {
		f.Add(uint8(len(builds.Patches())-1), message)
	}
	f.Fuzz(func(t *testing.T, build uint8, payload []byte) {
		var tracker match.Tracker
		d := dissect.Decoder{Build: all[int(build)%len(all)], OnMessage: func(m *dissect.Message) error {
			if e := tracker.Track(m); m.Err != nil && e.HasHistory {
				t.Errorf("%s has replicated values or tallies, and the error %v", m.Type, m.Err)
			}
			if size := len(m.AppendBytes(nil)); size > len(payload)+5 {
				t.Errorf("a message of %d bytes came out of %d", size, len(payload))
			}
			return nil
		}}
		if err := d.Decode(payload); err != nil {
			t.Error(err)
		}
	})
}

// FuzzInput covers whole files. One capture is not enciphered, so that a change reaches the messages.
func FuzzInput(f *testing.F) {
	for _, fromTheTop := range []bool{true, false} {
		c := dt.New().Client("4.13.0.265", 1)
		if c.MTU = 200; fromTheTop {
			c.Key = ""
			c.Connect()
		}
		for _, message := range seedMessages(c) {
			event(c, message)
		}
		c.Disconnect()
		c.Connect()
		f.Add(c.Pcap())
	}
	f.Add(dt.Rofl("3.8.0.154", record("3.8.0.154", tables.Classic38Tallies).segments()[1:]...))
	f.Add([]byte(`[{"Time": 1, "Bytes": "xAAAAAABAAAAAA==", "Channel": 4, "Flags": 64}]`))
	f.Fuzz(func(t *testing.T, file []byte) {
		open := 0
		var d dissect.Dissector
		d.Subscribe(dissect.Subscriber{
			OnOpen:  func(*dissect.Connection) { open++ },
			OnClose: func(*dissect.Connection) error { open--; return nil },
		})
		match.Follow(&d, func(e *match.Event) error {
			if e.Conn.Match == nil || e.Conn.Build == nil {
				t.Error("a message has no match or no build")
			}
			return nil
		})
		if _, _ = d.Read(t.Context(), dissect.Reader("fuzz", bytes.NewReader(file))); open != 0 {
			t.Errorf("%d connections were not closed", open)
		}
	})
}
