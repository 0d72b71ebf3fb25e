package dissect_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

var (
	m = dt.Measured
	n = dt.Counted
)

func TestRuns(t *testing.T) {
	const prop = 0x40000200
	for name, test := range map[string]struct {
		entry []byte
		want  string
	}{
		"the three float forms": {
			dt.Entry(hero, dt.Run(3, 0x1F, []byte{0xFF}, []byte{0xFE, 0xFE, 0xFF, 0xC7, 0x42}, []byte{0, 0, 0xC8, 0x42}, []byte{0, 0, 0, 0}, []byte{0xFE, 0xFF, 0xFF, 0x7F, 0x3F})),
			"champion health=0 resource=99.999985 maxHealth=100 maxResource=0 experience=0.99999994",
		},
		"a five-byte count":   {dt.Entry(hero, dt.Run(1, 1, []byte{0xFF, 0xFF, 0xFF, 0xFF, 0x0F})), "champion actionState=4294967295"},
		"a six-byte count":    {dt.Entry(hero, dt.Run(1, 1, []byte{0x80, 0x80, 0x80, 0x80, 0x80, 0})), "champion raw1"},
		"group 4 after 5":     {dt.Entry(turret, dt.Run(5, 1, n(1)), dt.Run(4, 2, m(7))), "turret targetable=1 raw4"},
		"an empty run":        {dt.Entry(turret, dt.Run(4, 0)), "turret"},
		"a run too long":      {dt.Entry(hero, dt.Run(3, 1, m(5), n(0)), dt.Run(5, 0)), "champion raw3"},
		"a run too short":     {dt.Entry(hero, dt.Run(0, 1, m(9)), dt.Run(3, 3, m(5))), "champion gold=9 raw3"},
		"an unknown bit":      {dt.Entry(hero, dt.Run(3, 1|1<<20, m(5), n(1))), "champion health=5 raw3"},
		"an unnamed float":    {dt.Entry(minion, dt.Run(1, 1<<23, m(2))), "minion g1b23=2"},
		"a building by id":    {dt.Entry(nexus, dt.Run(1, 3, m(5500), n(1))), "building health=5500 invulnerable=1"},
		"a prop":              {dt.Entry(prop, dt.Run(1, 7, m(1), m(2), n(1)), dt.Run(3, 0x14, m(300), n(1))), "prop health=1 maxHealth=2 invulnerable=1 moveSpeed=300 targetable=1"},
		"a turret's resource": {dt.Entry(turret, dt.Run(1, 3, m(2), m(1))), "turret maxResource=2 resource=1"},
	} {
		t.Run(name, func(t *testing.T) {
			c := joined("4.20.0.315")
			c.SendFields(builds.MapProp, 0, dt.Fields{"unit": dt.U32(prop)})
			c.Replicate(1, test.entry)
			expect(t, read(t, c.Capture).lines, test.want)
		})
	}
}

func TestEveryTableReadsBackWhatWasWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, patch := range builds.Patches() {
		build := builds.Of(patch)
		sender := dt.New().Client(patch.String(), 1)
		for _, table := range build.Each(build.TablesOf(tables.Unknown) &^ (build.TablesOf(tables.Champion) &^ build.ChampionTables)) {
			if table.Layout == "usual" || table.Layout == "variant" {
				continue
			}
			for range 20 {
				entry, want := randomEntry(random, build.Encodings[0], table)
				var got []uint32
				decoder := dissect.Decoder{Build: build, As: table.Kind, OnMessage: func(m *dissect.Message) error {
					for _, v := range m.Entries[0].Values {
						if got = append(got, uint32(v.Bits)); v.Field != table.Rows[v.Group][v.Bit] {
							t.Errorf("%s %s: %d/%d read as %s", build, table, v.Group, v.Bit, v.Name)
						}
					}
					return nil
				}}
				if err := decoder.Decode(sender.Message(builds.Replication, 0, dt.Batch(1, entry))); err != nil || !slices.Equal(got, want) {
					t.Fatalf("%s %s: %x gave %v, not %v (%v)", build, table, entry, got, want, err)
				}
			}
		}
	}
}

func randomEntry(random *rand.Rand, encoding *builds.Encoding, table *tables.Table) (entry []byte, values []uint32) {
	var groups []dt.Group
	for _, group := range encoding.GroupOrder {
		mask := random.Uint32() & table.Known[group]
		var run [][]byte
		for rest := mask; rest != 0; rest &= rest - 1 {
			value := random.Uint32() >> random.IntN(33) & 0x7F7FFFFF
			values = append(values, value)
			switch {
			case !encoding.Packed:
				run = append(run, dt.U32(value))
			case table.Measured[group]>>bits.TrailingZeros32(rest)&1 != 0:
				run = append(run, m(math.Float32frombits(value)))
			default:
				run = append(run, n(value))
			}
		}
		if encoding.Packed {
			groups = append(groups, dt.Run(group, mask, run...))
		} else {
			groups = append(groups, dt.FixedRun(group, mask, run...))
		}
	}
	return dt.Entry(hero, groups...), values
}

func TestChampionLayout(t *testing.T) {
	var (
		earlyState = dt.Run(0, 0x03FFFFFF, m(475), m(475), n(0), n(0), n(0), n(0), zeros(20))
		lateState  = dt.Run(0, 0x0FFFFFFF, m(475), m(475), n(0), n(0), n(0x30), n(0), n(0), n(0), zeros(20))
		// Under the late layout this one ends on its length too.
		slyState  = dt.Run(0, 0x03FFFFFF, m(475), m(475), n(0), n(0), n(0), n(0), zeros(1), m(0), []byte{1, 1, 1, 1}, dt.F32(0), zeros(16))
		onlyEarly = dt.Run(0, 1<<6, m(28))
		onlyLate  = dt.Run(0, 1<<6, n(1))
	)
	for name, test := range map[string]struct {
		version string
		runs    []dt.Group
		want    string
	}{
		"4.13 is early":                    {"4.13.0.265", nil, "spellCost2"},
		"4.14 is late":                     {"4.14.0.362", nil, "spellCost0"},
		"a late full state overrules":      {"4.12.0.356", []dt.Group{lateState}, "spellCost0"},
		"an early full state overrules":    {"4.20.0.315", []dt.Group{earlyState}, "spellCost2"},
		"the mask settles it, not the fit": {"4.20.0.315", []dt.Group{slyState}, "spellCost2"},
		"a run that fits one overrules":    {"4.20.0.315", []dt.Group{onlyEarly}, "spellCost2"},
		"a full state beats such a run":    {"4.20.0.315", []dt.Group{onlyEarly, lateState}, "spellCost0"},
		"no run beats a full state":        {"4.12.0.356", []dt.Group{earlyState, onlyLate}, "spellCost2"},
	} {
		t.Run(name, func(t *testing.T) {
			c := joined(test.version)
			for _, run := range append(test.runs, dt.Run(0, 1<<8, m(60))) {
				c.Replicate(1, dt.Entry(hero, run))
			}
			lines := read(t, c.Capture).lines
			expect(t, lines[len(lines)-1:], "champion "+test.want+"=60")
		})
	}
}

func TestUnitReplicatedBeforeItsCreation(t *testing.T) {
	const stranger = 0x40000777
	partial := dt.Entry(stranger, dt.Run(1, 3, m(300), m(400)))
	t.Run("waits for the creation, in order", func(t *testing.T) {
		c := joined("4.20.0.315")
		c.Replicate(1, partial)
		gain(c, 5)
		c.Wait(40 * time.Millisecond)
		c.Minion(stranger)
		expect(t, read(t, c.Capture).lines, "minion health=300 maxHealth=400", gained(5)[0])
	})
	t.Run("gives up on the names, not the values", func(t *testing.T) {
		c := joined("4.20.0.315")
		c.Replicate(1, partial)
		c.Wait(dissect.HoldFor + time.Millisecond)
		c.Minion(stranger)
		expect(t, read(t, c.Capture).lines, "unknown g1b0=300 g1b1=400")
	})
	t.Run("is raw where the tables disagree", func(t *testing.T) {
		c := joined("4.20.0.315")
		c.Replicate(1, dt.Entry(stranger, dt.Run(1, 1, []byte{0x87, 0x80, 0x80, 0x04})))
		expect(t, read(t, c.Capture).lines, "unknown raw1")
	})
	t.Run("is inferred from a full state", func(t *testing.T) {
		c := joined("4.12.0.356")
		c.Replicate(1, dt.Entry(stranger, dt.Run(1, 0x7FFFFF, m(465), zeros(6), make([]byte, 5), zeros(11)), dt.Run(3, 0x3F, zeros(4), n(1), n(0))))
		if r := read(t, c.Capture); !strings.HasPrefix(r.lines[0], "minion? health=465 maxHealth=0") || r.conns[0].Problems.InferredUnits != 1 {
			t.Errorf("got %q with %+v", r.lines, r.conns[0].Problems)
		}
	})
	t.Run("is not read as the unit that has the id later", func(t *testing.T) {
		c := joined("4.20.0.315")
		c.Replicate(1, partial)
		c.Replicate(2, dt.Entry(minion, dt.Run(1, 1, m(7))))
		c.Turret(minion)
		c.Replicate(3, dt.Entry(minion, dt.Run(1, 1, m(7))))
		expect(t, read(t, c.Capture).lines[1:], "minion health=7", "turret maxResource=7")
	})
}

func TestOlderBuilds(t *testing.T) {
	f, u := dt.F32, dt.U32
	for name, test := range map[string]struct {
		version string
		entries [][]byte
		want    []string
	}{
		"1.0.0.126": {
			"1.0.0.126",
			[][]byte{dt.Entry(hero, dt.FixedRun(0, 3, f(280), f(475)), dt.FixedRun(3, 1<<8, u(2))), dt.Entry(turret, dt.FixedRun(1, 1<<8|1<<20, f(1550), u(1)))},
			[]string{"champion experience=280 gold=475 level=2", "turret health=1550 raw1"},
		},
		"3.02 steps over what it does not know": {
			"3.02.0.30", [][]byte{dt.Entry(minion, dt.FixedRun(1, 3, f(10), f(20)))}, []string{"minion health=10 raw1"},
		},
		"3.03 fixed":  {"3.03.0.198", [][]byte{dt.Entry(hero, dt.FixedRun(0, 1, f(475)))}, []string{"champion gold=475"}},
		"3.03 packed": {"3.03.0.198", [][]byte{gold(475)}, []string{"champion gold=475"}},
		"3.6 has no safe level": {
			"3.6.0.388", [][]byte{dt.Entry(hero, dt.Run(3, 1|1<<13, m(500), n(4)))}, []string{"champion health=500 raw3"},
		},
		"3.8 sits one lower": {
			"3.8.0.154", [][]byte{dt.Entry(hero, dt.Run(1, 1<<18|1<<29, m(1.5), m(0.25)))}, []string{"champion attackSpeedMod=1.5 tenacity=0.25"},
		},
		"3.10": {
			"3.10.0.237", [][]byte{dt.Entry(hero, dt.Run(1, 1<<8|1<<19, m(30), m(1.5))), dt.Entry(turret, dt.Run(1, 1, m(900)))},
			[]string{"champion armor=30 attackSpeedMod=1.5", "turret health=900"},
		},
		"3.10's minion variant": {
			"3.10.0.237",
			[][]byte{dt.Entry(minion, dt.Run(1, 1|1<<12, m(9), m(3))), dt.Entry(minion, dt.Run(1, 1<<5, n(7))), dt.Entry(minion, dt.Run(1, 1<<12, m(3)))},
			[]string{"minion health=9 attackSpeedMod=3", "minion actionState=7", "minion attackSpeedMod=3"},
		},
		"3.10's usual minion": {
			"3.10.0.237",
			[][]byte{dt.Entry(minion, dt.Run(1, 1<<7, n(7)), dt.Run(3, 1<<4, n(1))), dt.Entry(minion, dt.Run(1, 1<<12, m(3)))},
			[]string{"minion actionState=7 targetable=1", "minion armor=3"},
		},
		"3.13 names what both sides agree on": {
			"3.13.0.399",
			[][]byte{dt.Entry(hero, dt.Run(1, 1<<9|1<<19, m(30), m(1.5)), dt.Run(3, 1<<13, n(4))), dt.Entry(hero, dt.Run(1, 1<<4|1<<19, m(50), m(1.5)))},
			[]string{"champion g1b9=30 attackSpeedMod=1.5 level=4", "champion raw1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := joined(test.version)
			c.Replicate(1, test.entries...)
			expect(t, read(t, c.Capture).lines, test.want...)
		})
	}
}
