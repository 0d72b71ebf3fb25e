package units_test

import (
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/internal/units"
	"github.com/riftcap/riftcap/tables"
)

func TestOnlyUnawaitedChangesAreAnnounced(t *testing.T) {
	const id, other = tables.FirstMadeID + 1, tables.FirstMadeID + 2
	var (
		total   int
		changes []units.Change
	)
	c := dt.New().Client("4.20.0.315", 1)
	r := units.NewRegistry(&total, func(change units.Change) { changes = append(changes, change) })
	r.SetBuild(c.Build)
	create := func(id uint32, character string) func() {
		var fields layout.Tree
		if err := c.Build.Layouts(builds.CreateChampion).Decode(&fields, c.Body(builds.CreateChampion, dt.Fields{"asset": []byte(character)})); err != nil {
			t.Fatal(err)
		}
		return func() { r.Create(id, units.Creation{Type: builds.CreateChampion, Fields: &fields}) }
	}
	if u := r.Unit(id); u.Index != -1 || !r.Awaits(u) || total != 0 {
		t.Errorf("a unit that was only looked up is %+v, and there are %d", u, total)
	}
	for _, step := range []struct {
		name string
		do   func()
		want []units.Change
	}{
		{"first creation", create(id, "Annie"), nil},
		{"the same again", create(id, "Annie"), nil},
		{"another character", create(id, "Ashe"), []units.Change{units.Replaced}},
		{"another side", func() { r.ChangeSide(id, tables.Blue) }, []units.Change{units.Replaced}},
		{"inference", func() { r.Narrow(r.Add(other), c.Build.TablesOf(tables.Minion), 1, 1) }, nil},
		{"creation of an inferred unit", create(other, "Zed"), []units.Change{units.Refined}},
	} {
		changes = nil
		if step.do(); !slices.Equal(changes, step.want) {
			t.Errorf("%s: got changes %v, want %v", step.name, changes, step.want)
		}
	}
	if r.Close(); total != 0 || r.Unit(id).Name != "Ashe" {
		t.Errorf("after closing there are %d units, and the first is %v", total, r.Unit(id))
	}
}
