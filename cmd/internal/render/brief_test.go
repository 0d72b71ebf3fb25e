package render

import (
	"io"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/brief"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// membersOf lists the fields that a message may have in any build.
func membersOf(m *builds.Message) []*tables.Field {
	fields := annotate.Fields(m)
	for _, p := range builds.Patches() {
		if l := m.Layout(p); l != nil {
			fields = append(fields, l.Fields...)
		}
	}
	if m == builds.ChampionStats {
		fields = append(fields, &tables.Field{Name: "tallies", Type: tables.Record, Members: tables.AllTallies})
	}
	return fields
}

func checkParts(t *testing.T, m *builds.Message, parts []brief.Part, fields []*tables.Field) {
	t.Helper()
	for _, p := range parts {
		named := slices.DeleteFunc(slices.Clone(fields), func(f *tables.Field) bool { return f.Name != p.Field })
		inside := annotate.Fields(m)
		for _, f := range named {
			if f.Type == tables.List {
				f = f.Members[0]
			}
			if inside = append(inside, f.Members...); (f.Type == tables.Record) != (p.Kind == brief.Each) && p.Kind != brief.If && p.Kind != brief.Unless {
				t.Errorf("%s: {%s: ...} is for records, and only for them", m, p.Field)
			}
		}
		switch {
		case p.Kind == brief.Words:
		case p.Kind == brief.Optional:
			checkParts(t, m, p.Parts, fields)
		case len(named) == 0:
			t.Errorf("%s has no field %q there", m, p.Field)
		case p.Text != "" && !slices.ContainsFunc(named, func(f *tables.Field) bool { return slices.Contains(f.Names, p.Text) }):
			t.Errorf("%s: %s has no value %q", m, p.Field, p.Text)
		default:
			checkParts(t, m, p.Parts, inside)
		}
	}
}

func TestBriefLinesNameRealFields(t *testing.T) {
	for _, m := range builds.Messages() {
		for _, l := range m.Briefs() {
			if checkParts(t, m, l.Parts, membersOf(m)); l.By != "" {
				checkParts(t, m, []brief.Part{{Kind: brief.Value, Field: l.By}}, membersOf(m))
			}
		}
	}
}

func TestBriefDoesNotAllocate(t *testing.T) {
	out, met := NewStream(io.Discard, Options{Brief: true, Color: true, Messages: builds.Messages()}), map[*builds.Message]bool{}
	var tracker match.Tracker
	d := dissect.Decoder{Build: builds.Newest(), Map: 1, OnMessage: func(m *dissect.Message) error {
		e := tracker.Track(m)
		if met[m.Type] = true; m.Err == nil && testing.AllocsPerRun(5, func() { _ = out.Write(e) }) > 0 {
			t.Errorf("%s allocates", m.Type)
		}
		return nil
	}}
	c := dt.New().Client("4.20.0.315", 1)
	const ezreal = 0x40000001
	unit := dt.U32(ezreal)
	for _, name := range []string{"CreateChampion", "Damage", "SpellCastAnswer", "EffectAdded", "ItemAdded", "Loadout", "PlayAnimation", "InputLock"} {
		m := builds.MustMessage(name)
		body := c.Body(m, dt.Fields{"champion": unit, "target": unit, "source": unit, "caster": unit, "animation": []byte("Spell1"), "item": dt.U32(1055)})
		if err := d.Decode(c.Message(m, ezreal, body)); err != nil || !met[m] {
			t.Fatalf("%s was not written: %v", m, err)
		}
	}
}
