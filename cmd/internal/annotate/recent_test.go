package annotate

import "testing"

func TestRecentKeepsWhatIsUsedAndStaysSmall(t *testing.T) {
	var r recent[int, int]
	r.put(-1, 7)
	for i := range 10 * mostRecent {
		r.put(i, i)
		if kept, _ := r.get(-1); kept != 7 || len(r.newer)+len(r.older) > 2*mostRecent {
			t.Fatalf("after %d: %d, with %d entries", i, kept, len(r.newer)+len(r.older))
		}
	}
	if _, found := r.get(0); found {
		t.Error("the oldest is kept")
	}
}
