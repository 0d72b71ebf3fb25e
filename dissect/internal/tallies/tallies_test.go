package tallies_test

import (
	"errors"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/internal/tallies"
	"github.com/riftcap/riftcap/tables"
)

func TestListIsChosenByModeAndThenByFit(t *testing.T) {
	build := builds.Newest()
	classic, dominion := build.Tallies("CLASSIC")[0], build.Tallies("ODIN")[0]
	body := func(list *tables.TallyList) []byte {
		return dt.Tallies(list, dt.Fields{"side": dt.U32(tables.Blue)})[4:]
	}
	for name, test := range map[string]struct {
		body    []byte
		want    *tables.TallyList
		surplus int
	}{
		"the mode's":     {body(classic), classic, 0},
		"another mode's": {body(dominion), dominion, 0},
		"too long":       {append(body(classic), 1), classic, 1},
		"too short":      {body(classic)[:9], nil, 0},
	} {
		tree := layout.Tree{Body: test.body}
		list, err := tallies.Read(&tree, 0, build, "CLASSIC")
		if list != test.want || errors.Is(err, tallies.ErrNoList) != (list == nil) || tree.Surplus() != test.surplus ||
			tallies.Other(list, build, "CLASSIC") != (list == dominion) {
			t.Errorf("%s: got a list %v, a surplus of %d and %v", name, list != nil, tree.Surplus(), err)
		}
	}
}
