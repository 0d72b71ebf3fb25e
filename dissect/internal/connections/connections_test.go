package connections_test

import (
	"testing"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/connections"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/keys"
)

func TestConnectionIsAnnouncedFirstAndHasPayloadsOnlyWithAKey(t *testing.T) {
	for key, want := range map[string]keys.State{dt.PublishedKey: keys.Published, dt.OtherKey: keys.NoneFits} {
		c := dt.New().Client("4.20.0.315", 50000)
		c.Key = key
		c.Join("CLASSIC")
		queue, batches := handover.New(false)
		assembler := enet.Assembler{Handler: connections.NewHandler(nil, queue)}
		for i := range c.Datagrams {
			assembler.Datagram(&c.Datagrams[i])
		}
		assembler.Close()
		queue.Close()
		counts := map[handover.Kind]int{}
		for b := range batches {
			for _, e := range b.Events {
				counts[e.Kind]++
			}
			if first, last := &b.Events[0], &b.Events[len(b.Events)-1]; first.Kind != handover.Opened || last.Kind != handover.Closed {
				t.Fatalf("the events run from kind %d to %d", first.Kind, last.Kind)
			} else if o := b.Opening(first); o.Key != want || o.Number != 1 || o.Client != c.Address {
				t.Errorf("got %+v, want the key to be %v", o, want)
			}
		}
		if counts[handover.Opened] != 1 || (counts[handover.Payload] > 0) != (want != keys.NoneFits) {
			t.Errorf("%v: the events by kind are %v", want, counts)
		}
	}
}
