package framing_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/framing"
)

func TestUnwrapping(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 1)
	level, sync := c.Message(builds.LevelUp, 7, []byte{2, 1}), c.Message(builds.ClockSync, 0, dt.F32(1))
	carrying := func(messages ...[]byte) []byte {
		return c.Message(builds.EnterLocalSight, 9, dt.Carrying(messages...), dt.F32(1), dt.F32(1))
	}
	tooDeep := level
	for range framing.MaxNesting {
		tooDeep = dt.Container(carrying(tooDeep))
	}
	for name, test := range map[string]struct {
		payload []byte
		want    []string
		syncs   int
	}{
		"alone":           {level, []string{"LevelUp 7"}, 0},
		"only counted":    {sync, nil, 1},
		"container":       {dt.Container(level, sync, level), []string{"LevelUp 7", "LevelUp 7"}, 1},
		"carried first":   {carrying(sync, level), []string{"LevelUp 7 in EnterLocalSight", "EnterLocalSight 9"}, 1},
		"short header":    {level[:3], []string{"broken"}, 0},
		"short container": {dt.Container(level, level)[:12], []string{"LevelUp 7", "broken"}, 0},
		"too deep": {tooDeep, slices.Concat([]string{"broken"},
			slices.Repeat([]string{"EnterLocalSight 9 in EnterLocalSight"}, framing.MaxNesting/2), []string{"EnterLocalSight 9"}), 0},
	} {
		var got []string
		u := framing.Unwrapper{
			Shared: new(framing.Shared), Build: c.Build, Counts: make([]framing.Count, len(builds.Messages())),
			Wanted: builds.SetOf(builds.LevelUp).With(framing.Carriers...),
			OnMessage: func(m *framing.Message) {
				text := fmt.Sprint(m.Type, " ", m.NetID)
				if m.Broken {
					text = "broken"
				} else if m.Carrier() != nil {
					text += " in " + m.Carrier().Name
				}
				got = append(got, text)
			},
		}
		u.Unwrap(&enet.Envelope{Sender: builds.Server, Channel: builds.EventsChannel}, &ecb.Payload{Bytes: test.payload}, false)
		if syncs := u.Counts[builds.ClockSync.Index].Messages; !slices.Equal(got, test.want) || syncs != test.syncs {
			t.Errorf("%s: got %q and %d ClockSync, want %q", name, got, syncs, test.want)
		}
	}
}
