package diff

import (
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/tables"
)

func TestTheTablesNameWhatExists(t *testing.T) {
	for name := range strings.FieldsSeq(chosenValues) {
		if !slices.ContainsFunc(tables.Fields(), func(f *tables.Field) bool { return f.Name == name }) {
			t.Errorf("there is no value %s", name)
		}
	}
	for path := range strings.FieldsSeq(fieldsByView + " " + fieldsByChance) {
		names := strings.Split(path, ".")
		for _, name := range names[1:] {
			if _, err := builds.MustMessage(names[0]).Field(name); err != nil {
				t.Error(err)
			}
		}
	}
	for _, o := range occasions {
		for _, m := range messagesNamed(o.brings) {
			if !slices.Contains(m.Senders, builds.Server) || o.own != is(m, forOwner) {
				t.Errorf("%s is not a server's, or does not fit the occasion %q", m, o.name)
			}
		}
		if shownBy := messagesNamed(o.shownBy); len(shownBy) == 1 && slices.Contains(messagesNamed(o.brings), shownBy[0]) {
			t.Errorf("%s is its own occasion", shownBy[0])
		}
	}
}
