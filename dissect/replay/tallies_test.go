package replay

import (
	"slices"
	"testing"

	"github.com/riftcap/riftcap/tables"
)

func TestResultsUseTheNamesOfTallies(t *testing.T) {
	for _, name := range slices.Concat(roflTallies, lrfTallies) {
		if !slices.ContainsFunc(tables.AllTallies, func(f *tables.Field) bool { return f.Name == name.tally }) {
			t.Errorf("%s is given as %s, which is no tally", name.inFile, name.tally)
		}
	}
}
