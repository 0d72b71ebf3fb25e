package replication_test

import (
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/internal/replication"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/tables"
)

func TestRunsTellTheKindThatNamesThem(t *testing.T) {
	const id = tables.FirstMadeID + 1
	known := units.NewRegistry(new(int), func(units.Change) {})
	known.SetBuild(builds.Newest())
	body := dt.Batch(1, dt.Entry(id, dt.Run(0, 1, dt.Measured(475))))
	var r replication.Reader
	for size := range len(body) {
		if _, whole := r.Split(known.Build(), body[:size]); whole {
			t.Errorf("%d of %d bytes pass for a whole body", size, len(body))
		}
	}
	if surplus, whole := r.Split(known.Build(), append(body, 0)); surplus != 1 || !whole {
		t.Fatalf("got a surplus of %d, whole %v", surplus, whole)
	}
	tree := layout.Tree{Body: body}
	if r.Read(&tree, known); known.Find(id) != nil {
		t.Error("reading added a unit")
	}
	r.Learn(known)
	tree.Reset(body)
	r.Read(&tree, known)
	if e := r.Entries[0]; e.Unit.Kind != tables.Champion || !e.Unit.Inferred || e.Values[0].Field != tables.Gold || e.Values[0].Float32() != 475 {
		t.Errorf("got %+v with %+v", e.Unit, e.Values)
	}
}
