package handover_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/handover"
)

func TestPayloadsCrossInOrderAndAreDecipheredOnDemand(t *testing.T) {
	key, random := []byte("sixteen byte key"), rand.NewChaCha8([32]byte{})
	cipher, _ := ecb.New(key)
	var sent [][]byte
	for i := range 4000 {
		payload := make([]byte, i%90)
		_, _ = random.Read(payload)
		sent = append(sent, payload)
	}
	queue, batches := handover.New(false)
	go func() {
		defer queue.Close()
		for i, payload := range sent {
			queue.Payload(0, &enet.Envelope{Frame: i}, dt.Encipher(key, payload), cipher)
		}
	}()
	taken := 0
	for b := range batches {
		for i := range b.Events {
			p, want := b.Payload(&b.Events[i]), sent[taken]
			clearBytes := min(len(want), ecb.BlockSize)
			if len(want) > 0 && want[0] == builds.ContainerCommand {
				clearBytes = len(want)
			}
			early := bytes.Equal(p.Bytes[:clearBytes], want[:clearBytes])
			if p.Decipher(); !early || !bytes.Equal(p.Bytes, want) || b.Events[i].Frame != taken {
				t.Errorf("payload %d is %x, want %x; its start was clear: %v", taken, p.Bytes, want, early)
			}
			taken++
		}
	}
	if taken != len(sent) {
		t.Errorf("%d of %d payloads came", taken, len(sent))
	}
}

func TestSlotsAreUsedAgainAndDescriptionsSurviveACopy(t *testing.T) {
	queue, batches := handover.New(false)
	first := queue.Open(handover.Opening{Number: 1}, 0)
	queue.Open(handover.Opening{Number: 2}, 0)
	queue.Closed(first, enet.Stats{Datagrams: 7})
	queue.Open(handover.Opening{Number: 3}, 0)
	queue.Close()
	var kept handover.Batch
	for b := range batches {
		for i := range b.Events[1:] {
			kept.Append(b, &b.Events[i+1])
		}
	}
	e := kept.Events
	got := []int{int(e[0].Slot), kept.Opening(&e[0]).Number, kept.Stats(&e[1]).Datagrams, int(e[2].Slot), kept.Opening(&e[2]).Number}
	if want := []int{1, 2, 7, int(first), 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
