package byid

import (
	"math/rand/v2"
	"testing"
)

func TestMapAgreesWithAPlainMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m Map[int]
	plain := map[uint32]*int{}
	for step := range 20_000 {
		// The ids clash in their low bits, and 0 is among them.
		id := random.Uint32N(uint32(2+step/50)) | random.Uint32N(3)<<30
		if random.IntN(4) == 0 {
			plain[id] = new(int)
			m.Put(id, plain[id])
		}
		for _, id := range []uint32{id, 0} {
			if m.Get(id) != plain[id] || m.Len() != len(plain) {
				t.Fatalf("at step %d, id %#x gives %p, want %p", step, id, m.Get(id), plain[id])
			}
		}
	}
}
