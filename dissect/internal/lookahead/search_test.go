package lookahead_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/lookahead"
)

func TestSearchEndsAtItsOwnClockSyncOrAChangeOfPace(t *testing.T) {
	const at = int64(30 * time.Second)
	c, key := dt.New().Client("4.20.0.315", 1), []byte("sixteen byte key")
	cipher, _ := ecb.New(key)
	level, sync := c.Message(builds.LevelUp, 7, []byte{2, 1}), c.Message(builds.ClockSync, 0, dt.F32(12.5))
	found := &lookahead.NextSync{Seconds: 12.5, UnixNano: at, Silences: []lookahead.Silence{{End: at, Length: time.Duration(at)}}}
	for name, test := range map[string]struct {
		last []byte
		want *lookahead.NextSync
	}{
		"alone":     {sync, found},
		"container": {dt.Container(level, sync), found},
		"pace":      {c.Message(builds.GameSpeed, 0, dt.F32(2)), nil},
	} {
		queue, batches := handover.New(false)
		e := enet.Envelope{UnixNano: at, Sender: builds.Server, Channel: builds.EventsChannel}
		queue.Payload(0, &e, dt.Encipher(key, level), cipher)
		queue.Payload(1, &e, dt.Encipher(key, sync), cipher)
		queue.Payload(0, &e, dt.Encipher(key, test.last), cipher)
		queue.Close()
		search := lookahead.Search{Build: c.Build}
		for b := range batches {
			for i := range b.Events {
				if over := search.Keep(b, &b.Events[i]); over != (i == 2) {
					t.Errorf("%s: over is %v at event %d", name, over, i)
				}
			}
		}
		if last := search.Kept.Clear(&search.Kept.Events[2]); !reflect.DeepEqual(search.Found, test.want) || string(last) != string(test.last) {
			t.Errorf("%s: found %+v, and kept %x", name, search.Found, last)
		}
	}
}
