package keys_test

import (
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/keys"
	"github.com/riftcap/riftcap/tables"
)

var right, wrong = []byte("the key that fits"), []byte("some other key")

func TestMessagesShowTheirKey(t *testing.T) {
	for _, given := range [][]keys.Key{{keys.Of(wrong), keys.Of(right)}, {keys.Of(wrong)}} {
		ring := keys.NewRing(given)
		search, found := ring.Search(keys.Candidate{}), keys.Candidate{}
		for i, settled := uint32(0), false; i < 200 && !settled; i++ {
			message := slices.Concat([]byte{0x3F}, dt.U32(tables.FirstMadeID+i), dt.U32(i))
			found, settled = search.Try(&enet.Envelope{Channel: builds.EventsChannel}, dt.Encipher(right, message))
		}
		if _, likely := search.Likely(); len(given) == 2 && found != ring[1] || len(given) == 1 && (found.State != keys.NoneFits || likely) {
			t.Errorf("of %d keys, number %d was found", len(given), slices.Index(ring, found))
		}
	}
}

func TestRegisterSettlesTheKeyAtOnce(t *testing.T) {
	id := []byte{1, 2, 3, 4, 5, 6, 7, 8}
	body := dt.New().Client("4.20.0.315", 1).Body(builds.Register, dt.Fields{"playerId": id, "proof": dt.Encipher(right, id)})
	for want, given := range map[keys.State][]byte{keys.Given: right, keys.NoneFits: wrong} {
		search := keys.NewRing([]keys.Key{keys.Of(given)}).Search(keys.Candidate{})
		found, settled := search.Try(&enet.Envelope{Sender: builds.Client, Channel: builds.RegistrationChannel}, append([]byte{0}, body...))
		if found.State != want || !settled || !search.Registered {
			t.Errorf("got %v, settled %v; want %v", found.State, settled, want)
		}
	}
}
